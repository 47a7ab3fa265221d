"""What a table is called: its own name, or else its game and its nickname."""

from typing import Protocol

from games.engine.phrases import Phrase, phrase
from games.tables import damage
from games.tables.rendering.sentences import TextRenderer


class Named(damage.Titled, Protocol):
    """A table, or a row that was read from one."""

    @property
    def name(self) -> str: ...

    @property
    def nickname(self) -> str: ...


def name_table(table: Named) -> str:
    return table.name or f"{TextRenderer().say(damage.read_title(table))} {table.nickname}"


def refer_to_table(table: Named) -> Phrase | str:
    """For a sentence that is to be stored."""
    game = damage.read_title(table)
    return table.name or phrase("{game} {table}", game=game, table=table.nickname)
