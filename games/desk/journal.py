"""The log of what dealers do."""

from django.utils import timezone

from accounts.models import User
from games.desk.models import DeskEntry
from games.engine.phrases import Phrase
from games.tables.models import Table


def record(
    dealer: User | None, sentence: Phrase, *, table: Table | None = None, member: User | None = None
) -> None:
    """Call it in the action's own transaction.

    The sentence is shown after the dealer's name: "Paused the table." It names members with
    `Gambler`, so that it follows a new name and forgets a deleted one.
    """
    DeskEntry.objects.create(
        at=timezone.now(),
        dealer=dealer,
        table=table,
        member=member,
        stored_sentence=sentence.as_json(),
    )
