from allauth.account.decorators import reauthentication_required
from allauth.account.views import EmailView, LoginView, SignupView
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from accounts import addresses, second_step
from accounts.destinations import remember_destination
from accounts.forms import CorrectAddressForm, ProfileForm, TokenForm
from accounts.middleware import MemberRequest
from accounts.models import NAME_TAKEN, ApiToken, User


class Signup(SignupView):  # type: ignore[misc]
    def dispatch(self, request: HttpRequest) -> HttpResponse:
        if not request.user.is_authenticated:
            remember_destination(request)
        response: HttpResponse = super().dispatch(request)
        return response

    def form_valid(self, form: ProfileForm) -> HttpResponse:
        try:
            response: HttpResponse = super().form_valid(form)
        except IntegrityError:  # Someone took the name after the form had checked it.
            form.add_error("username", NAME_TAKEN)
            response = self.form_invalid(form)
        return response


class CorrectAddress(LoginView):  # type: ignore[misc]
    template_name = "accounts/correct_address.html"

    def get_form_class(self) -> type[CorrectAddressForm]:
        return CorrectAddressForm


PAGE_SIZE = 50

# One who has no password confirms at Discord or Google, and would lose what they had typed.
change_address = reauthentication_required(
    EmailView.as_view(),
    enabled=lambda request: (
        request.user.is_authenticated and not request.user.has_usable_password()
    ),
)


@login_required
def profile(request: MemberRequest) -> HttpResponse:
    # A copy, or a refused name would show in the page's header.
    form = ProfileForm(request.POST or None, instance=User.objects.get(pk=request.user.pk))
    if form.is_valid():
        try:
            form.instance.save(update_fields=ProfileForm.Meta.fields)
        except IntegrityError:
            form.add_error("username", NAME_TAKEN)
        else:
            messages.success(request, _("Your settings are saved."))
            return redirect("profile")
    return render(request, "accounts/profile.html", {"form": form})


@login_required
def tokens(request: MemberRequest) -> HttpResponse:
    form, token = TokenForm(request.POST or None), None
    if form.is_valid():
        token = ApiToken.issue(
            request.user, form.cleaned_data["label"], second_step.is_passed(request)
        )
        form = TokenForm()
    page = Paginator(request.user.tokens.order_by("pk"), PAGE_SIZE).get_page(
        request.GET.get("page")
    )
    context = {"form": form, "token": token, "page": page}
    return render(request, "accounts/tokens.html", context)


@require_POST
@login_required
def revoke_token(request: MemberRequest, token_id: int) -> HttpResponse:
    get_object_or_404(request.user.tokens, pk=token_id).delete()
    messages.success(request, _("The token is revoked."))
    return redirect("tokens")


@csrf_exempt  # A mail program posts here with no cookie. The signed code is the proof.
def unsubscribe(request: HttpRequest, code: str) -> HttpResponse:
    member = addresses.find_subscriber(code)
    if member is None:
        raise Http404
    if request.method == "POST":
        member.wants_mail = False
        member.save(update_fields=["wants_mail"])
    return render(request, "accounts/unsubscribe.html", {"member": member})
