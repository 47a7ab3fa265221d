"""Teams, going out and coming back, and what the host says."""

from collections.abc import Iterable, Sequence
from hashlib import sha256

from games.engine.events import YOU_ARE_OUT, whisper
from games.engine.phrases import ngettext, phrase, who
from games.engine.ruleset import IllegalMove, Room
from games.rulesets.hosted import limits
from games.rulesets.hosted.draft import Draft
from games.rulesets.hosted.moves import BringBack, PutOut, Say, SetTeam
from games.rulesets.hosted.state import State, Team
from games.rulesets.hosted.wording import name_items, name_seats, quote

NOTES_KEPT = 5


def list_rooms(state: State) -> list[Room]:
    """A player who is out leaves their team's room, until the game is over."""
    gone = () if state.finish else state.out
    return [
        Room(
            # Not a number, which would count the teams that its members know nothing of.
            key=sha256(team.name.encode()).hexdigest()[:12],
            title=quote(team.name),
            seats=tuple(seat for seat in team.seats if seat not in gone),
        )
        for team in state.teams
    ]


def set_team(draft: Draft, move: SetTeam) -> None:
    team, seats = draft.state.find_team(move.name), draft.require_seats(move.seats)
    if {*seats} == {*team.seats}:
        raise IllegalMove(phrase("That would leave the team as it is."))
    change_team(draft, team, seats)


def change_team(draft: Draft, team: Team, seats: Iterable[int]) -> None:
    members = tuple(sorted({*seats}))
    others = [each for each in draft.state.teams if each.name != team.name]
    teams = [*others, team.but(seats=members)] if members else others
    if len(teams) > limits.MAX_TEAMS:
        raise IllegalMove(phrase("A table has at most {most} teams.", most=limits.MAX_TEAMS))
    draft.change(teams=tuple(sorted(teams, key=lambda each: each.name)))
    for seat in sorted({*team.seats} - {*members}):
        draft.whisper(seat, "team", phrase("You are no longer in the team {team}.", team=team.name))
    if not members:
        draft.tell((), "team", phrase("The team {team} is dissolved.", team=team.name))
    elif members != team.seats:
        sentence = phrase(
            "The team {team} is {players}.", team=team.name, players=name_seats(members)
        )
        draft.tell(members, "team", sentence)


def put_out(draft: Draft, move: PutOut) -> None:
    (seat,) = draft.require_seats([move.seat])
    if seat in draft.state.out:
        raise IllegalMove(phrase("{player} is out already.", player=who(seat)))
    draft.change(tied=())
    send_out(draft, [seat])


def send_out(draft: Draft, leaving: Sequence[int]) -> None:
    """It gives no reason, since the reason may be a poll that others know nothing of."""
    if not (seats := tuple(sorted({*leaving} - {*draft.state.out}))):
        return
    draft.change(exits=(*draft.state.exits, seats))
    sentence = ngettext(
        "{players} is out.", "{players} are out.", len(seats), players=name_seats(seats)
    )
    draft.tell(None, "out", sentence)
    for seat in seats:
        draft.remarks.append(whisper(seat, YOU_ARE_OUT, phrase("You are out.")))
        if draft.state.format.unmasks_out and (secrets := draft.state.holdings[seat].secrets):
            draft.change_holding(seat, shown=secrets)
            sentence = phrase(
                "{player} was: {secrets}.", player=who(seat), secrets=name_items(secrets)
            )
            draft.tell(None, "shown", sentence)


def bring_back(draft: Draft, move: BringBack) -> None:
    (seat,) = draft.require_seats([move.seat])
    if seat not in draft.state.out:
        raise IllegalMove(phrase("{player} is still in.", player=who(seat)))
    exits = (tuple(other for other in each if other != seat) for each in draft.state.exits)
    draft.change(exits=tuple(filter(None, exits)))
    draft.change_holding(seat, misses=0)
    draft.tell(None, "back", phrase("The host brings {player} back in.", player=who(seat)))


def say_note(draft: Draft, move: Say) -> None:
    if move.seats is None:
        draft.change(notes=(*draft.state.notes, move.text)[-NOTES_KEPT:])
        draft.tell(None, "note", phrase("The host: {words}", words=move.text))
        return
    for seat in draft.require_seats(move.seats):
        draft.log(seat, kind="note", names=(move.text,))
        draft.whisper(seat, "note", phrase("The host, to you: {words}", words=move.text))
    players = name_seats(move.seats)
    draft.tell((), "note", phrase("To {players}: {words}", players=players, words=move.text))
