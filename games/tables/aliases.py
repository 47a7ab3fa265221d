"""What the players of an anonymous table are called.

An alias follows from the table and the seat, which is drawn by lot. So it says nothing of the
member, nor of the order in which they sat down. Before the deal everyone has the same one.
"""

from zlib import crc32

from django.utils.translation import gettext as _

# Stored sentences name an alias by this number plus its position here, so neither may change.
# It is far above every gambler number, and is itself the alias of everyone before the deal.
UNDEALT = 1_000_000_000
NAMES = (
    *("Badger", "Crane", "Dingo", "Eagle", "Fox", "Gecko", "Heron", "Ibex", "Jackal", "Koala"),
    *("Lynx", "Moose", "Newt", "Otter", "Panda", "Quail", "Raven", "Seal", "Tiger", "Urchin"),
    *("Viper", "Walrus", "Yak", "Zebra", "Alpaca", "Bison", "Cobra", "Dove", "Elk", "Ferret"),
    *("Goose", "Hare", "Iguana", "Jay", "Kiwi", "Lemur", "Magpie", "Narwhal", "Owl", "Puffin"),
    *("Rhino", "Stoat", "Toucan", "Vole", "Wombat", "Beaver", "Camel", "Dodo", "Emu", "Falcon"),
    *("Gibbon", "Hyena", "Impala", "Llama", "Mole", "Orca", "Puma", "Swan", "Tapir", "Wren"),
)


def make_number(table_id: str, index: int) -> int:
    """`index` is the seat of one who was dealt in. Substitutes count on from the last seat."""
    lap, step = divmod(index, len(NAMES))
    return UNDEALT + 1 + lap * len(NAMES) + (crc32(table_id.encode()) + step) % len(NAMES)


def get_name(number: int) -> str:
    """Blank for any number that is not an alias's."""
    if number <= UNDEALT:
        return _("Someone") if number == UNDEALT else ""
    lap, position = divmod(number - UNDEALT - 1, len(NAMES))
    return f"{NAMES[position]} {lap + 1}" if lap else NAMES[position]
