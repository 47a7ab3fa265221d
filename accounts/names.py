"""What a member may be called, and when two names are one."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

LONGEST = 30
# Marks that draw nothing, yet are not control characters.
BLANKS = dict.fromkeys(
    [0x034F, 0x115F, 0x1160, 0x17B4, 0x17B5, 0x200C, 0x200D, 0x2800, *range(0xFE00, 0xFE10)]
)
# With the signs that pass for it.
HASHES = {*"#\u22d5\u2317\u266f"}


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def key_of(name: str) -> str:
    """The same for names that differ only in letter case, spacing or marks that draw nothing."""
    return tidy(tidy(name).casefold().translate(BLANKS))


def validate(name: str) -> None:
    key = key_of(name)
    if not key or not key.isprintable():
        raise ValidationError(_("A name needs visible characters, and no invisible ones."))
    if len(tidy(name)) > LONGEST:
        raise ValidationError(_("A name has at most %(most)d characters.") % {"most": LONGEST})
    # "#07" is a deleted account, "Ash #bot" is a bot, and "@" tells a mail address at sign-in.
    if HASHES & {*key} or "@" in key:
        raise ValidationError(_("A name cannot hold # or @."))


VALIDATORS = [validate]
