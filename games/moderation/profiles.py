"""Clearing what a member has written about themselves."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.phrases import phrase
from games.exceptions import Conflict
from games.moderation.audit import AuditEntry
from games.moderation.permissions import require_dealer
from games.tables.rendering.sentences import refer_to


@transaction.atomic
def clear_about(dealer: User, member: User, reason: str) -> None:
    require_dealer(dealer)
    cleared = phrase("Cleared what {member} wrote about themselves.", member=refer_to(member))
    entry = AuditEntry(dealer, cleared, reason)
    if not User.objects.filter(pk=member.pk).exclude(about="").update(about=""):
        raise Conflict(_("That has been done already."), "already_done")
    entry.record(None, member)
