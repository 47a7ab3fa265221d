"""Where the link that `serve` prints leads, and the first dealer's checklist."""

from allauth.account.utils import perform_login
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.middleware import MemberRequest
from accounts.models import NAME_TAKEN
from games.identity.current import reload_identity
from league.common.decorators import dealers_only
from league.home import founding
from league.home.forms import FirstDealerForm


def welcome(request: HttpRequest, code: str) -> HttpResponse:
    user, steps = request.user, reverse("desk-first-steps")
    if user.is_authenticated and user.is_dealer:
        return redirect(steps)
    founding.check_welcome_code(code)
    if user.is_authenticated:
        if request.method != "POST":
            return render(request, "account/first_dealer.html")
        founding.make_first_dealer(code, user)
        return redirect(steps)
    form = FirstDealerForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        newcomer = form.build_user()  # Hashing a password is slow, so before the transaction.
        try:
            founding.make_first_dealer(code, newcomer)
        except IntegrityError:  # Someone took the name after the form had checked it.
            form.add_error("username", NAME_TAKEN)
        else:
            response: HttpResponse = perform_login(request, newcomer, None, steps)
            return response
    status = 422 if form.errors else 200
    return render(request, "account/first_dealer.html", {"form": form}, status=status)


@dealers_only
def first_steps(request: MemberRequest) -> HttpResponse:
    if request.method == "POST":
        founding.end_setup(request.user)
        return redirect("desk")
    reload_identity()
    steps = founding.list_first_steps()
    upcoming = founding.find_next_step(steps)
    return render(request, "desk/first_steps.html", {"steps": steps, "upcoming": upcoming})
