"""Stored sentences name accounts, so they outlast a change of gambler number."""

from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from accounts.bots import get_bot_account
from games.engine.phrases import Gambler, phrase
from games.moderation import audit, tables
from games.moderation.models import DeskEntry
from games.notices import inbox, outbox
from games.notices.models import Bulletin, Notice, Webhook
from games.notices.webhook import bulletins
from games.tables.models import LogEntry
from games.tables.rendering.sentences import TextRenderer, load_sentences, refer_to
from tests.dealing import deal
from tests.games.tables.common import log
from tests.league.transfer.importing.files import renumber

COLUMNS = {LogEntry: "sentence", Notice: "sentence", Bulletin: "sentence"}
COLUMNS |= {DeskEntry: "stored_sentence"}


def all_stored():
    return {
        (model, pk): stored
        for model, column in COLUMNS.items()
        for pk, stored in model.objects.values_list("pk", column)
    }


def say(stored):
    [sentence], names = load_sentences([stored], "a test")
    return TextRenderer(others=names).say(sentence)


def test_a_renumbering_rewrites_no_sentence_and_each_stays_true(cast, dealer):
    ada, ben, cleo, dev, _eve = cast
    Webhook.objects.create(url="https://example.org/", due_at=timezone.now())
    table = deal([ada, ben, cleo])
    tables.replace_player(dealer, table.id, ada, dev)
    news = phrase("{one} beat {nobody}.", one=Gambler(number=1), nobody=Gambler(number=77))
    outbox.notify([cleo], "news", news, "/")
    bulletins.announce("news", news, "/")
    before = all_stored()

    renumber({ada: 4, dev: 1, dealer: 60, ben: 77})
    assert before.items() <= all_stored().items()
    assert log(table)[-1] == "Dealer Dot: Gave the seat of Ada to Dev."
    assert {*table.sight(None).events()[-1].sentence.gamblers()} == {60, 4, 1}
    [line] = audit.render_entries(audit.list_entries_at(table.table))
    assert line.html.index("Ada") < line.html.index("Dev")
    items = inbox.read_items(cleo, [*inbox.list_moments(cleo)])
    assert '<bdi class="name">Ada</bdi> beat <bdi class="name">#77</bdi>.' in [
        sentence for item in items for sentence in item.sentences
    ]
    assert say(Bulletin.objects.get(key="news").sentence) == "Ada beat #77."


def test_an_accounts_id_is_never_said(cast):
    assert str(phrase("{who} won.", who=refer_to(cast[0]))) == "a member won."
    assert say({"text": "{who} won.", "parts": {"who": {"account": 9999}}}) == "a member won."


@pytest.mark.parametrize("model", COLUMNS)
def test_an_upgrade_turns_every_number_into_its_account_and_touches_nothing_else(cast, model):
    renumber({cast[0]: 2, cast[1]: 1})
    table, bot = deal(cast[:3]), get_bot_account(0)
    inner = {"text": "{bot}", "parts": {"bot": {"number": bot.gambler_number}}}
    parts = {"one": {"number": 2}, "inner": inner, "number": 1, "nobody": {"number": 77}}
    old = {"text": "{one}, {inner}, {number}, {nobody}", "parts": parts}
    damaged = {"number": [1], "parts": ["number"]}
    now = timezone.now()
    fields = {"at": now} if model is not Notice else {"created_at": now, "user": cast[0]}
    rows = [
        model.objects.create(table=table.table, **fields, **more, **{COLUMNS[model]: stored})
        for stored in (old, damaged)
        for more in [{"key": str(len(stored) + len(stored["parts"]))} if model is Notice else {}]
    ]
    migration = import_module("games.notices.migrations.0007_sentences_name_accounts")

    migration.name_accounts(apps, None)
    new, untouched = (all_stored()[model, row.pk] for row in rows)
    assert (say(new), untouched) == (f"Ada, {bot.username}, 1, #77", damaged)
    migration.name_numbers(apps, None)
    assert all_stored()[model, rows[0].pk] == old
