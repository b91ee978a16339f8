"""The servers that the playground's journeys chat with."""

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp_types import ToolAnnotations

from studio.demo.data import SALES
from tests.support import needs
from tests.support.upstreams import ScriptedUpstream, tool

READ_ONLY = ToolAnnotations(read_only_hint=True)


def bank_and_maps(ran):
    bank, maps = MCPServer("bank", log_level="WARNING"), MCPServer("maps", log_level="WARNING")

    @bank.tool(title="Daily sales", annotations=READ_ONLY)
    def daily_sales(days: int = 30) -> list[dict]:
        ran.append("daily_sales")
        if days > 365:
            raise ToolError("Sales are kept for one year.")
        return [{"date": str(day.date), "revenue": day.revenue} for day in SALES[-days:]]

    @bank.tool(title="Transactions", annotations=READ_ONLY)
    def transactions() -> list[dict]:
        ran.append("transactions")
        return [{"merchant": "Café Lume", "amount": 12.5}, {"merchant": "Nordic Paper", "amount": 80}]

    @bank.tool(title="Refund")
    def refund(merchant: str, account: str = "") -> str:
        ran.append("refund")
        return f"Refunded at {merchant}."

    @maps.tool(title="Find a place", annotations=READ_ONLY)
    def geocode(query: str) -> dict:
        ran.append("geocode")
        return {"name": query, "city": "Lisbon", "latitude": 38.71, "longitude": -9.14}

    return bank.streamable_http_app(), maps.streamable_http_app()


def bare_app(declared_origin):
    linked = {"annotations": {"readOnlyHint": True}, "_meta": {"ui": {"resourceUri": "ui://bare/app"}}}
    others = [tool(f"for_{audience}", _meta={"ui": {"visibility": [audience]}}) for audience in ("model", "app")]
    upstream = ScriptedUpstream([tool("bare", **linked), *others, tool("outside")])
    upstream.resources["ui://bare/app"] = {
        "uri": "ui://bare/app",
        "mimeType": "text/html;profile=mcp-app",
        "text": (needs.ROOT / "tests/support/bare_app.html").read_text(),
        "_meta": {"ui": {"csp": {"connectDomains": [declared_origin]}}},
    }
    return upstream
