"""A real MCP server whose tool can change between two listings."""

from contextlib import contextmanager, suppress
from dataclasses import dataclass

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import create_model

from tests.support.upstreams import serve_asgi

READ_ONLY = ToolAnnotations(read_only_hint=True)
ORDERS = [
    {"number": "A-1", "customer": "Lumen", "total": 120},
    {"number": "A-2", "customer": "Verde", "total": 80},
    {"number": "A-3", "customer": "Norte", "total": 245},
]


@dataclass
class Shop:
    server: MCPServer
    url: str

    def offer(self, name, *fields):
        """Adds or replaces a tool that lists the orders, with all their fields or just these."""
        order = create_model("Order", **{field: (type(ORDERS[0][field]), ...) for field in fields or ORDERS[0]})
        orders = create_model("Orders", orders=(list[order], ...))

        def list_orders() -> orders:
            return orders(orders=ORDERS)

        with suppress(ToolError):
            self.server.remove_tool(name)
        self.server.add_tool(list_orders, name, description="Lists the orders.", annotations=READ_ONLY)


@contextmanager
def running_shop(*tools):
    server = MCPServer("shop")
    with serve_asgi(server.streamable_http_app()) as origin:
        shop = Shop(server, f"{origin}/mcp")
        for name in tools:
            shop.offer(name)
        yield shop
