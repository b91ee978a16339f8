import logging

from genui.designer import design
from studio.actions.versions import store_designs
from studio.models import Job

logger = logging.getLogger(__name__)


def design_views(job: Job) -> None:
    specs = {}
    for tool in job.server.tools.filter(pk__in=job.payload["tool_ids"]).prefetch_related("samples"):
        try:
            spec = design(tool.definition, [sample.result for sample in tool.samples.all()])
        except Exception:  # One odd schema must not cost the other tools their designs.
            logger.exception("Designing a view for %r failed, so it keeps the view that it has", tool.name)
            continue
        if spec:
            specs[tool] = spec
    store_designs(job, specs)
