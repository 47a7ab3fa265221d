"""What the OpenAPI document says beyond the routes' own types."""

import json
from collections.abc import Callable
from typing import Any, TypeVar

from ninja import Router

from games.engine.ruleset import AnyRuleset
from games.engine.values import Json
from games.tables import plugins
from league.api.schemas import Table

View = TypeVar("View", bound=Callable[..., Any])

INTRODUCTION = (
    "Open tables, play and read the standings. Visitors can read what is public; for the rest, "
    "send a token as `Authorization: Bearer TOKEN`, or sign in to the site in this browser. "
    "An error has a `detail` to show the player, and a `code` that never changes. Times are in UTC."
)
MEANINGS = {
    401: "Not signed in, or the token is wrong or revoked.",
    403: "Not allowed, not seated, or sent by a browser without its CSRF token.",
    404: "Unknown, or private.",
    409: "Too late, stale, full or already done.",
    413: "The request is too large.",
    422: "Illegal or malformed.",
    429: "Too fast. `Retry-After` says how many seconds to wait.",
    503: "The site is down for a moment. `Retry-After` says how many seconds to wait.",
}
ON_EVERY_ROUTE = (401, 413, 422, 429, 503)
SCHEMAS = "#/components/schemas/"
ERROR = {
    "type": "object",
    "properties": {"detail": {"type": "string"}, "code": {"type": "string"}},
    "required": ["detail", "code"],
}


def document_errors(*statuses: int) -> Json:
    """A route's `openapi_extra`, for the errors that not every route has."""
    content = {"application/json": {"schema": {"$ref": f"{SCHEMAS}Error"}}}
    return {"responses": {n: {"description": MEANINGS[n], "content": content} for n in statuses}}


def route_action(router: Router, action: str, summary: str) -> Callable[[View], View]:
    """A route that acts on a table, and answers with it."""
    errors = document_errors(403, 404, 409)
    path = f"/tables/{{table_id}}/{action}"
    return router.post(path, response=Table, summary=summary, openapi_extra=errors)


def complete_document(document: Json) -> None:
    for path in document["paths"].values():
        for method, route in path.items():
            responses = route["responses"] | document_errors(*ON_EVERY_ROUTE)["responses"]
            route["responses"] = dict(sorted(responses.items()))
            if method == "get":
                route["security"].append({})  # OpenAPI's way to say that a visitor may.

    schemas, games = document["components"]["schemas"], plugins.list_playable()
    schemas["Error"] = ERROR
    for ruleset in games.values():
        schemas |= _describe_moves(ruleset)
    if games:
        moves = [{"$ref": f"{SCHEMAS}{slug}.Move"} for slug in games]
        schemas["Play"]["properties"]["move"] = {"anyOf": moves}
        schemas["Terms"]["properties"]["game"]["enum"] = [*games]


def _describe_moves(ruleset: AnyRuleset) -> Json:
    """Under the game's slug, since two plugins may use one name."""
    text = json.dumps(ruleset.move_schema()).replace("#/$defs/", f"{SCHEMAS}{ruleset.slug}.")
    move = json.loads(text)
    parts = move.pop("$defs", {}) | {"Move": move | {"title": ruleset.slug}}
    return {f"{ruleset.slug}.{name}": part for name, part in parts.items()}
