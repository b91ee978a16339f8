import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError

from genui.checks import Report, check_view
from studio.actions.versions import store_designs, wanted_designs
from studio.jobs.check import check_fully
from studio.models import Job, Tool
from studio.queries.authoring import TeamContext, design_of
from studio.upstream.listing import Json

logger = logging.getLogger(__name__)

NO_SAMPLE = "A designed view is tried in a browser once its tool has a sample."


def design_views(job: Job) -> None:
    team_context, specs, designs = TeamContext(job.server.team), {}, {}
    undesigned = []
    for tool in job.server.tools.filter(pk__in=job.payload["tool_ids"]).prefetch_related("samples"):
        with _logging_failure(tool):
            if spec := design_of(tool):
                specs[tool] = spec
            else:
                undesigned.append(tool)
    for tool in wanted_designs(specs):
        with _logging_failure(tool):
            designs[tool] = specs[tool], _check(team_context, tool, specs[tool])
    store_designs(job, designs, undesigned)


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
