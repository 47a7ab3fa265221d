"""A file to import, and the choices that settle what it leaves open."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from league.transfer.importing.problems import BadFile

MAX_BYTES = 5 * 1024 * 1024
MAX_ROWS = 50_000


@dataclass(frozen=True)
class Source:
    content: bytes
    name: str = ""
    encoding: str = ""
    sheet: str = ""
    day_first: bool | None = None
    decimal_mark: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)
    """The heading of each column that the dealer has pointed out, such as {"chips": "net"}."""
    numbered: bool | None = None
    """Whether a roster's line like "50 Cent" begins with a gambler number."""

    def __post_init__(self) -> None:
        if len(self.content) > MAX_BYTES:
            raise BadFile(_("The file is over 5 MB. Split it, and import each part."))


def limit_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise BadFile(_("The file has over 50,000 rows. Split it, and import each part."))
