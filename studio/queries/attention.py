"""What needs a team's attention, as its home page lists it."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from studio.models import AccessToken, CheckReport, Endpoint, Job, Review, Sample, Team, Tool
from studio.queries.tools import listed_tools_of, tools_of


@dataclass(frozen=True)
class Progress:
    """Which steps of the "Getting started" list a team has done."""

    has_server: bool
    has_sample: bool
    has_approved: bool
    is_reachable: bool
    has_client: bool


def progress_of(team: Team) -> Progress:
    tokens = AccessToken.objects.filter(endpoint__team=team, revoked_at=None)
    return Progress(
        has_server=team.servers.exists(),
        has_sample=Sample.objects.filter(tool__server__in=team.servers.all()).exists(),
        has_approved=Review.objects.filter(
            version__tool__server__team=team, decision=Review.Decision.APPROVED
        ).exists(),
        is_reachable=tokens.exists() or team.endpoints.exclude(access=Endpoint.Access.TOKEN).exists(),
        has_client=team.endpoints.exclude(first_used_at=None).exists(),
    )


def changed_tools_of(team: Team) -> QuerySet[Tool]:
    return tools_of(team).exclude(changed_at=None).order_by("-changed_at", "pk")


def unfit_tools_of(team: Team) -> QuerySet[Tool]:
    """The tools that get the standard view because the version that an endpoint would serve failed its checks."""
    unfit = Q(pk=None)
    for policy in team.endpoints.values_list("policy", flat=True):  # A policy is named after a field of Tool.
        unfit |= Q(**{f"{policy}__report__outcome": CheckReport.Outcome.FAILED})
    return listed_tools_of(team).filter(unfit)


def open_jobs_of(team: Team) -> QuerySet[Job]:
    """The team's open jobs, with running jobs first. Background refreshes are left out."""
    jobs = team.jobs.filter(status__in=Job.OPEN).exclude(payload__has_key="unasked")
    return jobs.select_related("server__team", "tool__server__team", "requested_by").order_by("-attempts", "pk")
