"""The job that serves each game's audience, so that no move or closing does anything for it."""

from contextlib import suppress

from django.db.models import F

from games.audience import follows, predictions
from games.audience.models import Coverage
from games.tables import access, faults
from games.tables.models import IN_PLAY, LogEntry, Status


def serve_audiences() -> None:
    behind = Coverage.objects.exclude(revision=F("table__revision")).select_related("table")
    for coverage in behind:
        with suppress(faults.Broken), faults.contain_faults(coverage.table_id, pause=False):
            _catch_up(coverage)


def _catch_up(coverage: Coverage) -> None:
    """The table was read before its log, so whatever has happened since is seen next time."""
    table, row = coverage.table, Coverage.objects.filter(pk=coverage.pk)
    public = LogEntry.objects.filter(table=table, seat=None, pk__gt=coverage.last_entry)
    entries = [*public.order_by("pk")]
    follows.notify_followers(table, entries)
    if table.status in IN_PLAY:
        last_entry = entries[-1].pk if entries else coverage.last_entry
        row.update(revision=table.revision, last_entry=last_entry)
        return
    if table.status == Status.FINISHED:
        # A game whose scoring is broken is not tried for ever.
        with suppress(faults.Broken), faults.contain_faults(table.pk, pause=False):
            predictions.score_readers(access.get_table_for_dealer(table.pk))
    row.delete()
