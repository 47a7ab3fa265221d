"""A page's forms and regions. Patterns find them, since a parser would cost more than the site."""

import html
import re
from dataclasses import dataclass
from typing import Self

from bench.terms import Fault

Attributes = dict[str, str]

ATTRIBUTE = re.compile(r'([\w-]+)(?:="([^"]*)")?')
CONTROL = re.compile(r"<(input|button) ([^>]*)>")


def read_attributes(text: str) -> Attributes:
    return {name: html.unescape(value) for name, value in ATTRIBUTE.findall(text)}


def replace_element(page: str, id: str, element: str) -> str:
    if (found := page.find(f' id="{id}"')) >= 0:
        start, depth = page.rindex("<", 0, found), 0
        name = page[start + 1 : found + 1].split()[0]
        for tag in re.compile(rf"<{name}[ >]|(</{name}>)").finditer(page, start):
            depth += -1 if tag[1] else 1
            if not depth or name == "input":
                return page[:start] + element + page[page.index(">", tag.start()) + 1 :]
    raise Fault(f"An update names #{id}, which the page lacks.")


@dataclass
class Form:
    attributes: Attributes
    controls: list[Attributes]
    fields: dict[str, str]
    """What a browser would send, before a button adds its own."""

    @classmethod
    def find(cls, page: str, id_pattern: str) -> Self | None:
        found = re.search(rf'<form (id="({id_pattern})"[^>]*)>', page)
        if not found:
            return None
        inside = page[found.end() : page.index("</form>", found.end())]
        outside = re.findall(rf'<(input) ([^>]* form="{found[2]}"[^>]*)>', page)
        controls = [
            {"tag": tag} | read_attributes(text) for tag, text in CONTROL.findall(inside) + outside
        ]
        controls = [each for each in controls if "name" in each and "disabled" not in each]
        sent = (each for each in controls if each.get("type") == "hidden" or "checked" in each)
        fields = {each["name"]: each.get("value", "on") for each in sent}
        return cls(read_attributes(found[1]), controls, fields)

    def list_choices(self, name: str) -> list[str]:
        return [each["value"] for each in self.controls if each["name"] == name]
