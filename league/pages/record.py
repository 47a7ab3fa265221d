"""A finished game's record, as a file for `bluffhouse verify`."""

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from games.tables import access
from games.tables.record import record_of


@require_safe
def download(request: HttpRequest, table_id: str) -> HttpResponse:
    record = record_of(access.look(request.user, table_id))
    name = f"bluffhouse-{record.id}.json"
    return HttpResponse(
        record.model_dump_json(indent=1),
        content_type="application/json",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
