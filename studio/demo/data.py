"""An invented kitchenware shop and its bank account. The same on every run."""

import math
from dataclasses import dataclass
from datetime import date, timedelta
from random import Random
from typing import Literal

Status = Literal["pending", "paid", "shipped", "cancelled"]

LAST_DAY = date(2026, 9, 30)


@dataclass
class Order:
    number: str
    date: date
    customer: str
    product: str
    quantity: int
    total: float
    currency: str
    status: Status


@dataclass(frozen=True)
class DailySales:
    date: date
    revenue: float
    orders: int


@dataclass(frozen=True)
class Transaction:
    reference: str
    date: date
    merchant: str
    category: str
    amount: float
    currency: str


@dataclass(frozen=True)
class Place:
    name: str
    city: str
    latitude: float
    longitude: float


@dataclass(frozen=True)
class Parcel:
    order: str
    customer: str
    last_seen_in: str
    latitude: float
    longitude: float


_CUSTOMERS = ["Bistro Lumen", "Café Nordlys", "Harbour Deli", "Küche Sieben", "Olive & Ash", "Tasca Azul", "月見食堂"]
_DEPOTS = [
    ("Lyon", 45.764, 4.836),
    ("Hamburg", 53.551, 9.994),
    ("Madrid", 40.417, -3.704),
    ("Vienna", 48.208, 16.374),
    ("Bristol", 51.455, -2.588),
    ("Bologna", 44.494, 11.343),
]
_PRICES = {"Cast iron pan": 64.0, "Chef's knife": 89.0, "Linen towel": 12.5, "Oak board": 38.0, "Stoneware bowl": 18.0}
_MERCHANTS = [
    (Place("Brightwater Freight", "Rotterdam", 51.905, 4.467), "Shipping"),
    (Place("Cobalt Print Works", "Berlin", 52.499, 13.418), "Marketing"),
    (Place("Fjord Paper Co", "Oslo", 59.911, 10.753), "Packaging"),
    (Place("Forja del Sur", "Seville", 37.383, -5.996), "Stock"),
    (Place("Hotel Girasole", "Milan", 45.472, 9.187), "Travel"),
    (Place("Olaria do Tejo", "Lisbon", 38.711, -9.137), "Stock"),
    (Place("Thistle Linen Mill", "Dundee", 56.462, -2.971), "Stock"),
]
_STATUSES: list[Status] = ["pending", "paid", "paid", "shipped", "shipped", "shipped", "cancelled"]

_random = Random(7)  # noqa: S311 - invented data, not secrets


def _order(index: int) -> Order:
    product, quantity = _random.choice(list(_PRICES)), _random.randint(1, 12)
    day, customer = LAST_DAY - timedelta(days=index // 3), _random.choice(_CUSTOMERS)
    total = _PRICES[product] * quantity
    return Order(f"A-{2120 - index}", day, customer, product, quantity, total, "EUR", _random.choice(_STATUSES))


def _daily_sales(days_ago: int) -> DailySales:
    trend, week = 2400 - 3 * days_ago, 1 + 0.22 * math.sin(days_ago * math.tau / 7)
    revenue = round(trend * week * _random.uniform(0.88, 1.12), 2)
    return DailySales(LAST_DAY - timedelta(days=days_ago), revenue, round(revenue / _random.uniform(52, 64)))


def _transaction(index: int) -> Transaction:
    place, category = _random.choice(_MERCHANTS)
    amount = round(_random.uniform(24, 940), 2)
    return Transaction(f"T-{880 - index}", LAST_DAY - timedelta(days=index), place.name, category, amount, "EUR")


ORDERS = {order.number: order for order in map(_order, range(120))}
SALES = [_daily_sales(days_ago) for days_ago in reversed(range(365))]
TRANSACTIONS = [_transaction(index) for index in range(60)]
PLACES = [place for place, _ in _MERCHANTS]
_SHIPPED = (order for order in ORDERS.values() if order.status == "shipped")
PARCELS = [Parcel(order.number, order.customer, *depot) for order, depot in zip(_SHIPPED, _DEPOTS, strict=False)]
