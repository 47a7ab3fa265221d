"""A table's page that stays open, and takes updates as htmx does in a browser."""

from tests.league.views.browsing import SCRIPT, Element, browser, page

# They differ from one drawing to the next.
RANDOM = {"csrfmiddlewaretoken", "once"}


class OpenPage:
    def __init__(self, user, url):
        self.client, self.url = browser(user), url
        self.shown = self.load()

    def load(self):
        return page(self.client.get(self.url))

    @property
    def headers(self):
        return SCRIPT | {"X-Versions": self.shown.one(id="live")["data-versions"]}

    def update(self):
        """Gives the ids of the regions that came."""
        return self.take(self.client.get(self.url, headers=self.headers))

    def tap(self, form_id, changes):
        form = self.shown.one("form", id=form_id)
        return self.take(
            self.client.post(form["action"], form.fields | changes, headers=self.headers)
        )

    def take(self, response):
        came = set()
        for partial in page(response).all("hx-partial"):
            # A region within another may not be on the page.
            if not (found := self.shown.all(id=partial["hx-target"].removeprefix("#"))):
                continue
            [target] = found
            came.add(target["id"])
            if partial["hx-swap"] == "afterbegin":
                target.children[:0] = partial.children
            else:
                [root] = partial.children
                assert (root.tag, root["id"]) == (target.tag, target["id"])
                target.attributes, target.children = root.attributes, root.children
        return came - {"live"}


def outline(element):
    """A line for each tag and each text, to compare two pages by."""
    attributes = dict(element.attributes)
    if attributes.get("name") in RANDOM:
        del attributes["value"]
    lines = [f"<{element.tag} {attributes}>"]
    for child in element.children:
        if isinstance(child, Element):
            lines += outline(child)
        elif child.strip():
            lines.append(" ".join(child.split()))
    return lines
