"""Writing: table talk, a diary entry, and publishing a diary. Nothing is ever edited."""

from datetime import timedelta

from django.utils.translation import gettext as _

from accounts.digests import digest_of
from accounts.models import User
from games.tables import changes
from games.tables.locking import Held, locked
from games.tables.models import IN_PLAY, UNFINISHED, Occupancy
from games.tables.refusals import Conflict, Forbidden, Illegal, TooFast
from games.talk.models import Post, PublishedDiary

LONGEST = 4000
MOST_A_MINUTE = 20


def say(user: User, table_id: str, text: str, idempotency_key: str = "") -> None:
    with locked(table_id) as held:
        held.require_visible(user)
        if user.is_suspended:
            raise Forbidden(_("You cannot talk at a table while you are suspended."))
        is_seated = any(place.user_id == user.pk for place in held.seated)
        if held.table.status in IN_PLAY and not is_seated:
            raise Forbidden(_("Only the players may speak while the game is running."))
        if _post(held, user, None, text, idempotency_key):
            held.publish()


def confess(user: User, table_id: str, text: str, idempotency_key: str = "") -> None:
    with locked(table_id) as held:
        place = held.place_of(user)
        if place.seat is None:
            raise Conflict(_("Your diary opens with the deal."))
        if PublishedDiary.objects.filter(diary=place).exists():
            raise Conflict(_("Your diary is published, so it is closed. Use the table talk."))
        if _post(held, user, place, text, idempotency_key):
            changes.touch_own(place)


def publish_diary(user: User, table_id: str) -> None:
    with locked(table_id) as held:
        held.require_visible(user)
        place = next((each for each in held.occupancies if each.user_id == user.pk), None)
        if place is None:
            raise Forbidden(_("You have no diary at this table."))
        if user.is_suspended:
            raise Forbidden(_("You cannot publish a diary while you are suspended."))
        if held.table.status in UNFINISHED:
            raise Conflict(_("A diary can be published once the game is over."))
        if PublishedDiary.objects.get_or_create(diary=place, defaults={"at": held.now})[1]:
            held.publish()


def _post(held: Held, author: User, diary: Occupancy | None, text: str, key: str) -> bool:
    """False if this very post was made already."""
    once = key and digest_of(key)
    theirs = Post.objects.filter(author=author)
    if once and theirs.filter(table=held.table, idempotency_key=once).exists():
        return False
    text = _checked(text)
    if theirs.filter(at__gt=held.now - timedelta(minutes=1)).count() >= MOST_A_MINUTE:
        raise TooFast(_("You may post %d times a minute. Send this in a moment.") % MOST_A_MINUTE)
    Post.objects.create(
        table=held.table, author=author, diary=diary, at=held.now, text=text, idempotency_key=once
    )
    return True


def _checked(text: str) -> str:
    # A browser sends each line break as two characters, but its user typed one.
    text = text.replace("\r\n", "\n").strip()
    if not text:
        raise Illegal(_("Write something first."))
    if "\0" in text:
        raise Illegal(_("A post cannot hold a null character."))
    if len(text) > LONGEST:
        raise Illegal(
            _("A post has at most %(most)s characters, and this one has %(length)s. Shorten it.")
            % {"most": f"{LONGEST:,}", "length": f"{len(text):,}"}
        )
    return text


def burn_diaries(user: User) -> None:
    """Those that were never published."""
    published = PublishedDiary.objects.values("diary")
    Post.objects.filter(author=user, diary__isnull=False).exclude(diary__in=published).delete()
