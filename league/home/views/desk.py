"""The desk's page for the league's name and looks."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.middleware import MemberRequest
from games.exceptions import Illegal
from games.identity.current import reload_identity
from league.common.decorators import dealers_only
from league.home import looks
from league.home.forms import CrestForm, IdentityForm


@dealers_only
def identity(request: MemberRequest) -> HttpResponse:
    if request.method != "POST":
        return _render(request)
    form = IdentityForm(request.POST)
    if not form.is_valid():
        return _render(request, form=form, status=422)
    looks.set_identity(request.user, **form.cleaned_data)
    messages.success(request, _("The league’s name and looks are saved."))
    return redirect("desk-identity")


@dealers_only
def crest(request: MemberRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("desk-identity")
    if "remove" in request.POST:
        looks.remove_crest(request.user)
        messages.success(request, _("The crest is removed."))
        return redirect("desk-identity")
    form = CrestForm(request.POST, request.FILES)
    if form.is_valid():
        try:
            looks.set_crest(request.user, form.cleaned_data["picture"].read())
        except Illegal as refusal:
            form.add_error("picture", str(refusal))
        else:
            messages.success(request, _("The crest is saved."))
            return redirect("desk-identity")
    return _render(request, crest_form=form, status=422)


def _render(
    request: MemberRequest,
    form: IdentityForm | None = None,
    crest_form: CrestForm | None = None,
    status: int = 200,
) -> HttpResponse:
    league = reload_identity()  # Another process may have just saved it.
    initial = {
        "name": league.name if league.is_named else "",
        "motto": league.motto,
        "accent": league.accent or league.palette.on_light,
    }
    forms = {"form": form or IdentityForm(initial=initial), "crest_form": crest_form or CrestForm()}
    return render(request, "desk/identity.html", forms, status=status)
