"""Files to import, and the commands that do it."""

import io

from django.core.management import call_command
from django.db import transaction
from django.db.models import Sum
from openpyxl import Workbook

from accounts.models import User
from games.moderation.models import Work
from league.transfer.importing import enrolment, imports, results, roster
from league.transfer.importing.source import Source

HEADER = "player,chips,date\n"
CLEAN = HEADER + "Zoë,5,2024-03-04\nEve Lyn,2,2024-03-04\nZoë,-1,2024-03-25\n"


def source(content, **choices):
    return Source(content.encode() if isinstance(content, str) else content, **choices)


def read(content, **choices):
    found, _notes = results.read_results(source(content, **choices))
    return [(each.player.name, each.chips, str(each.day)) for each in found]


def notes(content, **choices):
    return results.read_results(source(content, **choices))[1]


def plan(content):
    return imports.plan_import(results.read_results(source(content))[0])


def pay(content, dealer=None, **how):
    return imports.pay_import(dealer, results.read_results(source(content))[0], **how)[1]


def enrol(content):
    return enrolment.enrol_roster(None, roster.read_roster(source(content))[0])


def chips():
    paid = User.objects.filter(ledger__isnull=False).annotate(chips=Sum("ledger__chips"))
    return dict(paid.values_list("username", "chips"))


def numbers():
    return dict(User.objects.values_list("username", "gambler_number"))


def xlsx(**sheets):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def run(*arguments):
    out, err = io.StringIO(), io.StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def renumber(moves):
    stored = [(member.pk, member.gambler_number, number) for member, number in moves.items()]
    with transaction.atomic():
        enrolment.renumber_members(Work(), stored)
