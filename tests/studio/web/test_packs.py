import base64
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from studio.actions.packs import approve_pack, upload_pack
from studio.actions.servers import set_trusted
from studio.actions.transfer import import_specs, spec_file
from studio.models import Job, Team
from studio.queries.versions import needs_approval
from tests.genui.widgets.support import WIDGET, block
from tests.support.adjust import Adjust
from tests.support.jobs import work
from tests.support.packs import LISBON, MAP_VIEW, MAPS_TEXT, maps_with

UPLOAD = "/t/acme/packs/upload/"


@pytest.fixture
def pack(people, team):
    pack = upload_pack(people.editor, team, MAPS_TEXT)
    approve_pack(people.reviewer, pack, digest=pack.digest, seen_state="waiting", seen_approved_id=None)
    return pack


def url(name, tool):
    return reverse(name, args=["acme", tool.uid])


def drawn(client, tool):
    html = client.get(url("tool-view", tool)).json()["html"]
    return json.loads(html.partition('id="config">')[2].partition("</script>")[0])["spec"]["root"]


def test_an_upload_waits_among_the_reviews_and_its_text_stays_text(visit, team):
    manifest = json.dumps(maps_with(description="<b>Bold</b>")).encode()
    page = visit("editor").post(UPLOAD, {"file": SimpleUploadedFile("maps.json", manifest)}, follow=True).text
    assert ("&lt;b&gt;Bold" in page, "<b>Bold" in page, "Waiting for a reviewer." in page) == (True, False, True)
    pack, reviewer = team.packs.get(), visit("reviewer")
    assert "maps:MapView" in reviewer.get("/t/acme/reviews/").text
    seen = {"digest": pack.digest, "seen_state": "waiting"}
    assert "By reviewer" in reviewer.post(f"{pack.get_absolute_url()}approve/", seen, follow=True).text
    assert "maps:MapView" not in reviewer.get("/t/acme/reviews/").text
    assert reviewer.get(f"{pack.get_absolute_url()}export/").json() == json.loads(manifest)


def test_a_faulty_upload_says_why_and_keeps_what_was_typed(visit):
    response = visit("editor").post(UPLOAD, {"text": json.dumps(maps_with({"namespace": "table", "title": "Kept"}))})
    assert response.status_code == 422
    assert "/namespace: &quot;table&quot; is a name of the studio" in response.text
    assert "Kept" in response.text
    assert "Either choose a file or paste" in visit("editor").post(UPLOAD, {}).text


def test_the_controls_place_a_component_and_the_preview_follows_its_pack(visit, team, people, tool, sample, pack):
    sample(tool, LISBON)
    editor = visit("editor")
    panel = Adjust(editor, tool).add("maps:MapView")
    panel.set({"Properties that differ from the pack's": "label = {{city}}\nzoom = 5"}).save()
    assert tool.latest.spec["root"]["children"][0] == MAP_VIEW | {"properties": {"label": {"field": "city"}, "zoom": 5}}
    assert drawn(editor, tool)["children"][0].items() >= {"type": "map", "label": "city"}.items()
    assert import_specs(people.editor, team, [("a.view.json", spec_file(tool, tool.latest).encode())])[0].error == ""

    properties = pack.manifest["components"]["MapView"]["properties"] | {"zoom": {"type": "boolean"}}
    revised = upload_pack(people.editor, team, json.dumps(maps_with(properties=properties)))
    assert "This revision does not fit its maps:MapView" in editor.get(revised.get_absolute_url()).text
    visit("reviewer").post(f"{pack.get_absolute_url()}withdraw/", {"digest": pack.digest})
    assert drawn(editor, tool)["children"][0] == {"type": "auto"}
    assert "fits maps:MapView, so that data is shown in the standard way" in editor.get(tool.get_absolute_url()).text


@pytest.fixture
def import_widget(visit, tool):
    def import_widget(content, **fields):
        file = SimpleUploadedFile("weather.html", content if isinstance(content, bytes) else content.encode())
        return visit("editor").post(url("tool-widget", tool), {"file": file, **fields})

    return import_widget


def test_an_imported_widget_is_a_version_that_waits_as_custom_code_does(import_widget, team, people, tool):
    html = WIDGET.replace("window.onGo", "{type: 'tool', payload: {toolName: 'echo'}}")
    resource = {"blob": base64.b64encode(html.encode()).decode(), "mimeType": "text/html", "uri": "ui://a"}
    meta = {"_meta": {"mcpui.dev/ui-initial-render-data": {"unit": "°C"}}}
    assert (
        import_widget(json.dumps({"type": "resource", "resource": resource | meta}), timeout_seconds=5).status_code
        == 302
    )
    work(Job.Kind.CHECK)
    version = tool.versions.get()
    expected = {"type": "widget", "html": html, "tools": ["echo"], "timeout": 5, "renderData": {"unit": "°C"}}
    assert (version.spec["root"], version.instruction) == (expected, "Imported from weather.html")
    assert (version.report.outcome, version.standing.holds_code, needs_approval(version)) == ("passed", True, True)
    [again] = import_specs(people.editor, team, [("a.view.json", spec_file(tool, version).encode())])
    assert (again.error, again.version_id, tool.versions.count()) == ("", None, 1)


def test_a_widget_that_loads_outside_scripts_needs_their_domains_and_says_so(import_widget, visit, tool):
    html = WIDGET.replace("<title>", "<script src='https://cdn.example/chart.js'></script><title>")
    assert "Declare https://cdn.example among the widget" in import_widget(html).text
    refusal = import_widget(html, domains="https://a.example cdn.example").text
    assert "Domains, at &quot;cdn.example&quot;: Write an origin such as" in refusal
    page = visit("editor").get(import_widget(html, domains="https://CDN.example/").url).text
    assert "This widget loads from https://cdn.example." in page


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (b"\xff\xfe<", "This is not text in UTF-8."),
        ("Just words", "This holds no HTML."),
        ("{broken", "This is neither HTML nor valid JSON."),
        (json.dumps(block("https://a.example", mimeType="text/uri-list")), "This is not an HTML widget"),
        (json.dumps({"mimeType": "text/html", "blob": 5}), "The resource needs its HTML"),
        ("<p>" + "x" * 150_000, "larger than 150,000 bytes"),
        ("<script>parent.postMessage({payload: {toolName: 'gone'}})</script>", "There is no tool"),
        ("<script>function (</script>", "does not compile"),
        ("<script src='app.js'></script>", "only from a whole https:// address"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_faulty_widget_is_refused_with_the_reason(import_widget, tool, content, fault):
    response = import_widget(content)
    assert (response.status_code, fault in response.text, tool.versions.count()) == (422, True, 0)


def test_a_team_that_forbids_custom_code_forbids_widgets(import_widget):
    Team.objects.update(allows_custom_code=False)
    assert "This team forbids custom code." in import_widget(WIDGET).text


def test_previews_and_exports_run_a_servers_widgets_only_if_it_is_trusted(visit, people, tool):
    def pages():
        viewer = visit("viewer")
        return [viewer.get(url("tool-view", tool)).json()["html"], viewer.get(url("export-page", tool)).text]

    assert not any("McpAppsAdapter" in page for page in pages())
    set_trusted(people.reviewer, tool.server, trusted=True)
    assert all("McpAppsAdapter" in page for page in pages())
    assert 'data-reviewed="yes"' in visit("editor").get(tool.get_absolute_url()).text
    tool.samples.create(name="Widget", arguments={}, result={"content": [block()]})
    assert 'data-reviewed="no"' in visit("editor").get(tool.get_absolute_url()).text
