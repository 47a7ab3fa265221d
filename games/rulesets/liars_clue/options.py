"""What a host chooses for a table."""

from pydantic import Field

from games.engine.phrases import _
from games.engine.values import Value


class Options(Value):
    sealed: bool = Field(
        default=False,
        strict=True,
        title=_("Sealed guesses").text,
        description=_(
            "Questions and guesses stay secret until the turn closes, and guesses are judged "
            "together, so nobody gains by being the first to look."
        ).text,
    )
