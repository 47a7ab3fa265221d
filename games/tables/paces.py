from datetime import timedelta

from django.db import models
from django.utils.translation import gettext_lazy as _


class Pace(models.TextChoices):
    OFFICIAL = "official", _("Official")
    BRISK = "brisk", _("Brisk")
    LIVE = "live", _("Live")

    def length(self, hours: int) -> timedelta:
        return hours * (timedelta(seconds=5) if self is Pace.LIVE else timedelta(hours=1))

    @property
    def closes_early(self) -> bool:
        return self is not Pace.OFFICIAL
