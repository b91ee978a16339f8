import pytest

from studio.models import Tool
from tests.support.specs import custom
from tests.support.upstreams import tool as definition


def decide(client, version, decision, page, comment=""):
    """Sends the decision form as that page drew it."""
    seen = {name: value or "" for name, value in page.context["form"].initial.items()}
    return client.post(
        f"{version.tool.get_absolute_url()}{decision}/?version={version.number}",
        seen | {"comment": comment},
        follow=True,
    )


def test_the_review_shows_the_change_the_code_and_what_it_may_call(visit, register, upstream, edit, approve):
    upstream.tools = [definition("echo"), definition("delete_all")]
    tool = register(upstream).tools.get(name="echo")
    approve(edit(tool, "Old"))
    page = visit("viewer").get(edit(tool, "New", **custom("let a;\nlet b;"), tools=["delete_all"]).review_url).text
    for part in ("from “Old” to “New”", "holds custom code", "let b;&quot;</ins>", "<code>delete_all</code>"):
        assert part in page


def test_any_two_versions_can_be_compared(visit, tool, edit):
    first, _, _ = (edit(tool, title) for title in "ABC")
    assert visit("viewer").get(first.review_url + "&against=3").context["changes"] == [
        "Changes the title from “C” to “A”."
    ]


@pytest.mark.parametrize("meanwhile", ["approve", "reject"])
def test_a_stale_page_approves_nothing_and_keeps_its_comment(visit, tool, edit, meanwhile):
    other, version = edit(tool, "Other"), edit(tool, "Mine")
    stale = visit("reviewer").get(version.review_url)
    decided = other if meanwhile == "approve" else version
    decide(visit("owner"), decided, meanwhile, visit("owner").get(decided.review_url))
    refused = decide(visit("reviewer"), version, "approve", stale, "Looks good")
    assert (refused.status_code, "meanwhile" in refused.text, "Looks good" in refused.text) == (422, True, True)
    assert Tool.objects.get().approved != version
    decide(visit("reviewer"), version, "approve", refused)
    assert Tool.objects.get().approved == version


def test_bulk_approval_passes_over_code_and_what_has_changed(visit, register, upstream, edit, approve):
    upstream.tools = [definition(name) for name in ("plain", "code", "overtaken")]
    plain, code, overtaken = register(upstream).tools.all()
    versions = [edit(plain, "A"), edit(code, "B", **custom()), edit(overtaken, "C")]
    choices = [f"{version.pk}:{version.digest}:" for version in versions]
    queue = visit("reviewer").get("/t/acme/reviews/").text
    assert all(choice in queue for choice in choices)
    newer = approve(edit(overtaken, "D"))
    outcome = visit("reviewer").post("/t/acme/reviews/approve/", {"version": choices}, follow=True).text
    assert all(part in outcome for part in ("Approved 1 view.", "reviewed individually", "overtaken is not approved"))
    assert [tool.approved for tool in Tool.objects.all()] == [versions[0], None, newer]
