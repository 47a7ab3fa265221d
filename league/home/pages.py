"""The league's own pages, such as its code of conduct."""

from itertools import count

from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.phrases import phrase
from games.exceptions import Conflict, NotFound
from games.identity.models import Article, Page
from games.moderation import audit
from games.moderation.permissions import require_dealer
from league.home.looks import lock_league
from league.home.markup import render_article

# Each is linked from the foot of every page.
MAX_PAGES = 8


def add_page(dealer: User, title: str, text: str) -> Page:
    require_dealer(dealer)
    html = render_article(text)
    with lock_league():
        taken = {*Page.objects.values_list("slug", flat=True)}
        if len(taken) >= MAX_PAGES:
            full = _("A league can have %d pages. Remove one first.") % MAX_PAGES
            raise Conflict(full, "too_many_pages")
        _require_free_title(title)
        audit.record_action(dealer, phrase("Added the page “{title}”.", title=title))
        return Page.objects.create(
            slug=_make_slug(title, taken),
            title=title,
            text=text,
            html=html,
            saved_at=timezone.now(),
        )


def edit_page(dealer: User, slug: str, title: str, text: str, version: str) -> Page:
    """Its address stays, so that links to it keep working."""
    require_dealer(dealer)
    html = render_article(text)
    with lock_league():
        page = _get_page(slug)
        if (title, text) != (page.title, page.text):
            require_version(page, version)
            _require_free_title(title, slug)
            page.title, page.text, page.html, page.saved_at = title, text, html, timezone.now()
            page.save()
            audit.record_action(dealer, phrase("Edited the page “{title}”.", title=title))
        return page


def remove_page(dealer: User, slug: str) -> None:
    require_dealer(dealer)
    with lock_league():
        page = _get_page(slug)
        page.delete()
        audit.record_action(dealer, phrase("Removed the page “{title}”.", title=page.title))


def require_version(article: Article, version: str) -> None:
    if version != article.version:
        changed = _("This was changed while you wrote. Save again to put your text in its place.")
        raise Conflict(changed, "edited_meanwhile")


def _get_page(slug: str) -> Page:
    if page := Page.objects.filter(slug=slug).first():
        return page
    raise NotFound(_("That page has been removed."))


def _require_free_title(title: str, own_slug: str = "") -> None:
    titles = Page.objects.exclude(slug=own_slug).values_list("title", flat=True)
    if title.casefold() in map(str.casefold, titles):
        raise Conflict(_("Another page has that title."), "title_taken")


def _make_slug(title: str, taken: set[str]) -> str:
    stem = slugify(title, allow_unicode=True)[:50] or "page"
    slugs = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(slug for slug in slugs if slug not in taken)
