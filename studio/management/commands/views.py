from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from genui.briefing.catalog import brief_catalog, entry_in_full
from genui.spec.file_schema import file_schema
from genui.spec.text import as_text
from studio.database.errors import explaining_database_errors, require_migrated
from studio.view_files import folder
from studio.view_files.local import LocalStudio
from studio.view_files.remote import remote_studio
from studio.view_files.studios import Outcome, Studio


class Command(BaseCommand):
    help = "Keeps views as files: pulls them into a folder, checks them, and pushes them as versions."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        pull = actions.add_parser("pull", help="write a file for each view that has a version")
        pull.add_argument("target", metavar="FOLDER", type=Path)
        pull.add_argument("--all", action="store_true", help="also for the tools that have the standard view")
        pull.add_argument("--force", action="store_true", help="overwrite changes of which git has no copy")
        check = actions.add_parser("check", help="run the checks on files, and store nothing")
        check.add_argument("--pictures", metavar="FOLDER", type=Path, help="save each view's pictures here")
        push = actions.add_parser("push", help="save each changed file as a new version")
        for each in (check, push):
            each.add_argument("paths", metavar="PATH", type=Path, nargs="+", help="a view's file, or a folder of them")
        for each in (pull, check, push):
            place = each.add_mutually_exclusive_group()
            place.add_argument("--team", metavar="SLUG", help="a team of the local studio, if it has several")
            place.add_argument("--url", help="an endpoint's URL, with its token in GENUI_TOKEN")
        actions.add_parser("catalog", help="print the catalog in brief, or one component").add_argument(
            "component", nargs="?"
        )
        actions.add_parser("schema", help="print the JSON Schema of a view's file")
        actions.add_parser("skill", help="print the skill file for coding agents")

    def handle(self, *, action: str, **options: Any) -> None:
        if action in ("catalog", "schema", "skill"):
            self.stdout.write(_reference(action, options.get("component")))
            return
        try:
            with _studio(options["team"], options["url"]) as studio:
                if action == "pull":
                    outcomes = folder.pull(
                        studio, options["target"], with_standard=options["all"], force=options["force"]
                    )
                else:
                    outcomes = folder.each_file(options["paths"], studio.check if action == "check" else studio.push)
                self._report(outcomes, options.get("pictures"))
        except OSError as error:
            raise CommandError(f"{error.filename}: {error.strerror}.") from None

    def _report(self, outcomes: Iterable[tuple[Path, Outcome]], pictures: Path | None) -> None:
        failures = []
        for path, outcome in outcomes:
            saved = folder.save_pictures(path, outcome, pictures) if pictures else ()
            for line in (*folder.lines_about(path, outcome), *(f"{path}: picture: {each}" for each in saved)):
                # A line may quote an upstream, whose control characters could drive the terminal.
                self.stdout.write("".join(each if each.isprintable() else " " for each in line))
            failures.append(outcome.has_failed)
        if not failures:
            self.stdout.write("No view has a version yet. With --all, you get a file for each tool.")
        elif any(failures):
            raise CommandError(f"{sum(failures)} of {len(failures)} failed.")


def _reference(action: str, component: str | None) -> str:
    if action == "schema":
        return as_text(file_schema())
    if action == "skill":
        return files("studio.view_files").joinpath("SKILL.md").read_text("utf-8")
    try:
        return entry_in_full(component) if component else brief_catalog()
    except LookupError as error:
        raise CommandError(str(error)) from None


@contextmanager
def _studio(team: str | None, url: str | None) -> Iterator[Studio]:
    if url is not None:
        if not url.startswith(("http://", "https://")):
            raise CommandError("--url takes an endpoint's URL, such as https://studio.example.com/mcp/acme/default.")
        with remote_studio(url, settings.ENDPOINT_TOKEN) as studio:
            yield studio
    else:
        with explaining_database_errors():
            require_migrated()
            yield LocalStudio(team)
