"""Reading a page and sending its forms, as a browser without scripts does."""

from contextlib import contextmanager
from dataclasses import dataclass, field
from html.parser import HTMLParser

from django.test import Client

from games.tables.models import Input, LogEntry, Occupancy, Snapshot, Table
from games.talk.models import Post, PublishedDiary

SCRIPT = {"HX-Request": "true"}
VOID = {"br", "hr", "img", "input", "link", "meta"}


@dataclass
class Element:
    tag: str
    attributes: dict
    children: list = field(default_factory=list)

    def __getitem__(self, name):
        return self.attributes[name]

    def all(self, tag=None, **wanted):
        found = []
        for child in self.children:
            if isinstance(child, Element):
                if tag in (None, child.tag) and wanted.items() <= child.attributes.items():
                    found.append(child)
                found += child.all(tag, **wanted)
        return found

    def one(self, tag=None, **wanted):
        [only] = self.all(tag, **wanted)
        return only

    @property
    def raw(self):
        return "".join(child if isinstance(child, str) else child.raw for child in self.children)

    @property
    def text(self):
        return " ".join(self.raw.split())

    @property
    def fields(self):
        """What a form would send as it stands. A name with several values has a list."""
        sent = {each["name"]: each.raw.removeprefix("\n") for each in self.all("textarea")}
        for menu in self.all("select"):
            options = menu.all("option")
            chosen = [each for each in options if "selected" in each.attributes] or options[:1]
            if chosen:
                sent[menu["name"]] = chosen[0]["value"]
        for each in self.all("input"):
            kind, value = each.attributes.get("type"), each.attributes.get("value", "")
            if kind == "checkbox" and "checked" in each.attributes:
                sent.setdefault(each["name"], []).append(value or "on")
            elif kind == "hidden" and each["name"] in sent:
                earlier = sent[each["name"]]
                sent[each["name"]] = [*(earlier if isinstance(earlier, list) else [earlier]), value]
            elif kind not in ("radio", "checkbox") or "checked" in each.attributes:
                sent[each.attributes.get("name")] = value
        return sent


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Element("", {})]

    def handle_starttag(self, tag, attrs):
        element = Element(tag, dict(attrs))
        self.open[-1].children.append(element)
        if tag not in VOID:
            self.open.append(element)

    def handle_endtag(self, tag):
        if tag not in VOID:
            assert self.open.pop().tag == tag, f"</{tag}> closes another element."

    def handle_data(self, data):
        self.open[-1].children.append(data)


def page(response, status=200):
    assert response.status_code == status, response.text[-2000:]
    reader = _Reader()
    reader.feed(response.text)
    reader.close()
    return reader.open[0]


def browser(user=None, **options):
    client = Client(**options)
    if user:
        client.force_login(user)
    return client


def send(client, form, changes=None, action=None, **more):
    """Sends a form that is on a page, with some of its fields changed."""
    return client.post(action or form["action"], form.fields | (changes or {}), **more)


def form_at(table, seat, form_id):
    """A seat's browser, and one of the forms that it finds at the table."""
    client = browser(table.players[seat])
    return client, page(client.get(table.url)).one("form", id=form_id)


def refusal(response, status):
    return page(response, status).one(id="refusal").text


def poll_address(client, table):
    return page(client.get(table.url)).one(id="live")["data-poll"]


def tables_linked(element):
    """Their ids, in order."""
    parts = (link["href"].split("/") for link in element.all("a"))
    return [each[2] for each in parts if len(each) == 4 and each[1] == "tables"]


@contextmanager
def nothing_changes():
    """But for the note of a visit, which any page of a table makes."""

    def stored():
        models = (Table, Snapshot, Input, LogEntry, Post, PublishedDiary)
        rows = [[*model.objects.order_by("pk").values()] for model in models]
        occupancies = Occupancy.objects.order_by("pk")
        return rows, [*occupancies.values("user", "seat", "todo", "ready", "notes", "revision")]

    before = stored()
    yield
    assert stored() == before
