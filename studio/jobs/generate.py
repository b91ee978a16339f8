from genui.author import Draft, write_view
from genui.checks import Report
from genui.llm.errors import ModelError
from studio.actions import cache, jobs
from studio.actions.errors import RefusedError
from studio.actions.generations import Origin, fail_generation, store_generation
from studio.actions.llm import open_model
from studio.actions.plans import Planner
from studio.jobs.check import check_fully
from studio.models import Job
from studio.queries.authoring import Assignment, first_generation_of
from studio.upstream.listing import Json


def generate_view(job: Job) -> None:
    try:
        _generate(job)
    except (ModelError, RefusedError) as error:
        fail_generation(job, str(error))


def _generate(job: Job) -> None:
    team, tool = job.server.team, job.server.tools.get(jobs=job)
    parent = tool.versions.filter(pk=job.payload["parent_id"]).first()
    # Planned again, since the samples or the team's settings may have changed while the job waited.
    planner = Planner(team)
    asked = Assignment(job.payload["instruction"], parent, job.payload["spec"])
    plan = planner.plan(tool, first_generation_of(tool) if job.is_automatic else asked)

    def report(step: str) -> None:
        jobs.report(job, step)

    def check(spec: Json) -> Report:
        report("Checking the view")
        return check_fully(planner.team_context.subject(tool, spec, stored=parent.spec if parent else None))

    with open_model(team) as model:
        cached = None if job.payload["fresh"] else cache.lookup(team, plan.key)
        if cached and not (checks := check(cached)).failed:
            draft, cost = Draft(cached, checks), None
        else:
            draft = write_view(plan.inputs, model, check=check, prompts=planner.prompts, on_progress=report)
            cost = model.spent
    store_generation(job, plan, draft, Origin(model.name, planner.prompts.version, cost))
