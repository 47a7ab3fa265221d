"""The desk's pages for writing news and the league's own pages."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.middleware import MemberRequest
from games.exceptions import Conflict, Illegal
from games.identity.current import reload_identity
from games.identity.models import Article, NewsPost, Page
from league.common.decorators import dealers_only
from league.home import news, pages
from league.home.forms import NewPostForm, PageForm, PostForm
from league.home.markup import render_article


@dealers_only
def new_post(request: MemberRequest) -> HttpResponse:
    def save(typed: dict[str, Any]) -> HttpResponse:
        post = news.publish_post(request.user, typed["title"], typed["body"], typed["is_pinned"])
        messages.success(request, _("The post is on the front page."))
        if typed["is_sent"]:
            _send(request, post.pk)
        return redirect(post)

    return _run_editor(request, NewPostForm, _("Write news"), save)


@dealers_only
def edit_post(request: MemberRequest, post_id: int) -> HttpResponse:
    def save(typed: dict[str, Any]) -> HttpResponse:
        news.edit_post(request.user, post_id, typed["title"], typed["body"], typed["version"])
        messages.success(request, _("The post is saved."))
        return redirect(post)

    post = get_object_or_404(NewsPost, pk=post_id)
    return _run_editor(request, PostForm, _("Edit the post"), save, post)


@require_POST
@dealers_only
def act_on_post(request: MemberRequest, post_id: int) -> HttpResponse:
    match request.POST.get("action"):
        case "pin":
            news.pin_post(request.user, post_id, True)
            messages.success(request, _("The post is pinned to the top."))
        case "unpin":
            news.pin_post(request.user, post_id, False)
            messages.success(request, _("The post is no longer pinned."))
        case "send":
            _send(request, post_id)
        case "remove":
            news.remove_post(request.user, post_id)
            messages.success(request, _("The post is removed."))
            return redirect("news")
        case _unknown:
            raise Illegal(_("Choose what to do with the post."), "action")
    return redirect("news-post", post_id)


@dealers_only
def all_pages(request: MemberRequest) -> HttpResponse:
    has_room = len(reload_identity().pages) < pages.MAX_PAGES
    return render(request, "desk/pages.html", {"has_room": has_room})


@dealers_only
def new_page(request: MemberRequest) -> HttpResponse:
    def save(typed: dict[str, Any]) -> HttpResponse:
        page = pages.add_page(request.user, typed["title"], typed["body"])
        messages.success(request, _("The page is saved, and linked at the foot of every page."))
        return redirect(page)

    return _run_editor(request, PageForm, _("Add a page"), save)


@dealers_only
def edit_page(request: MemberRequest, slug: str) -> HttpResponse:
    def save(typed: dict[str, Any]) -> HttpResponse:
        pages.edit_page(request.user, slug, typed["title"], typed["body"], typed["version"])
        messages.success(request, _("The page is saved."))
        return redirect(page)

    page = get_object_or_404(Page, slug=slug)
    return _run_editor(request, PageForm, _("Edit the page"), save, page)


@require_POST
@dealers_only
def remove_page(request: MemberRequest, slug: str) -> HttpResponse:
    pages.remove_page(request.user, slug)
    messages.success(request, _("The page is removed."))
    return redirect("desk-pages")


def _send(request: MemberRequest, post_id: int) -> None:
    news.send_post(request.user, post_id)
    messages.success(request, _("It is on its way to everyone."))


def _run_editor(
    request: MemberRequest,
    form_class: type[PageForm],
    heading: str,
    save: Callable[[dict[str, Any]], HttpResponse],
    article: Article | None = None,
) -> HttpResponse:
    sent = request.POST.copy() if request.method == "POST" else None
    stored = {}
    if article:
        stored = {"title": article.title, "body": article.text, "version": article.version}
    form, preview = form_class(sent, initial=stored), None
    status = 422 if form.errors else 200
    if sent and form.is_valid():
        typed = form.cleaned_data
        if "preview" in sent:
            preview = {"title": typed["title"], "html": render_article(typed["body"])}
        else:
            try:
                return save(typed)
            except Conflict as refusal:
                form.add_error(None, str(refusal))
                status = refusal.status
                if article and refusal.code == "edited_meanwhile":
                    sent["version"] = article.version
    context = {"form": form, "heading": heading, "preview": preview, "article": article}
    return render(request, "desk/editor.html", context, status=status)
