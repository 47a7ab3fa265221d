"""The end of a hosted game: places, or a side that wins."""

from games.engine.phrases import ngettext, phrase
from games.engine.results import Result, chips_each, places_by, side_wins
from games.engine.ruleset import IllegalMove
from games.rulesets.hosted.draft import Draft
from games.rulesets.hosted.moves import Finish
from games.rulesets.hosted.state import State
from games.rulesets.hosted.wording import name_seats, quote


def finish_game(draft: Draft, move: Finish) -> None:
    state, seats = draft.state, len(draft.state.seats)
    if any(each is not None and len(each) != seats for each in (move.places, move.chips)):
        raise IllegalMove(phrase("Give a figure for each of the {seats} seats.", seats=seats))
    if move.places and (min(move.places) > 1 or max(move.places) > seats):
        raise IllegalMove(
            phrase("Places run from 1 to {seats}, and someone must be first.", seats=seats)
        )
    if move.side:
        known = state.list_sides().get(move.side) or state.find_team(move.side).seats
        if not (winners := draft.require_seats(move.winners or known)):
            raise IllegalMove(phrase("Say who is on the side {side}.", side=move.side))
        move = move.but(winners=tuple(sorted(winners)))
    draft.change(finish=move, queue=())
    first = build_result(move, seats).winners
    if move.side:
        sentence = phrase(
            "The winning side is {side}: {players}.", side=move.side, players=name_seats(first)
        )
    else:
        sentence = ngettext(
            "{players} wins.", "{players} win.", len(first), players=name_seats(first)
        )
    draft.tell(None, "result", sentence)


def find_result(state: State) -> Result | None:
    return build_result(state.finish, len(state.seats)) if state.finish else None


def build_result(finish: Finish, seats: int) -> Result:
    if finish.side:
        result = side_wins(quote(finish.side), finish.winners or (), seats)
    else:
        # So 1, 2, 2, 3 is counted as every other game counts it: 1, 2, 2, 4.
        places = places_by([(-place,) for place in finish.places or ()])
        winners = tuple(seat for seat, place in enumerate(places) if place == 1)
        chips = tuple(chips_each(len(winners)) * (place == 1) for place in places)
        result = Result(winners=winners, places=places, scores=(0,) * seats, chips=chips)
    return result if finish.chips is None else result.but(chips=finish.chips, is_entered=True)
