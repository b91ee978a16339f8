"""The `views` command, on the local studio and on an endpoint."""

import io
import json
import subprocess
from types import SimpleNamespace

import httpx2
import pytest
from django.core.management import call_command
from django.core.management.base import CommandError
from jsonschema import Draft202012Validator

from genui.spec.text import as_text
from studio.actions import curation
from studio.actions.endpoints import create_token
from studio.actions.versions import save_edit
from studio.models import CheckReport, Tool, Version
from studio.queries.versions import versions_with_spec
from studio.view_files import folder
from tests.support import tracker as issue_tracker
from tests.support.specs import custom
from tests.support.tracker import triage

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]


def views(*arguments):
    """What the command prints, with the error that gives it a failing exit status."""
    output = io.StringIO()
    try:
        call_command("views", *map(str, arguments), stdout=output)
    except CommandError as error:
        output.write(f"EXIT {error}")
    return output.getvalue()


def rewrite(path, spec):
    path.write_text(as_text(json.loads(path.read_text()) | {"spec": spec}))


@pytest.mark.usefixtures("_worker", "tracker")
@pytest.mark.parametrize("is_remote", [False, True])
def test_views_are_pulled_checked_and_pushed_once(is_remote, url, editing_token, people, endpoint, settings, tmp_path):
    place, settings.ENDPOINT_TOKEN = ["--url", url] if is_remote else ["--team", "acme"], editing_token
    curation.curate_tool(people.reviewer, endpoint.entries.get(name="get_issue"), name="issue")
    path, app = tmp_path / "shop/list_issues.view.json", tmp_path / "_apps/board.view.json"
    assert f"{path}: Written." in views("pull", tmp_path, "--all", *place)
    assert "Saved" not in views("push", tmp_path, *place)

    rewrite(path, triage(pageSize=0))
    line = next(n for n, each in enumerate(path.read_text().splitlines(), 1) if "pageSize" in each)
    for action in ("check", "push"):
        printed = views(action, tmp_path, *place)
        assert f"{path}:{line}: error: /root/pageSize" in printed
        assert "EXIT 1 of 4 failed." in printed
    assert "Kept, since it differs" in views("pull", tmp_path, "--all", *place)

    rewrite(path, triage())
    app.parent.mkdir()
    board = {"version": 1, "root": {"type": "query", "tool": "shop/get_issue", "arguments": {"number": 1}}}
    app.write_text(as_text({"format": 1, "app": {"description": "The first."}, "tool": "board", "spec": board}))
    assert views("check", path, app, *place).count("Passed.") == 2
    assert not Version.objects.filter(source="edit").exists()
    assert not Tool.objects.filter(name="board").exists()
    assert "EXIT" not in views("push", tmp_path, *place)
    assert views("push", tmp_path, *place).count("Unchanged.") == 5
    assert {each.tool.name: each.spec for each in Version.objects.filter(source="edit")} == {
        "list_issues": triage(),
        "board": board,
    }

    app.write_text(app.read_text().replace("The first.", "The second."))
    assert "Saved the app's new description." in views("push", app, *place)
    (copy := tmp_path / "shop/old.view.json").write_text(path.read_text())
    rewrite(copy, triage(pageSize=7))
    assert f"{copy}: {path} is a file of the same view" in views("push", tmp_path / "shop", *place)
    assert Version.objects.filter(source="edit").count() == 2

    rewrite(path, triage(pageSize=5))
    for command in (["init", "-q"], ["add", "."]):
        subprocess.run(["git", *command], cwd=tmp_path, check=True)
    assert "EXIT" not in views("pull", tmp_path, *place)
    assert json.loads(path.read_text())["spec"] == triage()


@pytest.mark.usefixtures("tracker")
def test_a_spec_whose_check_ends_during_a_push_is_not_new(people):
    tool = Tool.objects.get(name="list_issues")
    version = save_edit(people.editor, tool, triage(), parent=None, seen_latest_id=None)
    CheckReport.objects.update(outcome="passed")
    Tool.objects.filter(pk=tool.pk).update(latest=version)
    assert version in versions_with_spec(tool, triage(), None)


