"""What a member may be called, and when two names count as the same."""

import unicodedata

import disarm
import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MAX_NAME_LENGTH = 30
# Invisible characters that a name may hold. Control characters are not here: they are refused.
BLANKS = regex.compile(
    r"[[\p{Default_Ignorable_Code_Point}--\p{Other}]\p{Join_Control}\N{BRAILLE PATTERN BLANK}]",
    regex.VERSION1,
)
# Unicode lists nothing as confusable with "#", yet these pass for it.
HASHES = {*"#\u22d5\u2317\u266f"}


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def make_name_key(name: str) -> str:
    """The same for names that differ only in letter case, spacing or marks that draw nothing."""
    return tidy_name(BLANKS.sub("", tidy_name(name).casefold()))


def make_skeleton(name: str) -> str:
    """The same for names that look alike. It changes as Unicode's data does, so is never stored."""
    return disarm.skeleton_key(BLANKS.sub("", name))


def validate(name: str) -> None:
    key = make_name_key(name)
    if not key or not key.isprintable():
        raise ValidationError(_("A name needs visible characters, and no invisible ones."))
    if len(tidy_name(name)) > MAX_NAME_LENGTH:
        raise ValidationError(
            _("A name has at most %(most)d characters.") % {"most": MAX_NAME_LENGTH}
        )
    # "#07" is a deleted account, "Ash #bot" is a bot, and at sign-in "@" means a mail address.
    if HASHES & {*key} or "@" in key:
        raise ValidationError(_("A name cannot hold # or @."))


VALIDATORS = [validate]
