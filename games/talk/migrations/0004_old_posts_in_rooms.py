"""Gives each stored post its room, its number and its HTML."""

from collections import Counter
from typing import Any

from django.db import migrations

from games.talk.markup import render_markdown


def fill_posts(apps: Any, _editor: object) -> None:
    posts = apps.get_model("talk", "Post").objects
    occupancies = apps.get_model("tables", "Occupancy").objects
    for table_id in [*posts.values_list("table", flat=True).distinct()]:
        sat = occupancies.filter(table=table_id).order_by("pk").values_list("pk", flat=True)
        rooms = {None: "table"} | {pk: f"confessional-{n}" for n, pk in enumerate(sat, start=1)}
        lengths: Counter[str] = Counter()
        here = [*posts.filter(table=table_id).order_by("pk")]
        for post in here:
            post.room = rooms[post.diary_id]
            lengths[post.room] += 1
            post.number, post.html = lengths[post.room], render_markdown(post.text)
        posts.bulk_update(here, ["room", "number", "html"], batch_size=100)


class Migration(migrations.Migration):
    dependencies = [("talk", "0003_rooms")]

    operations = [migrations.RunPython(fill_posts, migrations.RunPython.noop)]
