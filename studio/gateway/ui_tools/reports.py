"""The results of the `_ui_*` tools that make or try a view, written for a model to act on and pass on to the user."""

from collections.abc import Iterable, Sequence

from django.conf import settings

from genui.briefing.findings import findings_of, located, pictures_of
from genui.checks import Report, Status, Subject
from genui.checks.places import root_of
from genui.checks.wording import quoted
from genui.definitions import is_app
from studio.gateway.caller import Caller
from studio.gateway.snapshot import Snapshot
from studio.gateway.ui_tools.reach import Reach
from studio.models import CheckReport, Endpoint, Job, Tool, Version
from studio.queries.acceptance import waiting_servers_in
from studio.queries.endpoints import entries_of, find_endpoint, is_served, live_version
from studio.queries.jobs import generations_of
from studio.queries.tools import tools_of
from studio.queries.versions import needs_approval, why_turned_down
from studio.upstream.listing import Json

LIVE, AWAITING_REVIEW, RUNNING, FAILED, PASSED = "live", "awaiting_review", "running", "failed", "passed"
NO_MODEL = (
    "No model is set for this team, so write the view yourself: read _ui_catalog, get the present spec and its data "
    "from _ui_inspect (or _ui_sample, if there is no sample), try your spec with _ui_preview, and save it with "
    "_ui_submit."
)
DETAILS_WITHHELD = (
    "The details may quote a sample that you do not get whole through this endpoint. _ui_preview tries the spec on "
    "your samples, and a person can try it on all of them in the studio."
)


def failure(cause: str) -> Json:
    return {"status": FAILED, "message": cause}


def of_faults(faults: Iterable[str]) -> Json:
    return failure("The spec has faults, and nothing was stored.") | {"faults": located(faults)}


def of_preview(subject: Subject, report: Report) -> tuple[Json, dict[str, bytes]]:
    """The answer, and its pictures by name."""
    pictures = pictures_of(report)
    findings = findings_of(report)
    if report.failed:
        answer = of_faults(report.faults)
    else:
        outcome = "The checks pass." if pictures else "The static checks pass, but there are no pictures."
        answer = {"status": PASSED, "message": f"{outcome} Nothing was stored: _ui_submit saves the spec."}
        if unsampled := _unsampled(subject):
            advice = f"There is no sample of {', '.join(unsampled)}. Take one with _ui_sample to see that part."
            said = tuple(map(quoted, unsampled))  # The checks say the same to a person, who has other means.
            others = (reason for reason in findings.get("notChecked", ()) if not reason.startswith(said))
            findings["notChecked"] = [*others, advice]
    return answer | findings | ({"pictures": list(pictures)} if pictures else {}), pictures


def of_unfinished_preview(static: Report) -> Json:
    message = (
        "The static checks pass, but the server is busy and has not finished trying the view in a browser. The spec "
        "is not the cause. Call _ui_preview again with the same arguments to collect the outcome and the pictures."
    )
    return {"status": RUNNING, "message": message} | ({"remarks": located(static.remarks)} if static.remarks else {})


def _unsampled(subject: Subject) -> list[str]:
    queried = (place.get("tool") for place in root_of(subject.spec).walk() if place.type == "query")
    own = [] if subject.samples or is_app(subject.definition) else [subject.definition["name"]]
    return list(dict.fromkeys([*own, *(name for name in queried if not subject.tool_samples.get(name))]))


def of_generation(reach: Reach, job_id: int) -> Json:
    tool = Tool.objects.get(jobs=job_id)
    job = generations_of(tool).get(pk=job_id)
    if job.is_open:
        message = "The model is still at work, and the present view serves meanwhile. _ui_inspect tells how it went."
        return {"status": RUNNING, "message": message, "url": url_of(tool)}
    if job.status != Job.Status.DONE:
        cause = reach.censored(job.error) or "Someone cancelled the request."
        return failure(f"{cause} The view is unchanged.") | {"url": url_of(job.version or tool)}
    return of_version(reach, tool, job.version)


