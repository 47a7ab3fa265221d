"""Where one member stands with a night."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.models import User
from games.engine.phrases import Phrase
from league.nights import away, news
from league.nights.line_up import seats_owed
from league.nights.models import Absence, Night, SignUp


@dataclass(frozen=True)
class Prospect:
    night: Night
    sign_up: SignUp | None
    absence: Absence | None
    goes_first: bool

    @property
    def must_confirm(self) -> bool:
        is_silent = self.sign_up is not None and self.sign_up.confirmed_at is None
        return self.night.is_calling and is_silent and not self.absence

    @property
    def why_left_out(self) -> Phrase | None:
        return news.why_left_out(self.sign_up) if self.sign_up and self.sign_up.left_out else None


def prospect_of(member: User, night: Night) -> Prospect:
    return Prospect(
        night,
        night.sign_ups.filter(member=member).first(),
        away.during(night, [member]).get(member.pk),
        member.pk in seats_owed([member.pk]),
    )


def next_for(member: User) -> Prospect | None:
    """The next night, unless a later one's roll call waits for their answer."""
    asks = SignUp.objects.filter(
        night=OuterRef("pk"), night__calls_at__lte=timezone.now(), member=member, confirmed_at=None
    )
    nights = Night.objects.filter(status=Night.Status.COMING)
    night = nights.order_by(Exists(asks).desc(), "starts_at", "pk").first()
    return prospect_of(member, night) if night else None
