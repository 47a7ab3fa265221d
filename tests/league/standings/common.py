import re
from datetime import UTC, date, datetime
from html import unescape

from django.utils import timezone
from django.utils.html import strip_tags

from games.tables.models import Table
from league.standings import ledger, seasons
from league.standings.models import LedgerRow
from league.standings.scope import Scope
from tests.dealing import LIARS_CLUE, deal

MARCH = date(2030, 3, 1), date(2030, 3, 31)
APRIL = date(2030, 4, 1), date(2030, 4, 30)


def noon(month, day):
    return datetime(2030, month, day, 12, tzinfo=UTC)


def march(**terms):
    """The season in which the tests' clock starts."""
    return seasons.create_season(None, "March", *MARCH, **terms)


def as_dealers(table):
    Table.objects.filter(pk=table.id).update(by_dealer=True)
    return table


def night_won_by(winner, players, **terms):
    table = as_dealers(deal(players, LIARS_CLUE, **terms))
    table.guess(table.players.index(winner))
    return table


def imported(player, chips, played_at=None, **fields):
    now = timezone.now()
    row = LedgerRow(
        player=player, kind="import", at=now, played_at=played_at or now, chips=chips, **fields
    )
    ledger.write_rows([row])
    return row


def take_back(**which):
    ledger.reverse_rows(LedgerRow.objects.filter(**which), "", timezone.now())


def chips(season=None, game=""):
    """Of those who have any."""
    lines = ledger.list_standings(Scope(season, game))
    return {line.username: line.chips for line in lines if line.chips}


def text_of(response):
    """A page's main part, as its words."""
    assert response.status_code == 200
    main = response.text.partition("<main")[2].partition(">")[2].partition("</main>")[0]
    return " ".join(unescape(strip_tags(re.sub(r"</(td|th|dt)>", " ", main))).split())


def links_of(response):
    return [unescape(link) for link in re.findall(r'href="([^"]*)"', response.text)]