def test_a_pull_writes_nothing_outside_its_folder_and_goes_on_after_a_bad_name(tmp_path):
    names = [("..", "../up"), ("linked", "out"), ("shop", "界" * 100), ("shop", "last")]
    studio = SimpleNamespace(files=lambda **_: [json.dumps({"server": server, "tool": tool}) for server, tool in names])
    for name in ("views", "outside"):
        (tmp_path / name).mkdir()
    (tmp_path / "views/linked").symlink_to("../outside")
    (tmp_path / "views/view.schema.json").symlink_to("../outside/schema")
    outcomes = folder.pull(studio, tmp_path / "views", with_standard=False, force=True)
    assert [outcome.has_failed for _, outcome in outcomes] == [True, False, True, True, False]
    assert sorted(each.name for each in [*tmp_path.iterdir(), *tmp_path.glob("outside/*")]) == ["outside", "views"]


@pytest.mark.usefixtures("tracker")
def test_a_local_check_quotes_no_secret(sample, tmp_path):
    sample(Tool.objects.get(name="list_issues"), {"issues": [{"number": 1, "password": "hunter2hunter2"}]})
    spec = {"root": {"type": "table", "from": "/issues", "where": {"field": "password", "is": "x"}}}
    (path := tmp_path / "a.view.json").write_text(as_text({"format": 1, "tool": "list_issues", "spec": spec}))
    printed = views("check", path, "--team", "acme")
    assert ("Nothing in this part" in printed, "hunter2" in printed) == (True, False)


@pytest.mark.usefixtures("with_browser", "_worker")
def test_a_check_gives_pictures_and_says_what_is_cut_off(tracker, url, editing_token, sample, settings, tmp_path):
    settings.ENDPOINT_TOKEN, path = editing_token, tmp_path / "issues.view.json"
    sample(Tool.objects.get(name="list_issues"), {"issues": issue_tracker.ISSUES})
    rows, chart = (
        triage()["root"],
        {"type": "chart", "from": "/issues", "x": "state", "aggregate": "count"},
    )
    spec = {"root": {"type": "stack", "children": [rows, chart, chart]}}
    path.write_text(as_text({"format": 1, "server": "shop", "tool": "list_issues", "spec": spec}))
    printed = views("check", path, "--url", url, "--pictures", tmp_path / "pictures")
    assert "Passed." in printed
    assert "Text is cut off in a card" in printed
    pictures = {each.name: each.read_bytes()[1:4] for each in tmp_path.glob("pictures/*/*")}
    assert pictures == {f"issues.{name}.png": b"PNG" for name in ("card", "full", "opened")}
    assert tracker.calls == []


@pytest.mark.usefixtures("tracker")
def test_a_caller_who_cannot_edit_is_told_why(url, origin, people, endpoint, browse, settings, tmp_path):
    assert "needs a token" in views("pull", tmp_path, "--url", url)
    settings.ENDPOINT_TOKEN = create_token(people.owner, endpoint, "Plain")
    assert "a token that edits views" in views("pull", tmp_path, "--url", url)
    assert "--team" in views("pull", tmp_path)
    assert "no client gets them" in browse(people.viewer).get(endpoint.get_absolute_url()).text

    schema = httpx2.get(f"{origin}/schemas/view.json", trust_env=False).json()
    assert schema == json.loads(views("schema"))
    validator, file = Draft202012Validator(schema), {"format": 1, "server": "shop", "tool": "list_issues"}
    assert validator.is_valid(file | {"spec": triage(detail=custom(["let a;", "let b;"]))})
    assert not validator.is_valid(file | {"spec": triage(colums=["title"])})
    assert views("skill").startswith("---\nname: genui-views")
