import codecs
import io
import json
import zipfile

import pytest

from studio.actions import reviews
from studio.actions.errors import RefusedError
from studio.actions.transfer import import_specs, spec_archive, spec_file
from studio.models import Team, Tool, Version
from tests.support.jobs import work
from tests.support.specs import custom, titled
from tests.support.upstreams import tool as definition


def file_of(**changes):
    return json.dumps({"format": 1, "server": "shop", "tool": "echo", "spec": titled("New")} | changes).encode()


def test_an_export_is_stable_and_reaches_another_team_as_a_draft(people, tool, edit, approve, register, upstream):
    approve(version := edit(tool, "Größe", **custom("let a;\nlet b;")))
    assert '"let b;"' in [line.strip() for line in spec_file(tool, version).splitlines()]
    archive = spec_archive(Tool.objects.all())
    assert archive == spec_archive(Tool.objects.all())

    rival = Team.objects.get(slug="rival")
    register(upstream, "Another name", rival)
    [imported] = import_specs(people.outsider, rival, [("views.zip", archive)])
    copy = Version.objects.get(pk=imported.version_id)
    assert (copy.digest, copy.tool.server.team, copy.tool.approved) == (version.digest, rival, None)


def test_an_export_holds_what_is_served_and_never_a_draft_that_was_sent_back(people, team, tool, edit, approve):
    def exported():
        archive = spec_archive(Tool.objects.all())
        assert import_specs(people.editor, team, [("views.zip", archive)])[0].version_id is None
        return json.loads(zipfile.ZipFile(io.BytesIO(archive)).read("shop/echo.view.json"))["spec"]["title"]

    approve(edit(tool, "Approved"))
    draft = edit(tool, "Draft")
    assert exported() == "Approved"
    team.endpoints.update(policy="latest")
    assert exported() == "Draft"
    reviews.request_changes(people.reviewer, draft, digest=draft.digest, comment="Shorter")
    assert exported() == "Approved"


def test_a_second_server_with_another_name_is_matched_by_its_tools(people, team, tool, register, upstream):
    def spec(server):
        code = custom(f'document.body.onclick = () => view.callTool("{server}/locate")') | {
            "tools": [f"{server}/locate"]
        }
        return titled(
            "Where", type="stack", children=[{"type": "button", "label": "Go", "tool": f"{server}/locate"}, code]
        )

    upstream.tools = [definition("locate")]
    register(upstream, "Geo")
    [outcome] = import_specs(people.editor, team, [("echo.view.json", file_of(spec=spec("maps")))])
    assert (outcome.error, outcome.renamed, tool.versions.get().spec) == ("", {"maps": "geo"}, spec("geo"))


def test_a_file_that_equals_the_latest_version_makes_none(people, team, tool, edit):
    saved_on_windows = codecs.BOM_UTF8 + spec_file(tool, edit(tool, "Same")).replace("\n", "\r\n").encode()
    [outcome] = import_specs(people.editor, team, [("echo.view.json", saved_on_windows)])
    assert (outcome.version_id, outcome.error) == (None, "")


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"{\n<<<<<<< HEAD", "Line 2, column 1"),
        (b"\xff\xff\xff", "not JSON in UTF-8"),
        (json.dumps(titled("Bare")).encode(), 'names no "tool"'),
        (file_of(format=2), "later release"),
        (file_of(tool="other"), "no tool other"),
        (file_of(spec=titled("A", type="tabel")), "table"),
    ],
)
def test_a_faulty_file_is_explained_and_does_not_stop_the_next(people, team, tool, content, reason):
    faulty, _ = import_specs(people.editor, team, [("a", content), ("b", file_of())])
    work()
    assert reason in faulty.error
    assert Tool.objects.get().latest.spec["title"] == "New"


def test_a_damaged_archive_is_refused(people, team):
    with pytest.raises(RefusedError, match="not a ZIP archive"):
        import_specs(people.editor, team, [("views.zip", b"PK")])


def test_an_archive_that_unpacks_to_too_much_is_refused_whole(people, team, tool):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("echo.view.json", file_of())
        for number in range(51):
            archive.writestr(f"{number}.view.json", " " * 1_000_000)
    with pytest.raises(RefusedError, match="in parts"):
        import_specs(people.editor, team, [("views.zip", buffer.getvalue())])
    assert not tool.versions.exists()


@pytest.mark.database_engine
def test_an_export_that_averages_an_identifier_still_opens_with_its_fields(people, team, tool, sample):
    sample(tool, [{"iid": 4821, "type": "bug"}, {"iid": 4907, "type": "idea"}])
    metric = {"type": "metric", "label": "Average", "field": "iid", "aggregate": "average"}
    spec = {"version": 1, "fields": {"type": {"label": "Kind"}}, "root": metric}
    [outcome] = import_specs(people.editor, team, [("echo.view.json", file_of(spec=spec))])
    assert json.loads(spec_file(tool, tool.versions.get(pk=outcome.version_id)))["spec"] == spec
