"""How long the standard view takes from receiving a result to painting it, as a card and in full, by rows.

Run it from the project's root, with the test tools installed: python -m benchmarks.first_paint
"""

import json
import statistics
from contextlib import closing

from playwright.sync_api import sync_playwright

from genui.dialects import ToolView, build_page
from genui.spec import STANDARD_SPEC
from tests.support import needs
from tests.support.host import AppHost

SIZES = (100, 10_000)
FORMS = {"Card": True, "Full view": False}
RUNS = 9

# The clock starts before the view's own listener, and stops in the first task after the next frame.
START_CLOCK = """<script>
window.painted = new Promise((resolve) => addEventListener("message", ({ data, timeStamp }) => {
  if (data.method !== "ui/notifications/tool-result") return;
  requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
}));
</script>"""


def orders(count: int) -> dict[str, object]:
    rows = [
        {
            "id": n,
            "customer": f"Customer {n * 7 % 500}",
            "product": f"Product {n % 37}",
            "status": ["paid", "shipped", "refunded"][n % 3],
            "total": n * 37 % 50_000 / 100,
            "created_at": f"2026-{1 + n % 12:02}-{1 + n * 5 % 28:02}T{n % 24:02}:{n * 7 % 60:02}:00Z",
        }
        for n in range(count)
    ]
    return {"content": [{"type": "text", "text": json.dumps(rows)}]}


def paint_time(host: AppHost, html: str, size: int, *, card: bool) -> float:
    view = host.open(html, arguments={}, result=orders(size), card=card)
    elapsed: float = view.frame.evaluate("painted")
    view.frame.get_by_text(f"of {size:,} ").wait_for()
    view.page.close()
    return elapsed


def main() -> None:
    html = build_page(ToolView(STANDARD_SPEC, {"name": "orders"})).html.replace("<body>", "<body>" + START_CLOCK, 1)
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=needs.program("chromium", "google-chrome"))) as browser,
    ):
        host = AppHost(browser, timeout_ms=60_000)
        cases = [(card, size) for card in FORMS.values() for size in SIZES]
        runs = [{(card, size): paint_time(host, html, size, card=card) for card, size in cases} for _ in range(RUNS)]
    for form, card in FORMS.items():
        small, large = (statistics.median(run[card, size] for run in runs) for size in SIZES)
        times = f"{SIZES[0]:,} rows: {small:.0f} ms; {SIZES[1]:,} rows: {large:.0f} ms"
        print(f"{form}: {times}; {large / small:.1f} times as long")


if __name__ == "__main__":
    main()
