import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx2
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from genui import evaluation
from genui.author import PromptError, Prompts
from genui.checks import Limits, find_browser
from genui.llm.model import Model
from studio.actions.errors import RefusedError
from studio.actions.llm import open_model
from studio.models import Team
from studio.queries.llm import environment_model


class Command(BaseCommand):
    help = "Measures how well a model follows instructions, on cases with machine-checked outcomes."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--set",
            dest="set_name",
            default=evaluation.DEFAULT_SET,
            metavar="SET",
            help=f"{', '.join(evaluation.SETS)} or the path of a TOML file (default: %(default)s)",
        )
        parser.add_argument(
            "--only",
            action="append",
            default=[],
            metavar="TEXT",
            help="run the cases of this kind, or with this text in their id; may be repeated",
        )
        parser.add_argument("--team", metavar="SLUG", help="use this team's model and budget, not the environment's")
        parser.add_argument("--no-browser", action="store_true", help="run the static checks only")
        parser.add_argument("--report", type=Path, metavar="FILE", help="write JSON, with every spec and reply")

    def handle(
        self, *, set_name: str, only: list[str], team: str | None, no_browser: bool, report: Path | None, **_: Any
    ) -> None:
        try:
            cases = _select(evaluation.load_set(set_name), only)
            prompts = Prompts(settings.PROMPTS_DIR)
            browser = None if no_browser else find_browser(settings.BROWSER)
            limits = Limits(runs_code_unsandboxed=settings.UNSANDBOXED_CODE)
            with open_model(_team_named(team)) if team else _open_environment_model() as model:
                run = {"set": set_name, "model": model.name, "prompts": prompts.version, "browser": browser}
                checks = f"in {browser}" if browser else "without a browser, so only static faults are found"
                self.stdout.write(f"Cases of {set_name}: {len(cases)}. Model: {model.name}. Checking {checks}.")
                outcomes: list[evaluation.Outcome] = []

                def save() -> None:
                    if report:
                        _write(report, run | {"complete": len(outcomes) == len(cases)} | evaluation.summarize(outcomes))

                save()  # A path that cannot be written should cost no tokens.
                for number, case in enumerate(cases, 1):
                    outcomes.append(evaluation.run_case(case, model, prompts, browser, limits))
                    save()
                    self.stdout.write(f"{number:>3} {evaluation.describe_outcome(outcomes[-1])}")
                    self.stdout.flush()
        except evaluation.ModelUnavailableError as error:
            raise CommandError(f"Stopped without a score, since the model does not answer. {error}") from None
        except (evaluation.SetError, PromptError, RefusedError) as error:
            raise CommandError(str(error)) from None
        self.stdout.write(f"\n{evaluation.describe_totals(outcomes)}")


def _select(cases: list[evaluation.Case], only: list[str]) -> list[evaluation.Case]:
    def is_named(case: evaluation.Case, text: str) -> bool:
        return text == case.request.kind or text in case.id

    for text in only:
        if not any(is_named(case, text) for case in cases):
            kinds = ", ".join(sorted({case.request.kind for case in cases}))
            raise CommandError(f"No case has {text!r} as its kind or in its id. The kinds are: {kinds}.")
    return [case for case in cases if not only or any(is_named(case, text) for text in only)]


def _team_named(slug: str) -> Team:
    try:
        return Team.objects.get(slug=slug)
    except Team.DoesNotExist:
        raise CommandError(f"There is no team {slug!r}.") from None
    except DatabaseError as error:
        raise CommandError(f"Cannot read the teams: {error}. Has the studio run with these settings?") from None


@contextmanager
def _open_environment_model() -> Iterator[Model]:
    config = environment_model()
    if config is None:
        raise CommandError("No model is set. Set GENUI_LLM_MODEL, or name a team that has one with --team.")
    # Only an operator can set this address, so it needs no guard.
    with httpx2.Client() as http_client:
        yield Model(config, http_client)


def _write(path: Path, report: dict[str, Any]) -> None:
    try:
        path.write_text(json.dumps(report, indent=2) + "\n")
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
