"""The forms of a player who needs time or must go, and of their substitute."""

from django.utils.translation import gettext as _

from accounts.requests import MemberRequest
from games.tables import agreed_pauses, extensions, resignation
from games.tables.refusals import Illegal
from league.pages.forms import table_form


@table_form()
def extend(request: MemberRequest, table_id: str) -> None:
    extensions.use(request.user, table_id, request.POST.get("phase", ""))


@table_form()
def pause(request: MemberRequest, table_id: str) -> None:
    agreed_pauses.agree_to_pause(request.user, table_id, _number(request, "days"))


@table_form()
def play_on(request: MemberRequest, table_id: str) -> None:
    agreed_pauses.agree_to_resume(request.user, table_id)


@table_form()
def decline(request: MemberRequest, table_id: str) -> None:
    agreed_pauses.decline(request.user, table_id)


@table_form()
def resign(request: MemberRequest, table_id: str) -> None:
    resignation.resign(request.user, table_id)


@table_form()
def stay(request: MemberRequest, table_id: str) -> None:
    resignation.stay(request.user, table_id)


@table_form()
def take_seat(request: MemberRequest, table_id: str) -> None:
    invitation = request.POST.get("invitation", "")
    resignation.take_seat(request.user, table_id, _number(request, "seat"), invitation)


def _number(request: MemberRequest, name: str) -> int:
    try:
        return int(request.POST.get(name, ""))
    except ValueError as error:
        raise Illegal(_("That form was malformed. Reload the page, and try again.")) from error
