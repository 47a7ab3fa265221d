"""The API's routes, put together."""

from typing import Any

from django.http import HttpRequest
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI, Swagger
from ninja.openapi.schema import OpenAPISchema
from ninja.operation import Operation
from ninja.renderers import JSONRenderer
from pydantic_core import to_json

from accounts.middleware import sessionless
from league.api import (
    absence,
    callers,
    errors,
    games,
    hosting,
    lobby,
    playing,
    reference,
    seats,
    standings,
    tables,
    talk,
)
from league.api.schemas import StrictParser


class Renderer(JSONRenderer):
    def render(self, request: HttpRequest, data: Any, *, response_status: int) -> bytes:
        # Django's own encoder would cut a deadline to the millisecond.
        return to_json(data)


class Reference(Swagger):
    template = "api/docs.html"


class Api(NinjaAPI):
    @property
    def urls(self) -> Any:
        urls: Any = super().urls
        for route in urls[0]:
            # No middleware need look at the caller: times are in UTC, and `callers` checks CSRF.
            route.callback = sessionless(csrf_exempt(errors.explain_methods(route.callback)))
        return urls

    def set_default_exception_handlers(self) -> None:
        """Any other error rises to the site's own middleware and handlers."""
        for kind, handler in errors.HANDLERS.items():
            self.add_exception_handler(kind, handler)

    def get_openapi_operation_id(self, operation: Operation) -> str:
        return operation.view_func.__name__

    def get_openapi_schema(self, **where: Any) -> OpenAPISchema:
        schema = super().get_openapi_schema(**where)
        reference.complete_document(schema)
        return schema


api = Api(
    title="Bluffhouse API",
    version="1",
    description=reference.INTRODUCTION,
    urls_namespace="api",
    auth=[callers.Token(), callers.Session(), callers.visitor],
    parser=StrictParser(),
    renderer=Renderer(),
    docs=Reference(),
)
for part in (games, lobby, tables, seats, playing, hosting, absence, talk, standings):
    api.add_router("", part.router)
