import logging

from django.db import OperationalError

from genui.checks import Report, check_view
from genui.designer import design
from studio.actions.versions import store_designs, wants_design
from studio.jobs.check import check_fully
from studio.models import Job, Tool
from studio.queries.briefs import Dossier
from studio.upstream.listing import Json

logger = logging.getLogger(__name__)

NO_SAMPLE = "A designed view is tried in a browser once its tool has a sample."


def design_views(job: Job) -> None:
    dossier, designs = Dossier(job.server.team), {}
    for tool in job.server.tools.filter(pk__in=job.payload["tool_ids"]).prefetch_related("samples"):
        try:
            spec = design(tool.definition, [sample.result for sample in tool.samples.all()])
            if spec and wants_design(tool, spec):
                designs[tool] = spec, _check(dossier, tool, spec)
        except OperationalError:
            raise
        except Exception:  # One odd schema must not cost the other tools their designs.
            logger.exception("Designing a view for %r failed, so it keeps the view that it has", tool.name)
    store_designs(job, designs)


def _check(dossier: Dossier, tool: Tool, spec: Json) -> Report:
    subject = dossier.subject(tool, spec)
    return check_fully(subject) if subject.samples else check_view(subject, None, why_no_browser=NO_SAMPLE)
