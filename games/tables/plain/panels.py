"""Where on the table's page each of a view's fields goes."""

from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

from django.utils.functional import cached_property
from django.utils.safestring import SafeString
from pydantic import BaseModel

from games.engine.phrases import Phrase
from games.engine.values import Meaning
from games.tables.plain.facts import Fact, is_empty, list_facts
from games.tables.plain.forms import plays_cards
from games.tables.plain.layout import Layout
from games.tables.sight import VisibleTable


def build_layout(sight: VisibleTable) -> Layout:
    return Layout(sight.sitters, plays_cards(*sight.table.ruleset.move_types))


@dataclass(frozen=True)
class Panels:
    sight: VisibleTable
    view: BaseModel

    @property
    def felt(self) -> list[tuple[str, SafeString]]:
        lying = (fact for fact in self._facts if fact.means(Meaning.ON_FELT))
        return [(fact.title, self._layout.render_fact(fact)) for fact in lying]

    @property
    def private(self) -> SafeString:
        own = (replace(fact, value=self._split(fact)[0]) for fact in self._off_the_felt)
        return self._layout.render_sheet(fact for fact in own if not is_empty(fact.value))

    @property
    def public(self) -> SafeString:
        return self._layout.render_sheet(fact for fact in self._shared if not _is_long(fact))

    @property
    def public_lists(self) -> list[tuple[Fact, SafeString]]:
        return [(fact, self._layout.render_fact(fact)) for fact in self._shared if _is_long(fact)]

    @property
    def whole(self) -> SafeString:
        """For the dealer's view and the replay, which have no felt and no private panel."""
        return self._layout.render_sheet(fact for fact in self._facts if not _is_long(fact))

    @property
    def lists(self) -> list[tuple[Fact, SafeString]]:
        return [(fact, self._layout.render_fact(fact)) for fact in self._facts if _is_long(fact)]

    @cached_property
    def _layout(self) -> Layout:
        return build_layout(self.sight)

    @cached_property
    def _facts(self) -> list[Fact]:
        """Without the viewer's own seat, which they know."""
        own = ("seat", self.sight.seat)
        return [fact for fact in list_facts(self.view) if (fact.name, fact.value) != own]

    @property
    def _off_the_felt(self) -> list[Fact]:
        return [fact for fact in self._facts if not fact.means(Meaning.ON_FELT)]

    @cached_property
    def _shared(self) -> list[Fact]:
        shared = (replace(fact, value=self._split(fact)[1]) for fact in self._off_the_felt)
        return [fact for fact in shared if not is_empty(fact.value)]

    def _split(self, fact: Fact) -> tuple[Any, Any]:
        """The entries that only this viewer sees, and those that a spectator sees too."""
        own, public = fact.value, getattr(self.sight.public_view, fact.name, None)
        if own == public:
            return None, own
        if isinstance(own, dict) and isinstance(public, dict):
            return {key: each for key, each in own.items() if each != public.get(key)}, public
        if isinstance(own, tuple | list) and isinstance(public, tuple | list):
            if fact.means(Meaning.BY_SEAT):
                return [None if a == b else a for a, b in zip_longest(own, public)], public
            if all(each in own for each in public):
                return [each for each in own if each not in public] or own, public
        return own, None


def _is_long(fact: Fact) -> bool:
    """A list of records, such as the rounds so far, gets a panel of its own."""
    first = fact.value[0] if isinstance(fact.value, tuple | list) else None
    is_a_record = isinstance(first, BaseModel) and not isinstance(first, Phrase)
    return is_a_record and not fact.means(Meaning.ON_FELT)
