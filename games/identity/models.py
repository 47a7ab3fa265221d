from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.digests import make_digest
from accounts.models import User


class League(models.Model):
    """There is one row, or none as yet. Read it through `current.get_identity`."""

    name = models.CharField(_("name"), max_length=40)
    motto = models.CharField(_("motto"), max_length=80, blank=True)
    # As "#7a2740", or blank for the house's green and brass.
    accent = models.CharField(_("colour"), max_length=7, blank=True)
    # When the welcome link was used, which it can be only once.
    founded_at = models.DateTimeField(null=True)
    # While it is, dealers are reminded of the next of their first steps.
    is_setting_up = models.BooleanField(default=False)
    crest_digest = models.CharField(max_length=16, blank=True)
    # A PNG that `crests.read_crest` wrote.
    crest = models.BinaryField(default=b"")

    def __str__(self) -> str:
        return self.name


class Article(models.Model):
    """What a dealer has written for anyone to read."""

    title = models.CharField(_("title"), max_length=100)
    text = models.TextField(_("text"))
    # Stored, so a change to the markup needs a migration.
    html = models.TextField()
    saved_at = models.DateTimeField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.title

    @property
    def version(self) -> str:
        """An editor sends it back, so that no dealer overwrites another unawares."""
        return make_digest(f"{self.title}\n{self.text}")[:16]


class Page(Article):
    """One of the league's own pages, such as its code of conduct."""

    slug = models.SlugField(max_length=60, unique=True, allow_unicode=True)

    def get_absolute_url(self) -> str:
        return reverse("league-page", args=[self.slug])


class NewsPost(Article):
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    summary = models.TextField()
    published_at = models.DateTimeField()
    is_pinned = models.BooleanField(default=False)
    sent_at = models.DateTimeField(null=True)

    def get_absolute_url(self) -> str:
        return reverse("news-post", args=[self.pk])

    @staticmethod
    def make_key(post_id: int) -> str:
        """Of its notices, and of its line for the webhook."""
        return f"news {post_id}"

    @staticmethod
    def read_key(key: str) -> int:
        return int(key.removeprefix("news "))
