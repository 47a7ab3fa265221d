"""What league nights know of one member, which goes when their account is deleted."""

from django.db import transaction

from accounts.models import User
from league.nights.models import Absence, SignUp


def forget(member: User) -> None:
    with transaction.atomic():
        SignUp.objects.filter(member=member).delete()
        Absence.objects.filter(member=member).delete()
