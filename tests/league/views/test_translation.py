"""Every word on a page comes through a catalogue, and `makemessages` can find it."""

import re
import shutil
import subprocess
import sys

import pytest
from django.utils.translation import trans_real

from accounts.models import ApiToken, User
from games.tables.models import Table
from tests import CHECKOUT
from tests.browser.tour import stops
from tests.league.views.browsing import Element, page

READ_ALOUD = ("aria-label", "alt", "title", "placeholder", "data-hint", "data-offline")
# The site's name, a time zone, and the letters on a joker.
SAME_IN_ANY_LANGUAGE = {"Bluffhouse", "UTC", "JK"}


@pytest.fixture
def bracketing(monkeypatch, settings):
    """Translates each message into itself in brackets."""
    # In a language of its own, since each language's words are cached.
    settings.LANGUAGE_CODE, settings.LANGUAGES = "en-au", [("en-au", "Brackets")]

    def translate(_catalogue, message):
        is_a_format = message.endswith(("_FORMAT", "_SEPARATOR"))
        return message if is_a_format else f"⟦{message.split(chr(4))[-1]}⟧"

    catalogue = trans_real.DjangoTranslation
    monkeypatch.setattr(catalogue, "gettext", translate)
    monkeypatch.setattr(catalogue, "ngettext", lambda _, one, more, n: f"⟦{more}⟧")


def words_of(element):
    """Leaves out what members wrote, and the choice of time zones."""
    if element.tag in ("select", "code") or element.attributes.get("class") == "written":
        return ""
    inner = (words_of(each) if isinstance(each, Element) else each for each in element.children)
    return " ".join([*(element.attributes.get(name) or "" for name in READ_ALOUD), *inner])


def bare_words(element, proper_nouns=()):
    text, found = words_of(element), 1
    while found:
        text, found = re.subn("⟦[^⟦⟧]*⟧", " ", text)
    for noun in sorted(proper_nouns, key=len, reverse=True):
        text = text.replace(noun, " ")
    return {*re.findall(r"[^\W\d]{2,}", text)} - SAME_IN_ANY_LANGUAGE


@pytest.mark.slow
def test_no_page_has_a_word_that_cannot_be_translated(db, client, bracketing):
    tour = stops()
    proper_nouns = {
        *(text for row in User.objects.values_list("username", "email") for text in row),
        *(table.nickname for table in Table.objects.all()),
        *ApiToken.objects.values_list("label", flat=True),
    }
    bare = {}
    for stop in tour:
        client.logout()
        if stop.user:
            client.force_login(stop.user)
        shown = page(client.get(stop.path, follow=True), stop.status)
        bare[stop.name] = bare_words(shown, proper_nouns)
    assert {name: words for name, words in bare.items() if words} == {}


def test_a_bare_word_would_be_found():
    shown = Element("p", {"title": "Hint"}, ["⟦Round ⟦one⟧ of⟧ Ada wins"])
    assert bare_words(shown, ["Ada"]) == {"Hint", "wins"}


@pytest.mark.skipif(not shutil.which("xgettext"), reason="needs gettext")
@pytest.mark.slow
def test_makemessages_finds_the_engines_phrases_and_a_plugins_templates(tmp_path):
    shutil.copytree(CHECKOUT / "games/rulesets/double_bluff", tmp_path / "double_bluff")
    shutil.copy(CHECKOUT / "games/engine/phrases.py", tmp_path)
    (tmp_path / "locale").mkdir()
    command = [sys.executable, CHECKOUT / "manage.py", "makemessages", "--locale=de", "--no-wrap"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    catalogue = (tmp_path / "locale/de/LC_MESSAGES/django.po").read_text()
    assert 'msgid "{first} and {last}"' in catalogue
    assert 'msgid "The {card} is my {nth} highest card."' in catalogue
    assert 'msgid_plural "If you do not choose, chance picks {count} cards for you."' in catalogue
    assert 'msgid "Every call and debt"' in catalogue
