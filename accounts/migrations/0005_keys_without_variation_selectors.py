import unicodedata

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

# The marks that keys used to keep.
SELECTORS = dict.fromkeys([0x180B, 0x180C, 0x180D, 0x180F, *range(0xE0100, 0xE01F0)])


def shorten_keys(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A member whose new key is another's keeps the old one, and is found by their exact name."""
    users = apps.get_model("accounts", "User")._base_manager
    for pk, old in users.order_by("pk").values_list("pk", "name_key"):
        new = " ".join(unicodedata.normalize("NFKC", old.translate(SELECTORS)).split())
        if new and new != old and not users.filter(name_key=new).exists():
            users.filter(pk=pk).update(name_key=new)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_link_version")]
    operations = [migrations.RunPython(shorten_keys, migrations.RunPython.noop)]