def of_version(reach: Reach, tool: Tool, version: Version | None) -> Json:
    """How far a version has come on this endpoint. None is the standard view."""
    endpoint = reach.endpoint
    # A job may have ended since the rows were read. The version comes first, since the job's end moves the tool to it.
    version = version and tool.versions.select_related("report", "standing").get(pk=version.pk)
    tool = tools_of(endpoint.team).get(pk=tool.pk)
    made = {"version": number_of(version), "url": url_of(version or tool)}
    subject = f"Version {version.number}" if version else "The standard view"
    pinned = Version.objects.filter(pins__endpoint=endpoint, pins__tool=tool).first()
    if live_version(endpoint, tool, pinned) == version:
        if tool.is_app and version and version.parent_id is None:
            message = f"{subject} is live, and the app is a tool of this endpoint."
        else:
            message = (
                f"{subject} is live.{_origin_of(version)} A chat that holds the earlier view may need to reconnect."
            )
        return {"status": LIVE, "message": message} | made
    if version and version.report.outcome == CheckReport.Outcome.PENDING:
        message = f"{subject} is being checked, and the present view serves meanwhile. _ui_inspect tells how it went."
        return {"status": RUNNING, "message": message} | made
    if version and (verdict := why_turned_down(version, endpoint.team)):
        return failure(verdict) | made | _reasons_against(reach, version)
    if pinned:
        reason = f"This endpoint is pinned to version {pinned.number}"
    elif endpoint.policy == Endpoint.Policy.APPROVED:
        reason = "This endpoint serves approved versions only"
    elif version and needs_approval(version):
        reason = "It holds custom code"
    else:
        reason = "Someone has chosen another version meanwhile"
    message = f"{subject} is ready.{_origin_of(version)} {reason}, so a person must decide on it at the URL."
    return {"status": AWAITING_REVIEW, "message": message} | made


def _origin_of(version: Version | None) -> str:
    """Explains a version that the agent did not ask for, and may never have seen."""
    if not (version and version.parent and version.parent.source == Version.Source.DESIGNER):
        return ""
    return f" It follows version {version.parent.number}, which the studio designed from the tool's samples or schema."


def _reasons_against(reach: Reach, version: Version) -> Json:
    if reach.gets_all_samples(version.tool, version.spec):
        faults = [reach.censored(fault) for fault in version.report.faults]
    else:
        # A check's name may end in that of a tool, which the endpoint may hide.
        failed = (each["name"].partition(":")[0] for each in version.report.checks if each["status"] == Status.FAILED)
        faults = [f'The check "{name}" failed. {DETAILS_WITHHELD}' for name in dict.fromkeys(failed)]
    reasons = {
        "faults": located(faults),
        "comments": list(version.reviews.exclude(comment="").order_by("pk").values_list("comment", flat=True)),
    }
    return {kind: found for kind, found in reasons.items() if found}


def of_refresh(before: Snapshot, caller: Caller, job_ids: Sequence[int]) -> Json:
    jobs = list(Job.objects.filter(pk__in=job_ids).select_related("server"))
    then = {name: each.entry.accepted_definition for name, each in before.tools.items() if caller.may_call(each.tool)}
    endpoint = find_endpoint(before.endpoint.address) or before.endpoint  # It may have begun to hold changes back.
    listed = (entry for entry in entries_of(endpoint) if is_served(entry) and caller.may_call(entry.tool))
    now = {entry.name: entry.accepted_definition for entry in listed}
    changes = {
        "added": [name for name in now if name not in then],
        "changed": [name for name in now if name in then and now[name] != then[name]],
        "removed": [name for name in then if name not in now],
    }
    servers = waiting_servers_in(before.endpoint.team).filter(pk__in=[job.server_id for job in jobs])
    if servers:
        changes["awaitingReview"] = [settings.PUBLIC_URL + server.changes_url for server in servers]
    if errors := [f"{job.server}: {job.error}" for job in jobs if job.error]:
        return failure(" ".join(errors)) | changes
    return {"status": RUNNING if any(job.is_open for job in jobs) else "done"} | changes


def number_of(version: Version | None) -> int | None:
    return version.number if version else None


def url_of(subject: Tool | Version) -> str:
    return f"{settings.PUBLIC_URL}{subject.get_absolute_url()}"
