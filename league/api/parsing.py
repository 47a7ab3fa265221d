"""Reading a request's body, so that nothing gets in that a database or a plugin would choke on."""

import re

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja.parser import Parser
from pydantic import BaseModel, ConfigDict
from pydantic_core import from_json

from games.engine.malformed import MAX_NESTING, is_too_deep
from games.engine.values import Json
from games.tables.refusals import Illegal

# JSON's only spelling of NUL, where its backslash is not itself escaped.
NUL = re.compile(rb"(?<!\\)(?:\\\\)*\\u0000")


class Body(BaseModel):
    """No field is guessed at: a misspelt `private` must not open a public table."""

    model_config = ConfigDict(strict=True, extra="forbid")


class StrictParser(Parser):
    def parse_body(self, request: HttpRequest) -> Json:
        try:
            # Unlike Python's parser, it refuses lone surrogates and does not recurse without end.
            data = from_json(request.body, allow_inf_nan=False)
        except ValueError as error:
            raise Illegal(_("The body must be JSON in UTF-8: %s.") % error) from error
        if not isinstance(data, dict):
            raise Illegal(_("The body must be a JSON object."))
        if is_too_deep(data):
            raise Illegal(_("The body may be nested at most %d deep.") % MAX_NESTING)
        if NUL.search(request.body):
            raise Illegal(_("Text may not hold the NUL character."))
        return data
