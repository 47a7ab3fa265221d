"""The forms for table talk and the diary."""

from accounts.requests import MemberRequest
from games.talk import posting
from league.pages.forms import idempotency_key, table_form


@table_form("#talk")
def say(request: MemberRequest, table_id: str) -> None:
    form = request.POST
    posting.say(request.user, table_id, form.get("talk", ""), idempotency_key(form))


@table_form("#diary")
def confess(request: MemberRequest, table_id: str) -> None:
    form = request.POST
    posting.confess(request.user, table_id, form.get("diary", ""), idempotency_key(form))


@table_form("#diaries")
def publish_diary(request: MemberRequest, table_id: str) -> None:
    posting.publish_diary(request.user, table_id)
