from dataclasses import replace

from django.conf import settings

from genui.checks import Limits, Report, Subject, check_view, find_browser, prune
from studio.actions import previews
from studio.actions.versions import store_check
from studio.database.state import release_connection
from studio.models import CheckReport, Job, Standing, Version
from studio.queries.authoring import TeamContext, design_of
from studio.upstream.listing import Json

NO_BROWSER = "The worker has no Chromium. Install it there, or name it in GENUI_BROWSER."


def check_version(job: Job) -> None:
    tool = job.server.tools.get(jobs=job)
    version = tool.versions.get(pk=job.payload["version_id"])
    subject = TeamContext(job.server.team).subject(tool, version.spec, stored=version.spec)
    report = check_fully(subject)
    has_broken = (
        job.payload.get("after_drift") and report.failed and version.report.outcome == CheckReport.Outcome.PASSED
    )
    is_design = version.source == Version.Source.DESIGNER
    # A design that nobody has chosen needs no repair, since the designer replaces it anyway.
    is_sent_back = version.standing.state == Standing.State.CHANGES_REQUESTED
    needs_repair = has_broken and not is_sent_back and (tool.is_latest_chosen or not is_design)
    store_check(job, version, report, _repair(subject, design_of(tool), is_design=is_design) if needs_repair else None)


def preview_spec(job: Job) -> None:
    previews.store_preview(job, check_fully(previews.subject_of(job)))


def check_fully(subject: Subject) -> Report:
    release_connection()  # The check may wait for a browser, and then take a while.
    limits = Limits(runs_code_unsandboxed=settings.UNSANDBOXED_CODE)
    return check_view(subject, find_browser(settings.BROWSER), why_no_browser=NO_BROWSER, limits=limits)


def _repair(subject: Subject, design: Json | None, *, is_design: bool) -> tuple[Json, Report] | None:
    """Returns the pruned spec or the new design, whichever passes first. No model is asked."""
    attempts = [prune(subject), design]
    for spec in filter(None, reversed(attempts) if is_design else attempts):
        if not (report := check_fully(replace(subject, spec=spec))).failed:
            return spec, report
    return None
