from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from league.transfer.importing import commands, imports, results


class Command(BaseCommand):
    help = "Imports past results from CSV or xlsx, with a row for each result or a column a night."

    def add_arguments(self, parser: ArgumentParser) -> None:
        commands.add_file_arguments(parser, results.COLUMNS)
        parser.add_argument(
            "--pay-again", action="store_true", help="pay the rows that look paid already, too"
        )
        order, mark = parser.add_mutually_exclusive_group(), parser.add_mutually_exclusive_group()
        for group, flag, choice, value, meaning in [
            (order, "--day-first", "day_first", True, "03/04/2024 is 3 April"),
            (order, "--month-first", "day_first", False, "03/04/2024 is 4 March"),
            (mark, "--decimal-point", "decimal_mark", ".", "1,000 is a thousand, and 1.000 one"),
            (mark, "--decimal-comma", "decimal_mark", ",", "1.000 is a thousand, and 1,000 one"),
        ]:
            group.add_argument(flag, action="store_const", dest=choice, const=value, help=meaning)

    def handle(self, *, file: Path, dry_run: bool, pay_again: bool, **options: Any) -> str:
        with commands.open_source(file, results.COLUMNS, options) as source:
            found, notes = results.read_results(source)
            if dry_run:
                plan = imports.plan_import(found, pay_again)
                # Apart from the totals, which a program may be reading.
                self.stderr.write("\n".join([*notes, *_notes_on(plan)]), style_func=str)
                return "\n".join(f"{each.player.username}\t{each.chips}" for each in plan.totals())
            plan, batch = commands.work_through(
                lambda: imports.pay_import(None, found, source.name, pay_again)
            )
        if batch is None:
            done = "Every result in the file was paid before. Nothing has changed."
        else:
            done = (
                f"This is import {batch.pk}. `bluffhouse reverse_import {batch.pk}` takes it back."
            )
        return "\n".join([*notes, *_notes_on(plan), done])


def _notes_on(plan: imports.Plan) -> list[str]:
    is_left_out = plan.found.lookalikes and not plan.pays_again
    advice = ["If the rows that look paid are other results, add --pay-again."]
    return [*plan.notes(), *(advice if is_left_out else [])]
