"""Requests that the model generate a view, and stores the result."""

import uuid
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from genui.author import Draft
from genui.llm.tokens import Cost
from genui.spec import spec_digest
from studio.actions import cache, drift, history, jobs
from studio.actions.audit import audit
from studio.actions.errors import RefusedError
from studio.actions.llm import require_budget
from studio.actions.plans import Plan, Planner
from studio.messaging import events
from studio.models import CheckReport, Job, Role, Server, Standing, Team, Tool, Version
from studio.queries.access import Actor, System, person, require_role
from studio.queries.authoring import Assignment, first_generation_of
from studio.queries.jobs import generations_of
from studio.queries.tools import spec_of

ON_DEMAND = System("on demand")
MAX_INSTRUCTION_LENGTH = 4000
FIRST_BACK_OFF = timedelta(minutes=5)
LONGEST_BACK_OFF = timedelta(days=1)


def request_generation(actor: Actor, tool: Tool, assignment: Assignment, *, fresh: bool = False) -> Job:
    """Returns the generation's job, which an equal request may have started. `fresh` bypasses the cache."""
    team = tool.server.team
    require_role(actor, team, Role.EDITOR)
    plan = Planner(team).plan(tool, assignment)
    if fresh or not plan.is_cached:
        require_budget(team)
    with transaction.atomic():
        job = _find_or_enqueue(actor, plan, is_automatic=False, fresh=fresh)
        own = generations_of(tool).filter(requested_by=person(actor), is_automatic=False)
        if own.filter(status__in=Job.OPEN).exclude(pk=job.pk).exists():  # Two at once would conflict.
            raise RefusedError("The model is still working on your last request. Send this one when that is done.")
        audit(actor, team, "generation.request", job, tool=tool.name)
        jobs.queue_waiting_generations(team.pk)
    return job


def request_in_bulk(actor: Actor, server: Server, tools: Sequence[Tool]) -> list[Job]:
    """Queues first generations. They run after single requests, and never replace a view that a person chose."""
    require_role(actor, server.team, Role.EDITOR)
    planner, batch = Planner(server.team), uuid.uuid4()
    plans = [planner.plan(tool, first_generation_of(tool)) for tool in tools]
    if not all(plan.is_cached for plan in plans):
        require_budget(server.team)
    with transaction.atomic():
        enqueued = [_find_or_enqueue(actor, plan, is_automatic=True) for plan in plans]
        Job.objects.filter(pk__in=[job.pk for job in enqueued]).update(batch=batch)
        audit(actor, server.team, "generation.bulk", server, tools=len(plans))
        events.pages_changed(server.team_id, events.SERVERS_TOPIC)
        jobs.queue_waiting_generations(server.team_id)
    return enqueued


def request_on_demand(tool_id: int) -> None:
    """Queues a generation when a client reads a view. Concurrent reads, in any process, queue only one."""
    due = Tool.objects.filter(pk=tool_id, generate_after__lte=timezone.now())
    tool = due.select_related("server__team").first()
    if tool is None or generations_of(tool).filter(status__in=Job.OPEN).exists():
        return
    # The back-off starts first, so that even a job that crashes its worker is not repeated at every read.
    if due.update(generate_after=timezone.now() + _back_off(tool.failed_generations)):
        plan = Planner(tool.server.team).plan(tool, first_generation_of(tool))
        if not plan.is_cached:
            require_budget(tool.server.team)
        with transaction.atomic():
            _find_or_enqueue(ON_DEMAND, plan, is_automatic=True)
            jobs.queue_waiting_generations(tool.server.team_id)


@transaction.atomic
def cancel_generation(actor: Actor, job: Job) -> None:
    require_role(actor, job.team, Role.EDITOR)
    if jobs.cancel(job):
        _postpone_on_demand(job)
        audit(actor, job.team, "generation.cancel", job)


@transaction.atomic
def cancel_bulk(actor: Actor, server: Server) -> None:
    """Cancels the server's bulk generations, except those that someone has since requested individually."""
    require_role(actor, server.team, Role.EDITOR)
    in_bulk = server.jobs.filter(status__in=Job.OPEN, is_automatic=True).exclude(batch=None)
    cancelled = sum(jobs.cancel(job) for job in in_bulk.select_related("tool"))
    audit(actor, server.team, "generation.cancel_bulk", server, jobs=cancelled)


