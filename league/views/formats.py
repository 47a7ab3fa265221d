"""A member's formats: listing, writing, copying and deleting them, and moving them as files."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _

from accounts.middleware import MemberRequest
from games.engine.ruleset import AnyRuleset
from games.exceptions import ActionError, Illegal
from games.tables import access, formats, plugins


@login_required
def list_formats(request: MemberRequest, game: str) -> HttpResponse:
    ruleset, problem, status = _get_ruleset(game), "", 200
    if request.method == "POST":
        try:
            messages.success(request, _change_formats(request, ruleset))
            return redirect("formats", game)
        except ActionError as refusal:
            problem, status = str(refusal), refusal.status
    known = formats.list_formats(request.user, ruleset)
    context = {"game": ruleset, "formats": known, "problem": problem}
    return render(request, "formats/list.html", context, status=status)


def _change_formats(request: MemberRequest, ruleset: AnyRuleset) -> str:
    if key := request.POST.get("delete"):
        formats.delete_format(request.user, ruleset, key)
        return _("The format is deleted. Tables that use it go on.")
    if "file" not in request.FILES:
        raise Illegal(_("Choose a file first."), "file")
    content = b"".join(request.FILES.getlist("file")[0].chunks())
    return (
        _("%s is among your formats.") % formats.import_format(request.user, ruleset, content).title
    )


@login_required
def edit_format(request: MemberRequest, game: str, key: str = "") -> HttpResponse:
    """A new one begins empty, or as a copy of the format or the table that the query names."""
    ruleset, user, options = _get_ruleset(game), request.user, {}
    if source := key or request.GET.get("copy"):
        known = formats.get_format(user, ruleset, source)
        options, key = known.options, key if known.is_own else ""
    elif table_id := request.GET.get("table"):
        table = access.get_visible_table(user, table_id).table
        options = table.options if table.game == game else {}
    posted = request.POST if request.method == "POST" else None
    page = plugins.get_web_half(ruleset).edit_format(options, posted)
    if page is None:
        raise Http404
    problem, status = "", 200
    if page.result is not None:
        try:
            saved = formats.save_format(user, ruleset, page.result, key)
            messages.success(request, _("%s is saved.") % saved.title)
            return redirect("formats", game)
        except ActionError as refusal:
            problem, status = str(refusal), refusal.status
    context = {"game": ruleset, "page": page, "problem": problem, "is_new": not key}
    return render(request, "formats/edit.html", context | {**page.context}, status=status)


@login_required
def export_format(request: MemberRequest, game: str, key: str) -> HttpResponse:
    known = formats.get_format(request.user, _get_ruleset(game), key)
    name = f"{slugify(known.title) or 'format'}.json"
    return HttpResponse(
        formats.export_format(known),
        content_type="application/json",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


def _get_ruleset(game: str) -> AnyRuleset:
    ruleset = plugins.list_playable().get(game)
    if ruleset is None or not ruleset.has_host:
        raise Http404
    return ruleset
