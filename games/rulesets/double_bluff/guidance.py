"""A line for a newcomer at a practice table, where a phase closes on Ready."""

from games.engine.phrases import Phrase, _
from games.rulesets.double_bluff.rounds import LAST_ROUND
from games.rulesets.double_bluff.view import View


def guidance(view: View) -> Phrase | None:
    if view.phase is None or view.seat is None:
        return None
    if view.seat in view.out:
        return _("Your count fell below two, so you are out. The coach can show where it went.")
    return {"claim": _claiming, "bluff": _calling, "exchange": _paying}[view.phase](view)


def _claiming(view: View) -> Phrase:
    if view.claim and view.claim_is_true:
        return _("Your claim is true, so whoever calls it a lie owes you a card. Press Ready.")
    if view.claim:
        return _("Your claim is a lie, so whoever believes it owes you a card. Press Ready.")
    if view.round == 1:
        return _(
            "Pick a card and say where it ranks in your hand, truly or not. "
            "Everyone who calls it wrongly owes you a card."
        )
    if view.round == LAST_ROUND:
        return _("Make your last claim. Whoever has the most cards after these calls wins.")
    return _(
        "Make a new claim, with an eye on the last reveal. "
        "Lie to a table that believes, and tell an unlikely truth to one that doubts."
    )


def _calling(view: View) -> Phrase:
    if not view.polls:
        return _("Nobody else made a claim, so you have nothing to call. Press Ready.")
    if len(view.votes) == len(view.polls):
        return _("Your calls are in. Press Ready to see who lied.")
    if not view.claim:
        return _(
            "You made no claim, so each poll costs you a card. "
            "Call it rightly, and you choose which."
        )
    if view.round == 1:
        return _(
            "Call each claim truth or lie: a wrong call costs a card, and so does none. "
            "Ask yourself where that card would usually rank in a hand of that size."
        )
    return _(
        "Call each claim. Think of who has lied before, "
        "and of the cards that you hold, have seen or gave away."
    )


def _paying(view: View) -> Phrase:
    if len(view.picks) < min(len(view.choose), len(view.hand or ())):
        return _(
            "Pick a card for each player you owe. "
            "Remember what you give: it will help you to judge their next claim."
        )
    if view.choose:
        return _("Your cards are picked. Press Ready, and they change hands.")
    if view.owes:
        return _("Chance picks the cards that you owe this time. Press Ready.")
    if view.due:
        return _("You owe nothing. Press Ready to collect the cards that you are due.")
    return _("You owe nothing, and are due nothing. Press Ready.")
