from uuid import UUID

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from genui.dialects import DIALECTS, dialect_named
from genui.dialects.mcp_apps import McpApps
from studio.queries.tools import spec_of
from studio.web.dialect_report import pieces_sent
from studio.web.pages import SignedInRequest
from studio.web.workbench import open_workbench


@require_safe
def preview(request: SignedInRequest, team: str, tool: UUID) -> HttpResponse:
    """Opens on a dialect in which an endpoint serves this tool. Any other comes before MCP Apps, which loses least."""
    bench = open_workbench(request, team, tool)
    serving = sorted(bench.endpoints, key=lambda endpoint: endpoint.dialect == McpApps.name)
    name = request.GET.get("dialect", "")
    if name not in DIALECTS:
        name = serving[0].dialect if serving else McpApps.name
    speakers = [endpoint for endpoint in serving if endpoint.dialect == name]
    endpoint = next(iter(speakers or serving), None)
    dialect = dialect_named(name, speakers[0].design_system if speakers else None)
    samples = list(bench.tool.samples.defer("arguments", "result"))
    sample = next((each for each in samples if str(each.pk) == request.GET.get("sample")), next(iter(samples), None))
    context = {
        "bench": bench,
        "dialects": DIALECTS.values(),
        "dialect": dialect,
        "speakers": speakers,
        "samples": samples,
        "sample": sample,
        "losses": dialect.losses_in(spec_of(bench.version)),
        "pieces": pieces_sent(bench, dialect, sample, endpoint),
    }
    return bench.visit.render("tool/dialects.html", context)
