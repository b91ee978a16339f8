"""Where a name misleads or says nothing, a field's values and its siblings decide what a row leads with."""

import pytest

from tests.genui.runtime.roles.support import NAMES, TITLES, blocks, cards, each, moment, texts_of, things, uuid

UNIX = 1584694800


def orders(**fields):
    """Rows that have no title."""
    return [{key: value for key, value in row.items() if key != "title"} for row in things(**fields)]


def typed(kind, **value):
    return [{"active_from": moment(0), **value, "attribute_type": kind}]


# The rows, the tool's name, and texts that the first row has.
SHOWN = {
    "an order goes by its number and its total, not by a refund or its shop": (
        orders(
            id=[318, 317, 316, 315],
            cart=uuid(1),
            store_name="Main",
            refunded_amount="0.00",
            total_inc_tax="93.00",
            currency_code="EUR",
            status="Shipped",
        ),
        "list_orders",
        ["#318", "Total inc tax: €93.00"],
    ),
    "an id that ends the thing's own address is its reference": (
        things(id=[41, 42, 43, 44], app_url=[f"https://work.example/story/{n}" for n in range(41, 45)]),
        "search",
        ["#41 Printer jams"],
    ),
    "a name comes before a summary in sentences": (
        each(lambda n: {"id": uuid(n), "name": TITLES[n], "summary": f"{NAMES[n]} saw errors.", "status": "closed"}),
        "search",
        ["Printer jams"],
    ),
    "beside an email address, a title is a job": (
        each(lambda n: {"id": uuid(n), "title": f"Buyer {n}", "name": NAMES[n], "emails": [f"{n}@x.example"]}),
        "search",
        ["Ada Quill"],
    ),
    "the rows' own name before a key is ignored": (
        each(lambda n: {"id": uuid(n), "transaction_subject": TITLES[n], "transaction_status": "failed"}),
        "list_transactions",
        ["Printer jams", "Failed (danger)"],
    ),
    "of two records, the one that the tool lists is the thing": (
        each(
            lambda n: {
                "plan": {"id": uuid(n), "name": "Pro", "status": "active", "a": 1, "b": 2},
                "subscription": {"id": uuid(n), "title": TITLES[n], "status": "paused", "a": 1, "b": 2},
            }
        ),
        "list_subscriptions",
        ["Printer jams", "Paused (warning)"],
    ),
    "values that each come as a list of one, with their type": (
        each(
            lambda n: {
                "id": {"record_id": uuid(n)},
                "values": {
                    "name": typed("text", value=TITLES[n]),
                    "stage": typed("status", status={"title": "Won"}),
                    "value": typed("number", value=n),
                },
            }
        ),
        "search",
        ["Printer jams", "Won (success)"],
    ),
    "a person's name comes before their address": (
        things(owner=[f"{n}@x.example" for n in range(4)], ownerName=NAMES),
        "search",
        ["Owner name: Ada Quill"],
    ),
    "mail from one sender goes by its recipients": (
        things(**{"from": "Shop <shop@x.example>", "to": [[name] for name in NAMES]}),
        "search",
        ["To: Ada Quill"],
    ),
    "people are named in a list beside the answer": (
        {
            "tickets": things(requester_id=[70, 71, 72, 73], status="open"),
            "users": each(lambda n: {"id": 70 + n, "name": NAMES[n], "email": "a@x.example", "uuid": uuid(n)}),
        },
        "search",
        ["Requester: Ada Quill"],
    ),
    "a state under any name": (
        things(last_event=["bounced", "delivered", "clicked", "delivered"]),
        "search",
        ["Bounced (danger)"],
    ),
    "a state without spaces": (things(status="outofstock"), "search", ["Out of stock (danger)"]),
    "a state that is only a code": (things(status=[9, 2, 2, 2]), "search", ["Status: 9"]),
    "an active error is trouble": (things(status="active", level="error"), "search", ["Active (danger)"]),
    "active work is under way": (things(status="Active", priority="Low"), "search", ["Active (info)"]),
    "a job that has not ended says so beside its outcome": (
        things(status="SUCCESS", state=["running", "finished", "finished", "finished"]),
        "search",
        ["Running (info)"],
    ),
    "an amount with its divisor": (
        things(price={"amount": 2400, "divisor": 100, "currency_code": "USD"}),
        "search",
        ["Price: $24.00"],
    ),
    "an amount that is also written out": (
        things(total=1199, total_formatted="$11.99", currency="USD"),
        "search",
        ["Total: $11.99"],
    ),
    "an amount beside a currency's symbol": (things(amount=1200, currency_symbol="$"), "search", ["Amount: $1,200.00"]),
    "a payment with a type tag and Unix times": (
        things(entity="payment", amount=49900, currency="EUR", created_at=UNIX),
        "search",
        ["Amount: €499.00"],
    ),
    "a duration beside times in milliseconds": (
        things(status="passed", timestamp=UNIX * 1000, duration=[61000, 62000, 63000, 64000]),
        "search",
        ["Duration: 1 min 1 s"],
    ),
    "a label with a value": (
        things(tags=[[{"name": "team", "value": "Ops", "order": 0}]] * 4),
        "search",
        ["Tags: team: Ops"],
    ),
    "a note beside hours is no message": (
        each(lambda n: {"id": uuid(n), "notes": TITLES[n], "user": NAMES[n], "date": moment(n), "hours": n + 2}),
        "search",
        ["Printer jams", "Hours: 2"],
    ),
    "an answer under a key with an underscore": (
        {"_links": {"self": "https://api.example/1"}, "_results": things(status="open")},
        "search",
        ["Printer jams"],
    ),
    "things under their own ids": (
        {"order": [uuid(0)], "posts": {row["id"]: row for row in things(status="open")}},
        "search",
        ["Printer jams"],
    ),
    "a flag that reports trouble": (things(hasFailures=[True, False, False, False]), "search", ["Failures (danger)"]),
    "an order's payment beside its own state": (
        things(status="pending", payment_status="captured"),
        "search",
        ["Pending (warning)", "Captured (success)"],
    ),
    "an amount in millionths": (
        things(amount={"amountMicros": 8_000_000, "currencyCode": "EUR"}),
        "search",
        ["Amount: €8.00"],
    ),
    "a record that has its name among its attributes": (
        things(severity={"data": {"id": "1", "type": "severities", "attributes": {"name": "SEV1"}}}),
        "search",
        ["Severity: SEV1"],
    ),
    "stages go by their names": (
        each(lambda n: {"stageName": f"Step {n}", "latest": {"id": uuid(n), "status": "Failed"}}),
        "search",
        ["Step 0", "Failed (danger)"],
    ),
    "a list that was not asked for is folded away": (
        {"files": things(title=NAMES, status="open"), "issues": things(status="open"), "ps": 10},
        "search_issues",
        ["Printer jams"],
    ),
    "words under any name head a thing that has no title": (
        orders(status="sent", remark=TITLES, documentsUri="/documents"),
        "search",
        ["Printer jams"],
    ),
    "an event says more than the level at which it was logged": (
        things(event=["failed", "delivered", "accepted", "delivered"], level="info"),
        "search",
        ["Failed (danger)"],
    ),
    "a state of several good words": (things(status="ACTIVE_HEALTHY"), "search", ["Active healthy (success)"]),
    "a hit with a snippet and a time": (
        each(lambda n: {"title": TITLES[n], "snippet": "A <b>pool</b>", "wordcount": n, "timestamp": moment(n)}),
        "search",
        ["Printer jams", "A pool"],
    ),
    "an amount with only a code beside it": (
        things(amount={"amount": "8.50", "code": "USD"}),
        "search",
        ["Amount: $8.50"],
    ),
    "a short code in a title": (things(title=":fire: Down", status="open"), "search", ["🔥 Down"]),
    "a service's own icon in a title": (things(title=":docker: Build", status="open"), "search", ["Build"]),
}

