from datetime import timedelta

from django.http import HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_safe

from genui.host_profiles import HOST_PROFILES
from studio.queries.activity import by_tool, calls_to
from studio.web.forms.endpoints import PeriodForm
from studio.web.pages import SignedInRequest
from studio.web.views.endpoints import open_endpoint

DEFAULT_HOURS = 24
MAX_TOOLS_SHOWN = 50


@require_safe
def show(request: SignedInRequest, team: str, endpoint: str) -> HttpResponse:
    visit, found = open_endpoint(request, team, endpoint)
    asked = PeriodForm(request.GET)
    hours = asked.cleaned_data["hours"] if asked.is_valid() else DEFAULT_HOURS
    calls = calls_to(found, timezone.now() - timedelta(hours=hours))
    totals = list(by_tool(calls)[:MAX_TOOLS_SHOWN])
    if only := "".join(filter(str.isprintable, request.GET.get("tool", ""))):
        calls = calls.filter(tool=only)
    context = {
        "form": PeriodForm(initial={"hours": hours}),
        "totals": totals,
        "too_large": [
            {"host": host, "tools": tools}
            for host in HOST_PROFILES.values()
            if (limit := host.max_result_length) and (tools := [row for row in totals if row["longest"] > limit])
        ],
        "only": only,
        "page": visit.page_of(calls),
    }
    return visit.render("endpoint/activity.html", context | {"endpoint": found})
