from django import template

from games.tables.models import Table
from league.competitions.models import Cup
from league.competitions.tables import find_deal

register = template.Library()


@register.simple_tag
def cup_of(table: Table) -> Cup | None:
    deal = find_deal(table)
    return deal.heat.round.cup if deal else None
