"""The formats that every league has."""

from games.rulesets.hosted.formats import (
    Format,
    FormatPhase,
    Poll,
    Secret,
    Silence,
    ToHolders,
    ToTeam,
)

MINORITY_RULE = Format(
    title="Minority Rule",
    rules=(
        "Each round the host asks a question, and everyone answers Yes or No in secret. Your "
        "answer need not be true, and you may say what you like about it.\n\n"
        "The answers are then shown. Those who gave the commoner one are out. If the two sides "
        "are equal, or everyone agrees, nobody is out and there is a new question.\n\n"
        "If you do not answer, you are out. The last one or two players win."
    ),
    min_seats=3,
    ends_at=2,
    phases=(
        FormatPhase(
            title="Round {n}",
            text="Be in the minority.",
            reword=True,
            polls=(
                Poll(
                    key="side",
                    question="Yes or no?",
                    options=("Yes", "No"),
                    silence=Silence(means="out"),
                    then="majority_out",
                ),
            ),
        ),
    ),
)

WEREWOLF = Format(
    title="Werewolf",
    rules=(
        "Two of you are wolves, or three at a table of eleven or more. One is the seer, and the "
        "rest are villagers. Only the wolves know each other, and they share a room.\n\n"
        "By night the table is silent. The wolves choose a victim, and a lot decides if they "
        "disagree. The seer looks at one player, and learns whether that is a wolf.\n\n"
        "By day everyone talks, and votes in the open. Whoever has the most votes is out; after a "
        "tie, nobody is. Miss the vote on two days, and you are out too.\n\n"
        "A player who is out has their role shown, and says no more at the table. The village "
        "wins when no wolf is left, and the wolves when they are as many as the rest. You win "
        "with your side even if you are out."
    ),
    min_seats=7,
    max_seats=12,
    secrets=(
        Secret(
            name="Wolf",
            about="Each night, choose a victim with the other wolves. By day, pass for a villager.",
            count=2,
            more_at=(11,),
            team="Wolves",
            side="The wolves",
            seen_as="a wolf",
        ),
        Secret(
            name="Seer",
            about="Each night, look at one player. At dawn you learn whether they are a wolf.",
            side="The village",
            seen_as="not a wolf",
        ),
        Secret(
            name="Villager",
            about="You have only your wits and your vote. Find the wolves.",
            count=None,
            side="The village",
            seen_as="not a wolf",
        ),
    ),
    silences_out=True,
    unmasks_out=True,
    wins_at_parity="The wolves",
    phases=(
        FormatPhase(
            title="Night {n}",
            text="The village sleeps.",
            talk=False,
            polls=(
                Poll(
                    key="victim",
                    question="Who is tonight’s victim?",
                    asks="player",
                    among="others",
                    to=ToTeam(team="Wolves"),
                    sealed=False,
                    then="most_voted_out",
                    tie="random",
                ),
                Poll(
                    key="vision",
                    question="Whom do you look at?",
                    asks="player",
                    among="others",
                    to=ToHolders(secret="Seer"),
                    reveal="host",
                    then="learn",
                ),
            ),
        ),
        FormatPhase(
            title="Day {n}",
            text="Talk it over, and vote. Everyone sees the votes as they come.",
            hours=48,
            polls=(
                Poll(
                    key="vote",
                    question="Who is a wolf?",
                    asks="player",
                    among="others",
                    sealed=False,
                    silence=Silence(means="out", misses=2),
                    then="most_voted_out",
                ),
            ),
        ),
    ),
)

VOTE_OUT = Format(
    title="Vote-out",
    rules=(
        "Each round, everyone votes in secret for another player. Only the counts are shown. "
        "Whoever has the most votes is out, and a lot breaks a tie. Miss two votes, and you are "
        "out too.\n\n"
        "Those who are out form the jury. They keep quiet at the table until two players are "
        "left. Then the two make their case, and the jury votes for the winner. So outlast the "
        "others, but leave them willing to vote for you."
    ),
    min_seats=4,
    max_seats=20,
    silences_out=True,
    phases=(
        FormatPhase(
            title="Vote {n}",
            text="Make your alliances, and vote.",
            hours=48,
            min_in=3,
            polls=(
                Poll(
                    key="vote",
                    question="Who should leave?",
                    asks="player",
                    among="others",
                    reveal="counts",
                    silence=Silence(means="out", misses=2),
                    then="most_voted_out",
                    tie="random",
                ),
            ),
        ),
        FormatPhase(
            title="Jury vote",
            text="The last two make their case, and the jury chooses the winner.",
            hours=48,
            jury=True,
            max_in=2,
            polls=(
                Poll(
                    key="winner",
                    question="Who should win?",
                    asks="player",
                    to="out",
                    reveal_to_all=True,
                    then="most_voted_stays",
                    tie="random",
                ),
            ),
        ),
    ),
)

FORMATS = {"minority-rule": MINORITY_RULE, "werewolf": WEREWOLF, "vote-out": VOTE_OUT}
