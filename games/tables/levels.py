from django.db import models
from django.utils.translation import gettext_lazy as _

from games.engine.bots import AnyBot
from games.engine.ruleset import AnyRuleset


class Level(models.TextChoices):
    WEAK = "weak", _("Weak")
    STRONG = "strong", _("Strong")

    def bot_of(self, ruleset: AnyRuleset) -> AnyBot:
        return ruleset.all_bots[ruleset.strong_bot if self is Level.STRONG else ruleset.weak_bot]
