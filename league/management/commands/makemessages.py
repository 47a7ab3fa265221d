from django.core.management.commands import makemessages


class Command(makemessages.Command):
    # Stored phrases are translated when they are read.
    xgettext_options = [*makemessages.Command.xgettext_options, "--keyword=phrase"]
