"""The admin renames and closes accounts. It cannot take one over."""

from typing import Any

from allauth.account import admin as _registers_addresses  # noqa: F401
from allauth.account.decorators import secure_admin_login
from allauth.account.models import EmailAddress
from allauth.mfa import admin as _registers_authenticators  # noqa: F401
from allauth.mfa.models import Authenticator
from allauth.socialaccount import admin as _registers_links  # noqa: F401
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from django import forms
from django.contrib import admin
from django.contrib.auth import admin as _registers_groups  # noqa: F401
from django.contrib.auth.models import Group
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.functional import lazy

from accounts.models import User
from games.engine.phrases import phrase
from games.exceptions import Conflict
from games.identity.current import get_identity
from games.moderation import audit
from games.moderation.dealers import require_another_dealer
from games.tables.rendering.sentences import refer_to

# Whoever could change a member's address could reset their password, and read their hand.
admin.site.unregister([EmailAddress, Group])
# So could whoever gave them a passkey, or linked them to a Discord account.
admin.site.unregister([Authenticator, SocialAccount, SocialApp, SocialToken])
# Through allauth, so that the limits on sign-in hold here too.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = lazy(lambda: get_identity().name, str)()


def change_password(request: HttpRequest) -> HttpResponse:
    """The site's own page, which tells the member of the change."""
    return redirect("account_change_password")


admin.site.password_change = change_password  # type: ignore[assignment]


class MemberForm(forms.ModelForm[User]):
    def clean(self) -> dict[str, Any]:
        super().clean()
        if not (self.cleaned_data["is_active"] and self.cleaned_data["is_staff"]):
            try:
                require_another_dealer(self.instance)
            except Conflict as error:
                raise forms.ValidationError(str(error)) from None
        return self.cleaned_data


@admin.register(User)
class MemberAdmin(admin.ModelAdmin[User]):
    form = MemberForm
    fields = ["username", "gambler_number", "email", "is_active", "is_staff"]
    readonly_fields = ["gambler_number", "email"]
    list_display = ["username", "gambler_number", "is_active", "is_staff"]
    search_fields = ["username"]
    ordering = ["gambler_number"]

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        assert isinstance(request.user, User)
        member = refer_to(obj)
        done = {
            "username": phrase("Renamed {member}."),
            "is_active": phrase("Reopened the account of {member}.")
            if obj.is_active
            else phrase("Closed the account of {member}."),
            "is_staff": phrase("Made {member} a dealer.")
            if obj.is_staff
            else phrase("Relieved {member} as a dealer."),
        }
        for field in form.changed_data:
            # Who deals is the whole league's business.
            affected = None if field == "is_staff" else obj
            audit.record_action(
                request.user, done[field].but(parts={"member": member}), member=affected
            )

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False
