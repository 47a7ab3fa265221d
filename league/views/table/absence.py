"""The forms of a player who needs time or must go, and of their substitute."""

from django.utils.translation import gettext as _

from accounts.middleware import MemberRequest
from games.exceptions import Illegal
from games.tables.actions import resignation
from games.tables.timing import extensions, proposals
from league.views.table.decorators import table_form


@table_form()
def extend(request: MemberRequest, table_id: str) -> None:
    extensions.use_extension(request.user, table_id, request.POST.get("phase", ""))


@table_form()
def pause(request: MemberRequest, table_id: str) -> None:
    proposals.agree_to_pause(request.user, table_id, _read_number(request, "days"))


@table_form()
def play_on(request: MemberRequest, table_id: str) -> None:
    proposals.agree_to_resume(request.user, table_id)


@table_form()
def decline(request: MemberRequest, table_id: str) -> None:
    proposals.decline_proposal(request.user, table_id)


@table_form()
def resign(request: MemberRequest, table_id: str) -> None:
    resignation.resign_seat(request.user, table_id)


@table_form()
def stay(request: MemberRequest, table_id: str) -> None:
    resignation.withdraw_resignation(request.user, table_id)


@table_form()
def take_seat(request: MemberRequest, table_id: str) -> None:
    invitation = request.POST.get("invitation", "")
    resignation.take_seat(request.user, table_id, _read_number(request, "seat"), invitation)


def _read_number(request: MemberRequest, name: str) -> int:
    try:
        return int(request.POST.get(name, ""))
    except ValueError as error:
        raise Illegal(
            _("That form was malformed. Reload the page, and try again."), "malformed"
        ) from error