@transaction.atomic
def fail_generation(job: Job, error: str) -> None:
    jobs.fail(job, error)
    _postpone_on_demand(job)


@dataclass(frozen=True)
class Origin:
    model: str
    prompt_version: str
    cost: Cost | None
    """None if the spec came from the cache."""


def store_generation(job: Job, plan: Plan, draft: Draft, origin: Origin) -> None:
    """Stores the result as a version. A spec that failed its checks is kept to look at, but not cached or served."""
    with transaction.atomic():
        if draft.report.failed:
            fail_generation(job, "The new view failed its checks. " + " ".join(draft.report.faults[:3]))
        else:
            jobs.finish(job)
        job.refresh_from_db()  # A person may have joined an automatic job.
        tool = history.locked(plan.tool)
        version = _version_for(job, tool, plan.assignment, draft, origin)
        Job.objects.filter(pk=job.pk).update(version=version)
        if not draft.report.failed:
            # A sample that was saved meanwhile may have given a better design than the one that the model began with.
            is_stale = job.is_automatic and first_generation_of(tool).spec != plan.assignment.spec
            if not job.is_automatic:
                history.advance_on_request(tool, version, job.payload["seen_latest_id"])
            elif not is_stale:
                history.advance_automatically(tool, version)
            if origin.cost and tool.definition == plan.tool.definition:
                cache.store(tool, plan.key, draft.spec)
            if version:
                drift.check_again_if_tools_changed(job, version)
            again = timezone.now() if is_stale else None
            Tool.objects.filter(pk=tool.pk).update(generate_after=again, failed_generations=0)
        history.announce_views(tool)


def _version_for(job: Job, tool: Tool, assignment: Assignment, draft: Draft, origin: Origin) -> Version | None:
    """Returns a new version, or an existing one with the same spec and origin. None is the standard view."""
    digest = spec_digest(draft.spec)
    if digest == spec_digest(spec_of(assignment.parent)):
        return assignment.parent
    made = {"source": Version.Source.MODEL, "parent": assignment.parent, "instruction": assignment.instruction}
    twins = tool.versions.filter(digest=digest, model=origin.model, report__outcome=CheckReport.Outcome.PASSED, **made)
    if not draft.report.failed and (twin := twins.exclude(standing__state__in=Standing.BARRED).first()):
        return twin
    return history.add_version(
        job.requested_by or System("model"),
        tool,
        draft.spec,
        draft.report,
        model=origin.model,
        prompt_version=origin.prompt_version,
        is_from_cache=origin.cost is None,
        **asdict(origin.cost or Cost()),
        **made,
    )


def _find_or_enqueue(actor: Actor, plan: Plan, *, is_automatic: bool, fresh: bool = False) -> Job:
    tool, assignment, key = plan.tool, plan.assignment, plan.key + "+fresh" * fresh
    Team.objects.select_for_update(no_key=True).get(pk=tool.server.team_id)  # Serializes equal requests.
    payload = {
        "instruction": assignment.instruction,
        "parent_id": assignment.parent.pk if assignment.parent else None,
        "spec": assignment.spec,
        "fresh": fresh,
        "seen_latest_id": tool.latest_id,
    }
    equal = tool.jobs.filter(key=key, status__in=Job.OPEN)
    if not is_automatic:
        equal.filter(is_automatic=True).update(is_automatic=False, requested_by=person(actor), payload=payload)
    return equal.first() or jobs.enqueue_generation(actor, tool, key, is_automatic=is_automatic, **payload)


def _postpone_on_demand(job: Job) -> None:
    """Delays the tool's next generation on demand."""
    tool = Tool.objects.filter(jobs=job).exclude(generate_after=None).first()
    if tool and not job.payload["instruction"]:
        tool.generate_after = timezone.now() + _back_off(tool.failed_generations)
        tool.failed_generations += 1
        tool.save(update_fields=["generate_after", "failed_generations"])


def _back_off(failures: int) -> timedelta:
    return min(FIRST_BACK_OFF * (1 << min(failures, 16)), LONGEST_BACK_OFF)
