"""The results of the `_ui_*` tools, written for a model to read and pass on to the user."""

from collections.abc import Sequence

from django.conf import settings

from studio.gateway.snapshot import Snapshot
from studio.models import Endpoint, Job, Tool, Version
from studio.queries.acceptance import waiting_servers_in
from studio.queries.endpoints import entries_of, find_endpoint, is_served, live_version
from studio.queries.jobs import generations_of
from studio.queries.tools import spec_of
from studio.queries.versions import instructions_behind, needs_approval, why_turned_down
from studio.upstream.listing import Json

LIVE, AWAITING_REVIEW, RUNNING, FAILED = "live", "awaiting_review", "running", "failed"


def failure(cause: str) -> Json:
    return {"status": FAILED, "message": cause}


def of_generation(endpoint: Endpoint, job_id: int) -> Json:
    tool = Tool.objects.get(jobs=job_id)
    job = generations_of(tool).get(pk=job_id)
    if job.is_open:
        message = "The model is still at work, and the present view serves meanwhile. _ui_inspect tells how it went."
        return {"status": RUNNING, "message": message, "url": _url(tool)}
    if job.status != Job.Status.DONE:
        cause = job.error or "Someone cancelled the request."
        return failure(f"{cause} The view is unchanged.") | {"url": _url(job.version or tool)}

    tool.refresh_from_db()  # The job may have ended since the tool was read.
    made = {"version": _number(job.version), "url": _url(job.version or tool)}
    subject = f"Version {job.version.number}" if job.version else "The standard view"
    pinned = Version.objects.filter(pins__endpoint=endpoint, pins__tool=tool).first()
    if live_version(endpoint, tool, pinned) == job.version:
        message = f"{subject} is live. A chat that holds the earlier view may need to reconnect."
        return {"status": LIVE, "message": message} | made
    if job.version and (verdict := why_turned_down(job.version, endpoint.team)):
        return failure(verdict) | made
    if pinned:
        reason = f"This endpoint is pinned to version {pinned.number}"
    elif endpoint.policy == Endpoint.Policy.APPROVED:
        reason = "This endpoint serves approved versions only"
    elif job.version and needs_approval(job.version):
        reason = "It holds custom code"
    else:
        reason = "Someone has chosen another version meanwhile"
    message = f"{subject} is ready. {reason}, so a person must decide on it at the URL."
    return {"status": AWAITING_REVIEW, "message": message} | made


def of_all_tools(snapshot: Snapshot) -> Json:
    endpoint = snapshot.endpoint
    generations = endpoint.team.jobs.filter(kind=Job.Kind.GENERATE, status__in=Job.OPEN)
    busy = set(generations.values_list("tool_id", flat=True))
    tools = [
        _summary(snapshot, entry.name, entry.tool) | {"isGenerating": entry.tool_id in busy}
        for entry in entries_of(endpoint)
        if entry.is_listed and entry.name in snapshot.tools
    ]
    return {"tools": tools}


def of_tool(snapshot: Snapshot, name: str, tool: Tool) -> Json:
    live, job = live_version(snapshot.endpoint, tool, snapshot.tools[name].entry.pinned), generations_of(tool).last()
    return _summary(snapshot, name, tool) | {
        "spec": spec_of(live),
        "refinements": instructions_behind(tool.latest),
        "checks": {check["name"]: check["status"] for check in live.report.checks} if live else {},
        "lastRequest": job and {"feedback": job.payload["instruction"]} | of_generation(snapshot.endpoint, job.pk),
        "url": _url(tool),
    }


def of_refresh(before: Snapshot, job_ids: Sequence[int]) -> Json:
    jobs = list(Job.objects.filter(pk__in=job_ids).select_related("server"))
    then = {name: served.entry.accepted_definition for name, served in before.tools.items()}
    endpoint = find_endpoint(before.endpoint.address) or before.endpoint  # It may have begun to hold changes back.
    now = {entry.name: entry.accepted_definition for entry in entries_of(endpoint) if is_served(entry)}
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


def _summary(snapshot: Snapshot, name: str, tool: Tool) -> Json:
    live = live_version(snapshot.endpoint, tool, snapshot.tools[name].entry.pinned)
    ours = live.source if live else "standard"
    return {
        "toolName": name,
        "view": ours if snapshot.tools[name].has_our_view else "upstream",
        "liveVersion": _number(live),
        "latestVersion": _number(tool.latest),
    }


def _number(version: Version | None) -> int | None:
    return version.number if version else None


def _url(subject: Tool | Version) -> str:
    return f"{settings.PUBLIC_URL}{subject.get_absolute_url()}"
