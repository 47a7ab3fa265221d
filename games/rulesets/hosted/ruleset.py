"""The hosted game, as the site sees it."""

from collections.abc import Callable
from random import Random
from typing import Any, get_args

from games.engine.chance import Chance
from games.engine.events import Topic, Viewer
from games.engine.phrases import Phrase, phrase
from games.engine.results import Result
from games.engine.ruleset import IllegalMove, Phase, Room, Ruleset, Step
from games.rulesets.hosted import (
    closing,
    dealing,
    inventory,
    limits,
    moves,
    outcome,
    phases,
    polls,
    random_play,
    seats,
    shipped,
)
from games.rulesets.hosted.draft import Draft
from games.rulesets.hosted.formats import Format
from games.rulesets.hosted.moves import Move
from games.rulesets.hosted.state import Holding, State
from games.rulesets.hosted.view import View, build_view, list_seen_polls
from games.rulesets.hosted.wording import quote

TOOLS: dict[type, Callable[[Draft, Any], None]] = {
    moves.Open: phases.open_phase,
    moves.Queue: phases.queue_phase,
    moves.Unqueue: phases.unqueue_phase,
    moves.Resume: lambda draft, _move: phases.resume_queue(draft),
    moves.Close: lambda draft, _move: phases.close_phase(draft, is_early=True),
    moves.Talk: phases.set_talk,
    moves.Publish: closing.publish_poll,
    moves.Say: seats.say_note,
    moves.Deal: dealing.deal_secrets,
    moves.SetDeck: dealing.set_deck,
    moves.DealCards: dealing.deal_cards,
    moves.AddCounter: inventory.add_counter,
    moves.Give: inventory.give_goods,
    moves.Take: inventory.take_goods,
    moves.Transfer: inventory.transfer_goods,
    moves.Show: inventory.show_items,
    moves.Roll: dealing.roll_dice,
    moves.PickSeats: dealing.pick_seats,
    moves.Shuffle: dealing.shuffle_list,
    moves.TurnUp: dealing.turn_up,
    moves.SetTeam: seats.set_team,
    moves.PutOut: seats.put_out,
    moves.BringBack: seats.bring_back,
    moves.Finish: outcome.finish_game,
}
FROM_THE_HOST = Topic(gist=phrase("word from the host"))


class Hosted(Ruleset[State, Move, View]):
    slug = "hosted"
    title = phrase("Hosted game")
    summary = phrase("Any game at all, run by a member. The site keeps the secrets and calls time.")
    how_to_play = (
        phrase("A host runs this game under rules of their own, and sees everything in it."),
        phrase("In each phase you may get polls. You can change an answer until the deadline."),
        phrase(
            "Every draw comes from the table’s secret, and the record shows them all at the end."
        ),
    )
    seat_counts = tuple(range(limits.MIN_SEATS, limits.MAX_SEATS + 1))
    state_type = State
    move_types = get_args(Move)
    has_host = True
    web_half = "games.rulesets.hosted.web.pages:Pages"
    options_type = Format
    formats = shipped.FORMATS
    newsworthy = {
        "reveal": "reveal",
        **dict.fromkeys(("secret", "inventory", "team", "learned", "note", "back"), FROM_THE_HOST),
    }

    @property
    def usual_seats(self) -> int:
        return 7

    def title_for(self, options: Format) -> Phrase:
        return quote(options.title)

    def seat_counts_for(self, options: Format) -> tuple[int, ...]:
        return options.seat_counts

    def setup(self, seats: int, options: Format, chance: Chance) -> Step[State]:
        holding = Holding(counters=tuple(counter.start for counter in options.counters))
        state = State(
            # The table's options keep these two, which no move needs again.
            format=options.but(rules="", decks=()),
            holdings=(holding,) * seats,
            counters=options.counters,
            decks=options.decks,
        )
        return Step(state)

    def phase(self, state: State) -> Phase | None:
        return phases.describe_phase(state)

    def todo(self, state: State) -> tuple[int, ...]:
        owing = (polls.list_owing(state, *each) for each in polls.list_open(state))
        return tuple(sorted({seat for each in owing for seat in each}))

    def act(self, state: State, seat: int, move: Move, chance: Chance) -> Step[State]:
        if not isinstance(move, moves.Reply):
            raise IllegalMove(phrase("Only the host can do that."))
        draft = Draft(state, chance)
        polls.answer_poll(draft, seat, move)
        return draft.to_step()

    def act_as_host(self, state: State, move: Move, chance: Chance) -> Step[State]:
        if isinstance(move, moves.Reply):
            raise IllegalMove(phrase("A host answers no poll, and cannot answer for a player."))
        draft = Draft(state, chance)
        TOOLS[type(move)](draft, move)
        _tell_of_changed_polls(state, draft)
        return draft.to_step()

    def expire(self, state: State, chance: Chance) -> Step[State]:
        draft = Draft(state, chance)
        phases.close_phase(draft, is_early=False)
        return draft.to_step()

    def is_free_of_phase(self, state: State, move: Move) -> bool:
        """A phase that is queued just as the last one closes still comes next."""
        return isinstance(move, moves.Queue)

    def view(self, state: State, viewer: Viewer) -> View:
        return build_view(state, viewer)

    def rooms(self, state: State) -> list[Room]:
        return seats.list_rooms(state)

    def result(self, state: State) -> Result | None:
        return outcome.find_result(state)

    def random_move(self, view: View, random: Random) -> Move | None:
        return random_play.pick_move(view, random)

    def redraw(self, state: State, viewer: Viewer, random: Random) -> State:
        return random_play.redraw_state(state, viewer, random)


def _tell_of_changed_polls(before: State, draft: Draft) -> None:
    """A secret that one seat gains or loses can change the tally that others see."""
    if all(poll.sealed or poll.is_for_all for poll, _answers in polls.list_open(before)):
        return
    for seat in before.seats:
        is_told = any(event.reaches(seat) for event in draft.events)
        if not is_told and list_seen_polls(before, seat) != list_seen_polls(draft.state, seat):
            draft.whisper(seat, "tally", phrase("The tally has changed."))
