"""The admin names dealers and closes accounts. It cannot take one over."""

from allauth.account import admin as _registers_addresses  # noqa: F401
from allauth.account.decorators import secure_admin_login
from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth import admin as _registers_groups  # noqa: F401
from django.contrib.auth.models import Group
from django.http import HttpRequest

from accounts.models import User

# Whoever could change a member's address could reset their password, and read their hand.
admin.site.unregister([EmailAddress, Group])
# Through allauth, so that the limits on sign-in hold here too.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = "Bluffhouse"


@admin.register(User)
class MemberAdmin(admin.ModelAdmin[User]):
    fields = ["username", "gambler_number", "email", "is_active", "is_staff"]
    readonly_fields = ["gambler_number", "email"]
    list_display = ["username", "gambler_number", "is_active", "is_staff"]
    search_fields = ["username"]
    ordering = ["gambler_number"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False
