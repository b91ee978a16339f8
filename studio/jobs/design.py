import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError

from genui.checks import Report, check_view
from genui.definitions import with_read_only_hint
from genui.offers import may_be_opened_by
from studio.actions.versions import store_designs, wanted_designs
from studio.jobs.check import check_fully
from studio.models import Job, Tool
from studio.queries.authoring import TeamContext
from studio.queries.tools import samples_of
from studio.upstream.listing import Json

logger = logging.getLogger(__name__)

NO_SAMPLE = "A designed view is tried in a browser once its tool has a sample."


def design_views(job: Job) -> None:
    team_context, specs, designs = TeamContext(job.server.team), {}, {}
    undesigned = []
    for tool in _tools_to_design(job):
        with _logging_failure(tool):
            if spec := team_context.design(tool):
                specs[tool] = spec
            else:
                undesigned.append(tool)
    for tool in wanted_designs(specs):
        with _logging_failure(tool):
            designs[tool] = specs[tool], _check(team_context, tool, specs[tool])
    store_designs(job, designs, undesigned)


def _tools_to_design(job: Job) -> list[Tool]:
    """The job's tools, and the lists whose rows a new sample of one of those may show how to open."""
    tools = job.server.tools.select_related("server")
    named = list(tools.filter(pk__in=job.payload["tool_ids"]).prefetch_related("samples"))
    sampled = [with_read_only_hint(tool.definition, tool.is_read_only) for tool in named if samples_of(tool)]
    others = tools.filter(samples__is_outdated=False, is_latest_chosen=False, removed_at=None)
    lists = dict.fromkeys(others.exclude(pk__in=job.payload["tool_ids"]) if sampled else ())
    return [*named, *(tool for tool in lists if any(may_be_opened_by(tool.definition, each) for each in sampled))]


@contextmanager
def _logging_failure(tool: Tool) -> Iterator[None]:
    """Logs a failure and continues, so that one odd schema does not block the other tools' designs."""
    try:
        yield
    except OperationalError:
        raise
    except Exception:
        logger.exception("Designing a view for %r failed, so it keeps the view that it has", tool.name)


def _check(team_context: TeamContext, tool: Tool, spec: Json) -> Report:
    subject = team_context.subject(tool, spec)
    return check_fully(subject) if subject.samples else check_view(subject, None, why_no_browser=NO_SAMPLE)
