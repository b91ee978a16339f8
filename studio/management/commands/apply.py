from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from studio.apply.changes import apply_plan
from studio.apply.file import read_plan
from studio.launch.preparation import prepare_storage


class Command(BaseCommand):
    help = "Sets up a team's servers and endpoints from a TOML file. It does all of it or nothing."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--dry-run", action="store_true", help="say what would change, and change nothing")

    def handle(self, *, file: Path, dry_run: bool, **_: Any) -> None:
        plan = read_plan(file)
        prepare_storage()
        changes = apply_plan(plan, file.parent, dry_run=dry_run, warn=self.stderr.write)
        for change in changes:
            details = ", ".join(f"{name}: {value}" for name, value in change.details.items())
            self.stdout.write(f"{change.action} {change.subject}" + (f" ({details})" if details else ""))
        outcome = "A dry run: nothing was changed." if dry_run else "Applied."
        self.stdout.write(outcome if changes else "Nothing to change.")
