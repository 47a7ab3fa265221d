"""Changing the league's name, motto, colour and crest."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256

from accounts.models import User
from games.engine.phrases import phrase
from games.identity.current import reload_identity
from games.identity.models import League
from games.locking import Lock, lock_rows, queue_transaction
from games.moderation import audit
from games.moderation.permissions import require_dealer
from league.home.crests import read_crest


@contextmanager
def lock_league() -> Iterator[League]:
    """A transaction that changes the identity. This process then shows the change at once."""
    with queue_transaction():
        yield lock_rows(Lock.LEAGUE, League.objects.defer("crest")).get_or_create(pk=1)[0]
    reload_identity()


def set_identity(dealer: User, name: str, motto: str, accent: str) -> None:
    require_dealer(dealer)
    with lock_league() as league:
        if name != league.name:
            audit.record_action(dealer, phrase("Named the league {name}.", name=name))
        if motto != league.motto:
            audit.record_action(dealer, phrase("Changed the league’s motto."))
        if accent != league.accent:
            audit.record_action(dealer, phrase("Changed the league’s colour."))
        league.name, league.motto, league.accent = name, motto, accent
        league.save()


def set_crest(dealer: User, upload: bytes) -> None:
    require_dealer(dealer)
    crest = read_crest(upload)  # Slow, so before the lock.
    with lock_league() as league:
        league.crest, league.crest_digest = crest, sha256(crest).hexdigest()[:16]
        league.save()
        audit.record_action(dealer, phrase("Changed the league’s crest."))


def remove_crest(dealer: User) -> None:
    require_dealer(dealer)
    with lock_league() as league:
        if league.crest_digest:
            league.crest, league.crest_digest = b"", ""
            league.save()
            audit.record_action(dealer, phrase("Removed the league’s crest."))
