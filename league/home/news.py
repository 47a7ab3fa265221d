"""The dealers' news. Sending a post to everyone, and taking it back, is long work."""

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.phrases import phrase
from games.exceptions import Conflict, NotFound
from games.identity.models import NewsPost
from games.locking import Lock, lock_rows, queue_transaction
from games.moderation import audit
from games.moderation.models import Work
from games.moderation.permissions import require_dealer
from games.moderation.work import Draft, Outdated, replanning
from games.notices import outbox
from games.notices.webhook import bulletins
from league.home.markup import render_article, summarise
from league.home.pages import require_version


def list_posts() -> QuerySet[NewsPost]:
    """The pinned ones first, and then the newest."""
    posts = NewsPost.objects.select_related("author").defer("text", "html")
    return posts.order_by("-is_pinned", "-pk")


def publish_post(dealer: User, title: str, text: str, is_pinned: bool = False) -> NewsPost:
    """Puts it on the front page, and tells nobody."""
    require_dealer(dealer)
    html, now = render_article(text), timezone.now()
    post = NewsPost(title=title, text=text, html=html, summary=summarise(html), is_pinned=is_pinned)
    post.author, post.published_at, post.saved_at = dealer, now, now
    with queue_transaction():
        post.save()
        audit.record_action(dealer, phrase("Posted news number {number}.", number=post.pk))
    return post


def edit_post(dealer: User, post_id: int, title: str, text: str, version: str) -> NewsPost:
    require_dealer(dealer)
    html = render_article(text)
    with queue_transaction():
        post = _lock_post(post_id)
        if (title, text) != (post.title, post.text):
            require_version(post, version)
            post.title, post.text, post.html, post.summary = title, text, html, summarise(html)
            post.saved_at = timezone.now()
            post.save()
            audit.record_action(dealer, phrase("Edited news number {number}.", number=post.pk))
    return post


def pin_post(dealer: User, post_id: int, is_pinned: bool) -> None:
    require_dealer(dealer)
    with queue_transaction():
        post = _lock_post(post_id)
        if post.is_pinned != is_pinned:
            post.is_pinned = is_pinned
            post.save()
            pinned = phrase("Pinned news number {number}.", number=post.pk)
            unpinned = phrase("Unpinned news number {number}.", number=post.pk)
            audit.record_action(dealer, pinned if is_pinned else unpinned)


@replanning
def send_post(dealer: User, post_id: int) -> None:
    """To every member, by the channels that they have chosen, and to the webhook."""
    require_dealer(dealer)
    _require_unsent(_get_post(NewsPost.objects.all(), post_id))
    draft = Draft(f"news {post_id}", dealer)
    draft.add(tell_of_news, _list_readers(), post_id=post_id)
    with draft.begin(phrase("Sending news")):
        post = _lock_post(post_id)
        _require_unsent(post)
        post.sent_at = timezone.now()
        post.save()
        whole = phrase("{title}: {summary}", title=post.title, summary=post.summary)
        said = whole if post.summary else phrase("{title}", title=post.title)
        bulletins.announce(NewsPost.make_key(post_id), said, post.get_absolute_url())
        audit.record_action(dealer, phrase("Sent news number {number} to all.", number=post_id))


def tell_of_news(_work: Work, members: list[int], post_id: int) -> None:
    # With the lock, no notice can be written after `withdraw_news` has passed.
    if post := lock_rows(Lock.NEWS, NewsPost.objects.filter(pk=post_id)).first():
        outbox.notify_of_news(User.objects.filter(pk__in=members, is_active=True), post)


@replanning
def remove_post(dealer: User, post_id: int) -> None:
    """It leaves the inboxes too, and whatever has not gone out yet never does."""
    require_dealer(dealer)
    sent_at = _get_post(NewsPost.objects.all(), post_id).sent_at
    # A lane of its own, so that a post can be removed while it is still being sent.
    draft = Draft(f"news {post_id} removal", dealer)
    if sent_at:
        everyone = User.objects.order_by("pk").values_list("pk", flat=True)
        draft.add(withdraw_news, [*everyone], post_id=post_id)
    with draft.begin(phrase("Removing news")):
        post = _lock_post(post_id)
        if post.sent_at != sent_at:
            raise Outdated
        post.delete()
        bulletins.withdraw(NewsPost.make_key(post_id))
        audit.record_action(dealer, phrase("Removed news number {number}.", number=post_id))


def withdraw_news(_work: Work, members: list[int], post_id: int) -> None:
    outbox.withdraw_notices(members, NewsPost.make_key(post_id))


def _list_readers() -> list[int]:
    members = User.objects.filter(is_active=True, is_placeholder=False)
    return [*members.order_by("pk").values_list("pk", flat=True)]


def _require_unsent(post: NewsPost) -> None:
    if post.sent_at:
        raise Conflict(_("This post has been sent already."), "already_sent")


def _lock_post(post_id: int) -> NewsPost:
    return _get_post(lock_rows(Lock.NEWS, NewsPost.objects.all()), post_id)


def _get_post(posts: QuerySet[NewsPost], post_id: int) -> NewsPost:
    if post := posts.filter(pk=post_id).first():
        return post
    raise NotFound(_("That post has been removed."))
