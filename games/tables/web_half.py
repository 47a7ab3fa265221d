"""What a game gives the site's pages. It works from a sight, and never sees the state."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, ClassVar

from django.http import QueryDict

from games.engine.phrases import Part, Phrase
from games.engine.values import Json
from games.tables.moments import Moment
from games.tables.play_along import PlayAlong
from games.tables.sight import VisibleEvent, VisibleTable


@dataclass(frozen=True)
class SeatMark:
    """What stands beside a player's name at the table."""

    count: int | None = None
    note: Part = ""
    is_out: bool = False
    is_on_turn: bool = False
    speech: Part = ""
    """What the player has just said, such as a claim or an answer."""
    card: str = ""
    """A card that lies face up at the seat."""
    record: Sequence[bool | None] = ()
    """Whether each thing that they said was true, oldest first. None is for a silence."""


@dataclass(frozen=True)
class Button:
    """The page's main button, which stays in view on every tab."""

    label: Phrase
    form: str = ""
    """The id of the form that it sends."""
    opens: str = ""
    """Or the id of an element that it shows, such as a `<details>`."""
    id: str = "main-button"
    question: Phrase | None = None
    """Asked before the form is sent."""
    url: str = ""
    """Or the address of a page, such as a host's tool."""


@dataclass(frozen=True)
class Track:
    """A row of stops, such as rounds, with the game at one of them."""

    label: Phrase
    stops: Sequence[Part]
    at: int


@dataclass(frozen=True)
class Scene:
    marks: Sequence[SeatMark]
    """By seat."""
    tracks: Sequence[Track] = ()
    silence: Phrase | None = None
    """What doing nothing more in this phase would cost a viewer with something to do."""
    context: Mapping[str, Any] = field(default_factory=dict)
    """For the game's own templates."""
    button: Button | None = None
    """Without one, the main button is Ready."""
    armed_button: Button | None = None
    """Takes its place while an element of the class `arms` is checked or open."""
    undone: Phrase | None = None
    """What the viewer has yet to do, said beside Ready: "You haven't claimed yet"."""
    waiting: Phrase | None = None
    """What a player with nothing to do is waiting for. It must not tell who has moved in secret."""
    seat_template: str = ""
    """Drawn at each seat, for controls. It also has `seat` and `mark`, but no request."""
    seats_form: str = ""
    """Puts the seats in a form of this name, which sends each change as a move."""
    is_on_felt: bool = False
    """Whether this phase is played on the felt, which then gets most of the screen."""
    confessional_template: str = ""
    """The viewer's secret entries, shown above their diary."""
    study_title: Phrase | None = None
    """The name of the tab for `study.html`."""
    versions: Mapping[str, object] = field(default_factory=dict)
    """For "play", "study" or "confessional": all that it shows of the game. An open page is sent
    that part again only when this has another `repr`, instead of at each change."""


@dataclass(frozen=True)
class Preview:
    """A move read back to its maker before it is sent."""

    sentence: Phrase
    remark: Phrase | None = None
    tone: str = ""
    """"true" or "false", to colour the remark."""


@dataclass(frozen=True)
class Passage:
    """One thing that happened. The site puts the talk and the diaries between these, by time."""

    at: datetime
    sentence: Phrase
    seat: int | None = None
    """Whose deed it is. A turning point quotes what they had last said and confessed."""
    cards: Sequence[str] = ()
    was_true: bool | None = None
    """For a claim or an answer."""
    turning_point: Phrase | None = None
    """Its heading, if the game turned on it."""


@dataclass(frozen=True)
class Frame:
    title: Phrase
    context: Mapping[str, Any]
    story: Sequence[Passage] = ()


@dataclass(frozen=True)
class Replay:
    frames: Sequence[Frame]
    charted: Phrase
    """What `series` counts."""
    series: Sequence[Sequence[int]]
    """By seat: the figure at the start, and after each frame that the seat played."""

    def number_passages(self) -> dict[int, tuple[int, Passage]]:
        """From 1 through the whole game, as links name them, each with its frame's index."""
        told = ((index, each) for index, frame in enumerate(self.frames) for each in frame.story)
        return dict(enumerate(told, start=1))


@dataclass(frozen=True)
class FormPage:
    """A form with a page of its own. The site wraps the template in the `<form>`."""

    title: Any
    template: str
    context: Mapping[str, Any]
    result: Any = None
    """What a posted form comes to. With None, the page is shown again."""


class WebHalf(ABC):
    """Its templates lie in `templates/FOLDER/` beside its module.

    `centre.html` lies on the felt, `play.html` holds the moves, `study.html` whatever helps to
    choose one, `frame.html` one frame of the replay, `rules.html` the rules, `dealer.html` the
    dealer's view and `coach.html` a review. The plain one stands in for any that it lacks.
    """

    folder: ClassVar[str] = "plain"
    moment_kinds: ClassVar[Collection[str]] = ()
    """The kinds of event for which `moment` is asked."""
    play_along: ClassVar[PlayAlong | None] = None
    """How spectators play along, if they can."""

    def templates(self, part: str) -> list[str]:
        """The first of these that exists is used."""
        return [f"{self.folder}/{part}.html", f"plain/{part}.html"]

    @abstractmethod
    def scene(self, sight: VisibleTable, typed: QueryDict) -> Scene:
        """`typed` is a form that was refused or previewed, to be shown again as it was."""

    @abstractmethod
    def moves(self, sight: VisibleTable, form: QueryDict) -> list[Json]:
        """The moves in a posted form. Raises IllegalMove if it is incomplete."""

    @abstractmethod
    def replay(self, sight: VisibleTable) -> Replay: ...

    def moment(self, sight: VisibleTable, event: VisibleEvent, index: int) -> Moment | None:
        """How to play out an event. `index` is how many of its kind the viewer has had before."""
        return None

    def ending(self, sight: VisibleTable) -> Phrase | None:
        """Why a finished game came out as it did. The site says who won."""
        return None

    def tool(
        self, sight: VisibleTable, name: str, query: QueryDict, posted: QueryDict | None
    ) -> FormPage | None:
        """One of a host's tools, at the route "tool". Its result is a list of moves."""
        return None

    def edit_format(self, options: Json, posted: QueryDict | None) -> FormPage | None:
        """The editor for a hosted game's formats. Its result is the options."""
        return None

    def rules(self) -> Mapping[str, Any]:
        """Context for `rules.html`."""
        return {}

    def dealer(self, view: Any) -> Mapping[str, Any]:
        """Context for `dealer.html`, from the dealer's view."""
        return {}

    def coaching(self, sight: VisibleTable, review: Any, query: QueryDict) -> Mapping[str, Any]:
        """Context for `coach.html`, which also has `review`, if the ruleset has a coach."""
        return {}

    def preview(self, sight: VisibleTable, form: QueryDict) -> Preview | None:
        """Raises IllegalMove as `moves` does."""
        return None

    def confirmation(self, sight: VisibleTable, form: QueryDict) -> Phrase | None:
        """What to say once the form is accepted, if the page would not show what it did."""
        return None

    def notes(self, sight: VisibleTable, form: QueryDict) -> Json:
        """The notes in a posted form, if the ruleset has a `notes_type`."""
        return {}
