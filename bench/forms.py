"""The forms in a page's HTML. Patterns find them, since a parser would cost more than the site."""

import html
import re
from dataclasses import dataclass
from typing import Self

Attributes = dict[str, str]

ATTRIBUTE = re.compile(r'([\w-]+)(?:="([^"]*)")?')
CONTROL = re.compile(r"<(input|button) ([^>]*)>")


def read_attributes(text: str) -> Attributes:
    return {name: html.unescape(value) for name, value in ATTRIBUTE.findall(text)}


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
