"""What an author is told about a view that has no fault."""

from genui.briefing.findings import located
from genui.checks import Sample, check_view
from tests.support.desk import APP, query, stack, subject
from tests.support.host.views import result_of

ORDER = {"customer": "Wendell Achterberg-Ferrante", "total": 1234567.25, "status": "AWAITING_WAREHOUSE_PICK"}
ORDERS = {"name": "orders", "inputSchema": {"type": "object"}, "annotations": {"readOnlyHint": True}}


def orders(limit, *columns):
    return query("orders", {"limit": limit}, show={"type": "table", "columns": ["name", *columns]})


def test_a_preview_names_dropped_columns_cut_pills_and_a_sample_of_another_call(chromium):
    root = stack(orders(8, "customer", "total", "status"), orders(5, "customer", "status"))
    sample = Sample("Eight", {"limit": 8}, result_of([ORDER | {"name": f"#318{n}"} for n in range(8)]))
    board = subject(root, APP, tools={"orders": ORDERS}, tool_samples={"orders": [sample]}, is_preview=True)
    remarks = located(check_view(board, chromium).remarks)

    def about(pointer):
        return " ".join(each["message"] for each in remarks if each["pointer"] == pointer)

    assert 'In a card 360 px wide, there is no room for the column "Status"' in about("/root/children/0/show")
    assert '"Awaiting warehouse pick"' in about("/root/children/1/show")
    assert 'for {"limit": 5}, but the pictures show a sample taken with {"limit": 8}' in about("/root/children/1")
    assert (about("/root/children/0"), about("")) == ("", "")
