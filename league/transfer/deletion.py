"""Deleting an account. Its gambler number stays, so others' games and chips stand."""

from contextlib import suppress

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.db import transaction

from accounts.models import User
from games.desk.appointment import require_another_dealer
from games.notices.forgetting import forget
from games.tables import access, practice, resignation, seating
from games.tables.models import IN_PLAY, Status
from games.tables.refusals import Conflict, Refusal
from games.talk import posting
from league.nights import own_data
from league.standings.models import MergedPlayer


def delete(user: User) -> None:
    with transaction.atomic():
        require_another_dealer(user)
        user.username, user.email = user.gambler, ""
        user.is_active = user.is_staff = user.is_superuser = user.wants_mail = False
        user.time_zone, user.last_login = "UTC", None
        user.set_unusable_password()
        user.save()
        user.tokens.all().delete()
        EmailAddress.objects.filter(user=user).delete()
        forget(user)
        # The admin's history calls a member by the name that they had then.
        LogEntry.objects.filter(object_id=str(user.pk)).update(object_repr=user.gambler)
        for merged in MergedPlayer.objects.filter(member=user).select_related("placeholder"):
            merged.placeholder.username = merged.placeholder.gambler
            merged.placeholder.save()
        posting.burn_diaries(user)
        own_data.forget(user)
    for table in access.visible_to(user).filter(status=Status.OPEN, by_dealer=True, host=user):
        with suppress(Conflict):  # A dealer's table never passes to another host.
            seating.cancel(user, table.pk)
    for table in access.seated_at(user).filter(status=Status.OPEN):
        with suppress(Conflict):  # It was dealt meanwhile, so it is resigned below.
            seating.leave(user, table.pk)
    for table in access.seated_at(user).filter(status__in=IN_PLAY):
        with suppress(Refusal):  # They are out, or have resigned already.
            give_up = practice.abandon if table.is_practice else resignation.resign
            give_up(user, table.pk)
