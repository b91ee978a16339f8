import re

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST, require_safe

from genui.packs import Packs
from genui.spec import has_custom_code
from studio.actions import reviews
from studio.actions.errors import RefusedError
from studio.models import Role, Version
from studio.queries.acceptance import waiting_servers_in
from studio.queries.explanations import adds_calls
from studio.queries.packs import approved_packs, waiting_packs
from studio.queries.reviews import changes_requested_in, waiting_in
from studio.web.pages import PAGE_SIZE, SignedInRequest, visit_team
from studio.web.thumbnails import thumbnails_of

_CHOICE = re.compile(r"([0-9]{1,18}):([0-9a-f]{64}):([0-9]{0,18})")
"""A version's id and hash, and the id of the approved version that the page knew of."""
_MAX_REFUSALS_SHOWN = 3


@require_safe
def queue(request: SignedInRequest, team: str) -> HttpResponse:
    visit = visit_team(request, team)
    page = visit.page_of(waiting_in(visit.team).select_related("tool__approved"))
    packs = approved_packs(visit.team)
    context = {
        "page": page,
        "rows": [
            (each, picture, _why_reviewed_alone(each, packs))
            for each, picture in zip(page, thumbnails_of(page), strict=True)
        ],
        "servers": waiting_servers_in(visit.team)[:PAGE_SIZE],
        "packs": waiting_packs(visit.team)[:PAGE_SIZE],
        "sent_back": changes_requested_in(visit.team).reverse()[:PAGE_SIZE],
    }
    return visit.render("reviews.html", context)


@require_POST
def approve_many(request: SignedInRequest, team: str) -> HttpResponse:
    """Approves the selected versions. A refused version does not stop the others."""
    visit = visit_team(request, team, Role.REVIEWER)
    choices = [_read(choice) for choice in request.POST.getlist("version")]
    versions = Version.objects.filter(tool__server__team=visit.team).in_bulk([pk for pk, _, _ in choices])
    refusals = []
    for pk, digest, seen_approved_id in choices:
        try:
            if pk not in versions:
                raise RefusedError("Its server has been removed.")
            reviews.approve_in_bulk(visit.user, versions[pk], digest=digest, seen_approved_id=seen_approved_id)
        except RefusedError as refusal:
            refusals.append(f"{versions[pk].tool if pk in versions else 'A view'} is not approved. {refusal}")
    if approved := len(choices) - len(refusals):
        messages.success(request, f"Approved {approved} view{pluralize(approved)}.")
    for told in refusals[:_MAX_REFUSALS_SHOWN]:
        messages.error(request, told)
    if len(refusals) > _MAX_REFUSALS_SHOWN:
        messages.error(request, f"{len(refusals) - _MAX_REFUSALS_SHOWN} more could not be approved.")
    if not choices:
        messages.warning(request, "Select some views first.")
    return redirect("reviews", team)


def _why_reviewed_alone(version: Version, packs: Packs) -> str:
    if has_custom_code(version.spec):
        return "Custom code"
    return "New reads or writes" if adds_calls(version, packs) else ""


def _read(choice: str) -> tuple[int, str, int | None]:
    if not (parts := _CHOICE.fullmatch(choice)):
        raise BadRequest("A choice names a version and its hash.")
    return int(parts[1]), parts[2], int(parts[3]) if parts[3] else None
