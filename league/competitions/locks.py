"""Every change to a cup is made under its lock, but for a substitute's, under the table's."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone
from django.utils.translation import gettext as _

from games.exceptions import Conflict, NotFound
from games.locking import Lock, lock_rows, queue_transaction
from league.competitions.models import Cup


@contextmanager
def lock_cup(cup_id: int) -> Iterator[Cup]:
    """It is saved afterwards."""
    with queue_transaction():
        cup = lock_rows(Lock.CUP, Cup.objects.filter(pk=cup_id)).first()
        if cup is None:
            raise NotFound(_("There is no such cup."))
        yield cup
        cup.save()


@contextmanager
def change_cup(cup_id: int) -> Iterator[Cup]:
    """One that is not over. The job then looks at it afresh, even after a fault."""
    with lock_cup(cup_id) as cup:
        if not (cup.is_coming or cup.is_running):
            raise Conflict(_("This competition is over."), "cup_over")
        yield cup
        cup.due_at, cup.retry_at = timezone.now(), None
