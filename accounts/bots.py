"""The accounts that bots sit under. They are closed, and have neither address nor password."""

from django.contrib.auth.hashers import make_password

from accounts.models import FIRST_BOT, User

# No member's name can hold "#", so this marks a bot wherever its name goes.
MARK = " #bot"
NAMES = (
    *("Ash", "Birch", "Cedar", "Dill", "Elm", "Fern", "Gorse", "Hazel"),
    *("Ivy", "Juniper", "Kelp", "Larch", "Moss", "Nettle", "Oak", "Pine"),
)


def get_bot_account(index: int) -> User:
    """Made when it is first needed, so that a new site has no account at all."""
    lap, position = divmod(index, len(NAMES))
    name = f"{NAMES[position]} {lap + 1}" if lap else NAMES[position]
    closed = {"is_active": False, "wants_mail": False, "password": make_password(None)}
    bot, _created = User.with_bots.get_or_create(
        gambler_number=FIRST_BOT + index, defaults={"username": name + MARK, **closed}
    )
    return bot
