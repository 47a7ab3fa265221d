from allauth.socialaccount.models import SocialAccount
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.tables.models import Table


class Kind(models.TextChoices):
    """The topics that a member chooses among."""

    DEAL = "deal", _("The deal")
    MOVE = "move", _("Your move")
    REMINDER = "reminder", _("A deadline that you would miss")
    UPSET = "upset", _("A move of yours missed, voided or flipped, and going out")
    ANSWER = "answer", _("Each answer")
    REVEAL = "reveal", _("The reveal")
    GAME = "game", _("A game’s own news, such as word from its host")
    PHASE = "phase", _("Every new phase")
    RESULT = "result", _("The result")
    INTERRUPTION = "interruption", _("Pauses, delays and changes of seat")
    MENTION = "mention", _("A post that names you with @")
    ROOM = "room", _("A post in one of your private rooms")
    LEAGUE = "league", _("League news")
    NEWS = "news", _("The dealers’ posts on the front page")


# These ask for a move in the phase that their key names, and go stale with it.
PROMPTS = (Kind.MOVE, Kind.REMINDER)
# These tell of posts in the room that their key names, and are withdrawn when it is read.
TALK = (Kind.MENTION, Kind.ROOM)


class Channel(models.TextChoices):
    SITE = "site", _("Site")
    MAIL = "mail", _("Mail")
    PUSH = "push", _("Push")


class Delivery(models.Model):
    """Something to send, and to try again if that fails."""

    # Null once it is sent, dropped or given up.
    due_at = models.DateTimeField(null=True, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        abstract = True


class Notice(Delivery):
    """Something to tell a member. Its delivery fields track the mail; a push has its own row."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="+")
    sentence = models.JSONField(null=True)
    # The page to go to, unless that is its table's.
    path = models.CharField(max_length=200, blank=True)
    kind = models.CharField(max_length=16, choices=Kind)
    key = models.CharField(max_length=64)
    created_at = models.DateTimeField(db_index=True)
    sent_at = models.DateTimeField(null=True)
    # Even its existence would tell who has not moved, so it is never counted or logged.
    is_secret = models.BooleanField(default=False)
    is_read = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "table", "kind", "key"], name="told_once"),
            models.UniqueConstraint(
                fields=["user", "key"], condition=models.Q(table=None), name="told_league_news_once"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} at {self.table_id}"


class AccountMail(Delivery):
    """A mail about an account. Its link may be a way in, so the row goes as soon as it is sent."""

    # Null if the address belongs to no account.
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    address = models.EmailField()
    subject = models.TextField()
    body = models.TextField()
    created_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.subject


class Mute(models.Model):
    """A topic that a member does not want by one channel."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    channel = models.CharField(max_length=4, choices=Channel)
    kind = models.CharField(max_length=16, choices=Kind)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "channel", "kind"], name="muted_once")
        ]

    def __str__(self) -> str:
        return f"No {self.kind} by {self.channel}"


class Device(models.Model):
    """A browser's push subscription."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    endpoint = models.TextField()
    # A hash of the endpoint, which is too long to index and too secret to show.
    digest = models.CharField(max_length=64, unique=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    created_at = models.DateTimeField()
    # Until when its push service has asked to be left alone.
    resting_until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Device of {self.user_id}"


class Push(Delivery):
    """One notice on its way to one device."""

    notice = models.ForeignKey(Notice, models.CASCADE, related_name="+")
    device = models.ForeignKey(Device, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["notice", "device"], name="pushed_once")]

    def __str__(self) -> str:
        return f"Push to {self.device_id}"


class Feed(models.Model):
    """The secret in the link to a member's calendar."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    code = models.CharField(max_length=43, unique=True)

    def __str__(self) -> str:
        return f"Feed of {self.user_id}"


class Webhook(models.Model):
    """The league's Discord or Slack channel. There is one row, or none."""

    class Posts(models.TextChoices):
        ALL = "all", _("All that happens at public tables, mentions, and news")
        MENTIONS = "mentions", _("Results, mentions and news")
        RESULTS = "results", _("Only results and news")

    url = models.TextField()
    posts = models.CharField(max_length=8, choices=Posts, default=Posts.ALL, db_default="all")
    due_at = models.DateTimeField()
    attempts = models.PositiveSmallIntegerField(default=0)
    sent_at = models.DateTimeField(null=True)
    # The HTTP status of the last post, if it failed; 0 if there was no answer.
    failure = models.PositiveSmallIntegerField(null=True)
    is_dead = models.BooleanField(default=False)

    def __str__(self) -> str:
        return "The league's webhook"


class Bulletin(models.Model):
    """A line for the webhook: a public table's public event, or league news with its page."""

    at = models.DateTimeField(db_index=True)
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="+")
    sentence = models.JSONField()
    path = models.CharField(max_length=200, blank=True)
    key = models.CharField(max_length=64, blank=True)
    # The key of the phase whose opening it tells of, if it is there to mention the players.
    phase = models.TextField(blank=True, db_default="")
    is_waiting = models.BooleanField(default=True, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["key"], condition=~models.Q(key=""), name="posted_league_news_once"
            )
        ]

    def __str__(self) -> str:
        return f"Bulletin of {self.at}"


class MentionRequest(models.Model):
    """A member's wish to be mentioned in Discord. It ends with their link to Discord."""

    link = models.OneToOneField(SocialAccount, models.CASCADE, primary_key=True, related_name="+")

    def __str__(self) -> str:
        return f"Mention link {self.pk}"
