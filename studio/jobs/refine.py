from dataclasses import asdict

import httpx2
from django.conf import settings

from genui.author import AuthorError, Brief, Model, refine
from studio.actions import jobs
from studio.actions.errors import RefusedError
from studio.actions.versions import store_refinement
from studio.models import Job
from studio.queries.tools import listed_tools_of, spec_of


def refine_view(job: Job) -> None:
    tool = job.server.tools.get(jobs=job)
    brief = Brief(
        instruction=job.payload["instruction"],
        spec=spec_of(tool.versions.filter(pk=job.payload["parent_id"]).first()),
        definition=tool.definition,
        results=[sample.result for sample in tool.samples.all()],
        other_tools={
            other.name if other.server_id == tool.server_id else f"{other.server.slug}/{other.name}": other.definition
            for other in listed_tools_of(job.server.team).exclude(pk=tool.pk)
        },
    )
    # Only an operator can set the model's address, so it needs no guard.
    with httpx2.Client() as http_client:
        model = Model(settings.LLM_MODEL, settings.LLM_BASE_URL, settings.LLM_API_KEY, http_client)
        try:
            draft = refine(brief, model, on_progress=lambda step: jobs.report(job, step))
        except AuthorError as error:
            raise RefusedError(str(error)) from error
    store_refinement(job, tool, draft.spec, model=model.name, cost=asdict(draft.cost))
