"""One use of a power over a table, in the words of the table's log and of the desk's."""

from dataclasses import dataclass

from django.utils.translation import gettext

from accounts.models import User
from games.desk import journal
from games.engine.phrases import Phrase, _
from games.tables.models import Table
from games.tables.refusals import Illegal
from games.tables.speech import named

LONGEST_REASON = 200


@dataclass(frozen=True)
class Deed:
    dealer: User | None
    what: Phrase
    """With no subject: "Paused the table." """
    reason: str = ""

    def __post_init__(self) -> None:
        if len(self.reason) > LONGEST_REASON or "\0" in self.reason:
            raise Illegal(gettext("Give a reason in at most %d characters.") % LONGEST_REASON)

    @property
    def explained(self) -> Phrase:
        if reason := " ".join(self.reason.split()):
            return _("{deed} Reason: {reason}", deed=self.what, reason=reason)
        return self.what

    @property
    def signed(self) -> Phrase:
        """For the table's log."""
        if self.dealer is None:
            return _("The operator: {deed}", deed=self.explained)
        return _("Dealer {dealer}: {deed}", dealer=named(self.dealer), deed=self.explained)

    def record(self, table: Table | None, member: User | None = None) -> None:
        journal.record(self.dealer, self.explained, table=table, member=member)
