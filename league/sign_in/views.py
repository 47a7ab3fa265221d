"""The way to Discord or Google and back, and the page of a member's links."""

from allauth.account.adapter import get_adapter as get_account_adapter
from allauth.account.decorators import reauthentication_required
from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.providers.base import AuthProcess
from allauth.socialaccount.providers.discord.views import oauth2_callback as discord_callback
from allauth.socialaccount.providers.google.views import oauth2_callback as google_callback
from allauth.socialaccount.views import SignupView
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_safe

from accounts import providers
from accounts.destinations import add_destination, get_destination
from accounts.middleware import MemberRequest
from games.exceptions import Conflict
from league.sign_in.forms import ProviderSignupForm
from league.submissions.middleware import repeatable
from league.transfer import placeholders

CALLBACKS = {"discord": discord_callback, "google": google_callback}


@repeatable
def set_out(request: HttpRequest, provider: str) -> HttpResponse:
    """For a visitor, to sign in, sign up or claim an account. For a member, to confirm."""
    if request.method != "POST":
        return redirect("account_login")
    if request.user.is_authenticated:
        return _send_to_provider(request, provider, AuthProcess.REDIRECT, get_destination(request))
    code = request.POST.get("claim", "")
    claim = {"claim": placeholders.get_link(code).code} if code.isprintable() and code else None
    return _send_to_provider(request, provider, AuthProcess.LOGIN, get_destination(request), claim)


def _send_to_provider(
    request: HttpRequest,
    provider: str,
    process: str,
    destination: str | None = None,
    data: dict[str, str] | None = None,
) -> HttpResponse:
    """By a page, since `form-action` would judge a redirect, and each that the provider adds."""
    name = _get_name(provider)
    onward = get_adapter().get_provider(request, provider).redirect
    url = onward(request, process, destination, data).url
    response = render(request, "socialaccount/leaving.html", {"name": name, "url": url})
    response["Refresh"] = f"0; url={url}"
    return response


@require_GET
def come_back(request: HttpRequest, provider: str) -> HttpResponse:
    _get_name(provider)
    response: HttpResponse = CALLBACKS[provider](request)
    return response


def _get_name(provider: str) -> str:
    if name := providers.list_offered().get(provider):
        return name
    raise Http404


class Signup(SignupView):  # type: ignore[misc]
    def get_form_class(self) -> type[ProviderSignupForm]:
        return ProviderSignupForm

    def form_valid(self, form: ProviderSignupForm) -> HttpResponse:
        try:
            response: HttpResponse = super().form_valid(form)
        except IntegrityError:  # Since the form's check, someone took the name or the account.
            messages.error(self.request, _("That was taken a moment ago. Try again."))
            return redirect("account_signup")
        return response


@require_safe
@login_required
def confirm(request: MemberRequest) -> HttpResponse:
    """In place of asking for a password again."""
    others = [
        method | {"url": add_destination(request, method["url"])}
        for method in get_account_adapter().get_reauthentication_methods(request.user)
        if method["url"] != request.path
    ]
    context = {
        "linked": providers.list_linked(request.user),
        "reauthentication_alternatives": others,
    }
    return render(request, "socialaccount/confirm.html", context)


@login_required
@reauthentication_required  # type: ignore[untyped-decorator]
def links(request: MemberRequest) -> HttpResponse:
    user = request.user
    if provider := request.POST.get("link"):
        return _send_to_provider(request, provider, AuthProcess.CONNECT)
    if (provider := request.POST.get("unlink")) in providers.NAMES:
        if not user.has_usable_password():
            raise Conflict(_("Set a password first, so that you can still sign in."), "no_password")
        if providers.remove_link(user, provider):
            messages.success(request, _("%s is no longer linked.") % providers.NAMES[provider])
        return redirect("socialaccount_connections")
    own, offered = (
        {each.provider: each for each in providers.list_links(user)},
        providers.list_offered(),
    )
    rows = [
        (key, name, own.get(key))
        for key, name in providers.NAMES.items()
        if key in own or key in offered
    ]
    return render(request, "socialaccount/connections.html", {"rows": rows})
