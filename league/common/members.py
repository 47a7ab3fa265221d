"""Finding a member by a name that someone typed."""

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import MAX_NAME_LENGTH
from games.exceptions import Illegal


def get_member(name: str) -> User:
    could_be_name = "\0" not in name and len(name) <= 4 * MAX_NAME_LENGTH
    if could_be_name and (member := User.objects.holding(name).first()):
        return member
    raise Illegal(_("No member has that name. Check its spelling."), "unknown_member")