# The rows, and words that the first row must not have.
HIDDEN = {
    "a numbered type": (things(type=[0, 5, 2, 0], status="open"), "Type"),
    "a state's code beside its wording": (things(status=[0, 2, 1, 1], status_text="error"), "Status: 0"),
    "a whole name beside its parts": (
        orders(
            name=NAMES, first_name=[name.split()[0] for name in NAMES], last_name=[name.split()[1] for name in NAMES]
        ),
        "Name: ",
    ),
    "a password": (things(password=["a1", "b2", "c3", "d4"], status="open"), "a1"),
    "a size with no unit": (things(size=[8123, 9, 10, 11], status="open"), "Size"),
    "a path that ends in the title": (things(path=[f"/a/{title}" for title in TITLES], status="open"), "/a/"),
    "active, beside a flag that says whether it is done": (things(status="active", completed=True), "Active"),
    "a currency, where the scale is not known": (things(total=1199, currency="USD", status="paid"), "$"),
    "a scale on which the rows disagree": (
        things(total=[1199, 12, 13, 14], total_formatted=["$11.99", "$12", "$13", "$14"], currency="USD"),
        "Total: $",
    ),
}


def plain(texts):
    return [text.replace("\xa0", " ") for text in texts]


@pytest.mark.parametrize(("data", "name", "wanted"), SHOWN.values(), ids=SHOWN)
def test_a_row_shows(data, name, wanted):
    first, *others = cards(data, name=name)

    assert set(wanted) <= set(plain(first)), first
    assert len(others) == len(NAMES) - 1


