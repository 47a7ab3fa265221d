from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _


class League(models.Model):
    """There is one row, or none as yet. Read it through `current.get_identity`."""

    name = models.CharField(_("name"), max_length=40)
    motto = models.CharField(_("motto"), max_length=80, blank=True)
    # As "#7a2740", or blank for the house's green and brass.
    accent = models.CharField(_("colour"), max_length=7, blank=True)
    crest_digest = models.CharField(max_length=16, blank=True)
    # A PNG that `crests.read_crest` wrote.
    crest = models.BinaryField(default=b"")

    def __str__(self) -> str:
        return self.name


class Page(models.Model):
    """One of the league's own pages, such as its code of conduct."""

    slug = models.SlugField(max_length=60, unique=True, allow_unicode=True)
    title = models.CharField(_("title"), max_length=40)
    text = models.TextField(_("text"))
    # Stored, so a change to the markup needs a migration.
    html = models.TextField()
    saved_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("league-page", args=[self.slug])
