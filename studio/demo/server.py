from dataclasses import dataclass
from typing import Annotated

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp_types import ToolAnnotations
from pydantic import Field

from studio.demo.data import ORDERS, PLACES, SALES, TRANSACTIONS, DailySales, Order, Place, Status, Transaction
from studio.demo.tracker import READ_ONLY, add_tracker

DESTRUCTIVE = ToolAnnotations(read_only_hint=False, destructive_hint=True, open_world_hint=False)

OrderNumber = Annotated[str, Field(description="Such as A-2120.")]

server = MCPServer("genui-demo", title="Demo issue tracker, shop and bank", log_level="WARNING")
add_tracker(server)  # The studio lists tools in this order, and a newcomer should see the tracker first.


@dataclass
class Orders:
    orders: list[Order]


@dataclass
class Sales:
    days: list[DailySales]


@dataclass
class Transactions:
    rows: list[Transaction]


@server.tool(title="Orders", annotations=READ_ONLY)
def list_orders(
    status: Annotated[Status | None, Field(description="Only orders with this status.")] = None,
    limit: Annotated[int, Field(ge=1, le=120, description="How many at most.")] = 25,
) -> Orders:
    """Lists the shop's orders, newest first."""
    return Orders([order for order in ORDERS.values() if status in (None, order.status)][:limit])


@server.tool(title="Order", annotations=READ_ONLY)
def get_order(number: OrderNumber) -> Order:
    """Shows one order."""
    if number not in ORDERS:
        raise ToolError(f"There is no order {number}.")
    return ORDERS[number]


@server.tool(title="Daily sales", annotations=READ_ONLY)
def daily_sales(days: Annotated[int, Field(ge=1, le=365, description="How far back to look.")] = 60) -> Sales:
    """Gives the revenue and the number of orders for each day."""
    return Sales(SALES[-days:])


@server.tool(title="Transactions", annotations=READ_ONLY)
def list_transactions(
    merchant: Annotated[str, Field(description="Part of a merchant's name.")] = "",
    limit: Annotated[int, Field(ge=1, le=60, description="How many at most.")] = 20,
) -> Transactions:
    """Lists card payments from the shop's bank account, newest first."""
    return Transactions([row for row in TRANSACTIONS if merchant.casefold() in row.merchant.casefold()][:limit])


@server.tool(title="Find a place", annotations=READ_ONLY)
def geocode(query: Annotated[str, Field(min_length=1, description="A merchant or its city, such as Lisbon.")]) -> Place:
    """Finds where a merchant is, from a local list."""
    for place in PLACES:
        if query.casefold() in f"{place.name}, {place.city}".casefold():
            return place
    raise ToolError(f"No place matches {query}. The known cities are {', '.join(place.city for place in PLACES)}.")


@server.tool(title="Cancel an order", annotations=DESTRUCTIVE)
def cancel_order(number: OrderNumber) -> Order:
    """Cancels an order. The demo forgets this when it restarts."""
    order = get_order(number)
    order.status = "cancelled"
    return order


@server.tool(title="Exchange rates", annotations=READ_ONLY, structured_output=False)
def exchange_rates() -> str:
    """Always fails, to show what an error looks like."""
    raise ToolError("The bank's rate service is closed for maintenance.")
