"""Deleting an account. Its gambler number stays, so others' games and chips stand."""

from contextlib import suppress

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.db import transaction

from accounts.models import User
from games.exceptions import ActionError, Conflict
from games.moderation.dealers import require_another_dealer
from games.notices.retention import forget_member
from games.tables import access
from games.tables.actions import practice, resignation, seating
from games.tables.models import IN_PLAY, Status
from games.talk import posts
from league.nights import sign_ups
from league.standings.models import MergedPlayer


def delete_member(user: User) -> None:
    with transaction.atomic():
        require_another_dealer(user)
        user.username, user.email = user.gambler, ""
        user.is_active = user.is_staff = user.is_superuser = user.wants_mail = False
        user.time_zone, user.last_login = "UTC", None
        user.set_unusable_password()
        user.save()
        user.tokens.all().delete()
        EmailAddress.objects.filter(user=user).delete()
        forget_member(user)
        # The admin's history calls a member by the name that they had then.
        LogEntry.objects.filter(object_id=str(user.pk)).update(object_repr=user.gambler)
        for merged in MergedPlayer.objects.filter(member=user).select_related("placeholder"):
            merged.placeholder.username = merged.placeholder.gambler
            merged.placeholder.save()
        posts.delete_diaries(user)
        sign_ups.forget_member(user)
    for table in access.list_visible(user).filter(status=Status.OPEN, by_dealer=True, host=user):
        with suppress(Conflict):  # A dealer's table never passes to another host.
            seating.cancel_table(user, table.pk)
    for table in access.list_seated_at(user).filter(status=Status.OPEN):
        with suppress(Conflict):  # It was dealt meanwhile, so it is resigned below.
            seating.leave_table(user, table.pk)
    for table in access.list_seated_at(user).filter(status__in=IN_PLAY):
        with suppress(ActionError):  # They are out, or have resigned already.
            give_up = practice.abandon_practice if table.is_practice else resignation.resign_seat
            give_up(user, table.pk)
