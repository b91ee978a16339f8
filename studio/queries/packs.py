"""A team's component packs."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from genui.packs import Packs, components_of, pack_components_in
from genui.packs.manifest import catalog_id_of
from genui.packs.usage import unusable_components
from studio.models import EndpointTool, Pack, Team, User, Version
from studio.queries.tools import listed_tools_of


def approved_packs(team: Team) -> Packs:
    """The components that the team's views may use."""
    return components_of(team.packs.filter(state=Pack.State.APPROVED).values_list("manifest", flat=True))


def packs_of(team: Team) -> QuerySet[Pack]:
    return team.packs.select_related("server", "uploaded_by")


def current_packs(team: Team) -> QuerySet[Pack]:
    """The approved and waiting packs, and the last revision of each namespace that has neither."""
    open_states = Q(state__in=[Pack.State.APPROVED, Pack.State.WAITING])
    others = team.packs.filter(open_states | Q(number__gt=OuterRef("number")), namespace=OuterRef("namespace"))
    return packs_of(team).filter(open_states | ~Exists(others))


def waiting_packs(team: Team) -> QuerySet[Pack]:
    return packs_of(team).filter(state=Pack.State.WAITING)


def approved_in(team: Team, namespace: str) -> Pack | None:
    return packs_of(team).filter(namespace=namespace, state=Pack.State.APPROVED).first()


def clash_of(pack: Pack) -> str | None:
    """Why the pack conflicts with an approved pack, or None. The pack need not be saved."""
    for other in packs_of(pack.team).filter(state=Pack.State.APPROVED).exclude(pk=pack.pk):
        if other.namespace == pack.namespace and other.server_id != pack.server_id:
            return f"The namespace {pack.namespace} belongs to a pack from {other.source}. Withdraw that one first."
        if other.namespace != pack.namespace and catalog_id_of(other.manifest) == catalog_id_of(pack.manifest):
            return f"Its catalogId belongs to the pack {other.namespace}. Withdraw that one first."
    return None


def obstacle_to_approval(pack: Pack, reviewer: User | None) -> str | None:
    if pack.team.requires_second_person and reviewer and pack.uploaded_by_id == reviewer.pk:
        return f"{pack.team} requires a second person, and you uploaded this pack."
    return clash_of(pack)


def versions_using(team: Team, namespace: str) -> list[Version]:
    """The approved, latest and pinned versions that use a component of the namespace."""
    tools = listed_tools_of(team)
    current = (
        Q(pk__in=tools.values("approved"))
        | Q(pk__in=tools.values("latest"))
        | Q(pk__in=EndpointTool.objects.filter(endpoint__team=team).values("pinned"))
    )
    versions = Version.objects.filter(current).select_related("tool__server__team").order_by("tool__name", "number")
    prefix = f"{namespace}:"
    return [each for each in versions if any(name.startswith(prefix) for name in pack_components_in(each.spec))]


def unfit_components_of(version: Version, pack: Pack) -> list[str]:
    """The pack's components that the version could not show if this revision were approved."""
    unfit = unusable_components(components_of([pack.manifest]), version.spec)
    return [name for name in unfit if name.startswith(f"{pack.namespace}:")]
