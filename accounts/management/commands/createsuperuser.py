from typing import Any

from allauth.account.models import EmailAddress
from django.contrib.auth.management.commands import createsuperuser
from django.core.management import call_command
from django.db import connection

from accounts.models import User


class Command(createsuperuser.Command):
    help = "Makes a dealer who can also name other dealers."
    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> None:
        # On a new site this may be the very first command.
        if User._meta.db_table not in connection.introspection.table_names():
            call_command("migrate", verbosity=0)
        super().handle(*args, **options)
        # The operator vouches for the address, so the first dealer waits for no mail.
        dealer = User.objects.filter(is_superuser=True).latest("gambler_number")
        if dealer.email and not EmailAddress.objects.filter(email__iexact=dealer.email).exists():
            EmailAddress.objects.create(
                user=dealer, email=dealer.email.lower(), primary=True, verified=True
            )
