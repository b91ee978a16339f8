"""A team of the studio whose database this machine's settings name."""

import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandError
from django.db import transaction

from genui.briefing.findings import findings_of, located, pictures_of
from genui.checks import Limits, check_view, find_browser
from genui.packs import require_available
from studio.actions import transfer
from studio.actions.errors import RefusedError
from studio.database.tables import Process
from studio.models import CheckReport, Team, Version
from studio.observability import processes
from studio.queries.access import System
from studio.queries.authoring import TeamContext
from studio.queries.jobs import open_checks
from studio.queries.server_matching import ServerMatcher
from studio.queries.tools import listed_tools_of, spec_of
from studio.queries.versions import code_awaiting_approval
from studio.view_files.studios import Outcome, PushedFiles, without_new_version

COMMAND = System("command")
NO_BROWSER = "Only the static checks ran, since no Chromium was found. Install it, or name it in GENUI_BROWSER."
CHECK_SECONDS = 120
POLL_SECONDS = 0.2


class LocalStudio:
    def __init__(self, slug: str | None) -> None:
        """`slug` may be left out if there is only one team."""
        teams = list(Team.objects.all())
        chosen = [team for team in teams if slug in (None, team.slug)]
        if len(chosen) != 1:
            known = ", ".join(team.slug for team in teams) or "none"
            raise CommandError(f"Name a team with --team, or an endpoint with --url. This studio's teams are: {known}.")
        self._team = chosen[0]
        self._matcher = ServerMatcher(self._team, {})
        self._pushed = PushedFiles()

    def files(self, *, with_standard: bool) -> Iterator[str | Outcome]:
        for tool in listed_tools_of(self._team):
            version = transfer.version_to_export(tool) or code_awaiting_approval(tool)
            if version or (with_standard and not tool.is_app):
                yield transfer.spec_file(tool, version)

    def check(self, path: Path, content: bytes) -> Outcome:
        matched = self._matched(content)
        with transaction.atomic():
            tool, _ = transfer.tool_for(COMMAND, self._team, matched)
            context = TeamContext(self._team)
            require_available(matched.spec, context.packs, before=spec_of(tool.latest))
            subject = context.subject(tool, matched.spec, stored=spec_of(tool.latest))
            transaction.set_rollback(True)  # A new app was made only to be checked.
        subject = replace(  # An agent may read the findings and the pictures.
            subject,
            samples=[*map(context.redacted, subject.samples)],
            tool_samples={name: [*map(context.redacted, samples)] for name, samples in subject.tool_samples.items()},
            is_preview=True,
        )
        limits = Limits(runs_code_unsandboxed=settings.UNSANDBOXED_CODE)
        browser = find_browser(settings.BROWSER)
        report = check_view(subject, browser, why_no_browser=NO_BROWSER, limits=limits)
        return Outcome(
            "Failed." if report.failed else "Passed.", report.failed, findings_of(report), pictures_of(report)
        )

    def push(self, path: Path, content: bytes) -> Outcome:
        matched = self._matched(content)
        self._pushed.claim(("app" in matched.file or matched.slug, matched.file["tool"]), path)
        imported = transfer.import_matched(COMMAND, self._team, path.name, matched)
        if imported.version_id is None:
            return without_new_version(has_new_description=imported.has_new_description)
        version = _once_checked(imported.version_id)
        saved = f"Saved as version {version.number}"
        if version.report.outcome == CheckReport.Outcome.FAILED:
            return Outcome(f"{saved}, which failed its checks.", True, {"faults": located(version.report.faults)})
        if version.report.outcome == CheckReport.Outcome.PENDING:
            return Outcome(f"{saved}, which is not served until a worker of the studio has checked it.")
        return Outcome(f"{saved}: {settings.PUBLIC_URL}{version.get_absolute_url()}")

    def _matched(self, content: bytes) -> transfer.Matched:
        matched = transfer.match_file(self._matcher, content)
        for question in matched.questions:
            raise RefusedError(
                f'Several servers could be "{question.slug}". Write one of: {", ".join(question.choices)}.'
            )
        return matched


def _once_checked(version_id: int) -> Version:
    """The version, after its check has ended, unless no worker runs or the check takes too long."""
    version, deadline = Version.objects.get(pk=version_id), time.monotonic() + CHECK_SECONDS
    checks = open_checks(version.tool).filter(payload__version_id=version_id)
    while (
        time.monotonic() < deadline
        and checks.exists()
        and processes.running().filter(role=Process.Role.WORKER).exists()
    ):
        time.sleep(POLL_SECONDS)
    return version
