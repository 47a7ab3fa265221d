"""The forms for table talk and the diary."""

from accounts.middleware import MemberRequest
from games.talk import posts
from league.submissions.middleware import idempotent, make_idempotency_key
from league.views.table.decorators import table_form


@idempotent
@table_form("#talk")
def say(request: MemberRequest, table_id: str) -> None:
    form = request.POST
    posts.post_talk(request.user, table_id, form.get("talk", ""), make_idempotency_key(form))


@idempotent
@table_form("#diary")
def confess(request: MemberRequest, table_id: str) -> None:
    form = request.POST
    posts.post_to_diary(request.user, table_id, form.get("diary", ""), make_idempotency_key(form))


@table_form("#diaries")
def publish_diary(request: MemberRequest, table_id: str) -> None:
    posts.publish_diary(request.user, table_id)
