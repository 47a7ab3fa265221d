from django.db import models
from django.urls import reverse

from accounts.models import User
from league.standings.models import LedgerRow


class Import(models.Model):
    """One file's worth of past results."""

    at = models.DateTimeField()
    # Null for the command line.
    dealer = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    source = models.CharField(max_length=100, blank=True)
    results = models.PositiveIntegerField()
    chips = models.BigIntegerField()
    reversed_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Import {self.pk}"


class Receipt(models.Model):
    """Records that a result in a file has been paid. Reversing its import deletes it."""

    row = models.OneToOneField(LedgerRow, models.PROTECT, primary_key=True, related_name="receipt")
    batch = models.ForeignKey(Import, models.PROTECT, related_name="receipts")
    # Hashes, so that a deleted member's name is not kept.
    name = models.CharField(max_length=32)
    result = models.CharField(max_length=32)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["name", "result"], name="imported_once")]

    def __str__(self) -> str:
        return f"Receipt for {self.row_id}"


class ClaimLink(models.Model):
    """Makes its holder the owner of a placeholder. Dealers can read it until it is used."""

    member = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="claim_link")
    code = models.CharField(max_length=32, unique=True)
    dealer = models.ForeignKey(User, models.PROTECT, related_name="+")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Link for {self.member_id}"

    def get_absolute_url(self) -> str:
        return reverse("claim-account", args=[self.code])