@pytest.mark.parametrize(("data", "unwanted"), HIDDEN.values(), ids=HIDDEN)
def test_a_row_leaves_out(data, unwanted):
    assert unwanted not in " ".join(cards(data)[0])


def page(data, **options):
    return plain(texts_of(blocks(data, **options)))


def test_that_a_call_went_well_is_not_the_state_of_its_answer():
    texts = page({"status": "success", "data": things(status="cancelled")[0]})

    assert "Cancelled (neutral)" in texts
    assert "Success (success)" not in texts


def test_a_page_does_not_repeat_its_title_from_its_body():
    texts = page(things(created_at=moment(0), body="# Printer jams\n\nTray two.")[0])

    assert "".join(texts).count("Printer jams") == 1
    assert "Tray two." in texts


def test_a_temperature_beside_a_humidity_is_in_degrees_unless_it_is_too_high_for_the_air():
    def facts(temperature):
        return page(things(state="heat", temperature=temperature, humidity=46)[0])

    assert {"Temperature: 19.6°", "Humidity: 46%"} <= set(facts(19.6))
    assert "Temperature: 292.8" in facts(292.8)


def test_events_may_give_their_times_in_utc_and_locally():
    def at(hour):
        return {
            "timezone": "Europe/Berlin",
            "local": f"2020-03-20T{hour + 1}:00:00",
            "utc": f"2020-03-20T{hour}:00:00Z",
        }

    first = cards(things(start=at(10), end=at(11), status="live"), name="list_events")[0]

    assert "Start: Mar 20, 2020, 10:00" in first


def test_a_reading_comes_before_all_but_the_first_of_its_labels():
    series = each(
        lambda n: {"metric": {"pod": NAMES[n], "node": TITLES[n]}, "values": [[UNIX + k, "1.5"] for k in range(3)]}
    )
    table = next(block for block in blocks({"result": series}) if block["kind"] == "table")

    assert str(table).index("Pod") < str(table).index("Value") < str(table).index("Node")


def test_a_bare_reading_goes_by_its_query():
    result = {"resultType": "vector", "result": [{"metric": {}, "value": [UNIX, "0.99"]}]}

    assert "sum(up)" in str(blocks(result, given={"query": "sum(up)"}))


@pytest.mark.parametrize(
    "row",
    [
        lambda n: {"region": NAMES[n], "samples": [{"at": moment(k), "seconds": k + 0.5} for k in range(4)]},
        lambda n: {"id": uuid(n), "label": NAMES[n], "days": [moment(k) for k in range(4)], "data": [3, 1, 4, 1]},
    ],
)
def test_rows_that_each_hold_a_series_are_readings(row):
    table = next(block for block in blocks(each(row)) if block["kind"] == "table")

    assert len(table["rows"]) == 16
