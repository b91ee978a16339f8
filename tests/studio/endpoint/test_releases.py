"""What each release stored, this one migrates and reads. `scripts/make-release-fixture` adds a release."""

import json
from datetime import timedelta

import pytest
from django.conf import global_settings
from django.core.management import call_command
from django.utils import timezone

from genui.spec import validate_spec
from genui.spec.tree import spec_digest
from studio.backups import archive
from studio.gateway.snapshot import load_snapshot
from studio.models import Endpoint, Invitation, Job, Pack, Server, Thread, Tool, Turn, Version
from studio.queries.credentials import stored_credentials
from studio.queries.threads import call_in
from studio.queries.versions import needs_approval
from studio.secrets.encryption import is_readable
from tests.support import used_studio
from tests.support.clients import mcp_client
from tests.support.jobs import work
from tests.support.needs import ROOT
from tests.support.product import PASSWORD

pytestmark = pytest.mark.slow

RELEASES = ROOT / "tests/releases"


def versions_in(file):
    """Read from the text, not by the code under test."""
    heading, versions = {}, {}
    for line in map(json.loads, file.read_text().splitlines()):
        if isinstance(line, dict):
            heading = line
        elif heading["table"] == "studio.version":
            row = dict(zip(heading["columns"], line, strict=True))
            versions[row["id"]] = row["digest"], row["spec"]
    return versions


def test_this_release_has_a_fixture(settings):
    assert (RELEASES / f"{settings.VERSION}.jsonl").exists(), "run scripts/make-release-fixture"


def hold_a_change_and_serve_code(lines):
    """Makes the endpoint hold back the last tool's definition, and the gallery's latest version hold custom code."""
    tables, rows = {}, []
    for line in lines:
        if isinstance(line, dict):
            tables[line["table"]] = line["columns"], (rows := [])
        else:
            rows.append(line)

    def change(table, index, column, value):
        columns, rows = tables[table]
        rows[index][columns.index(column)] = value

    change("studio.endpointtool", -1, "held_id", tables["studio.tooldefinition"][1][-1][0])
    standings = [dict(zip(tables["studio.standing"][0], row, strict=True)) for row in tables["studio.standing"][1]]
    change("studio.tool", 1, "latest_id", next(each["version_id"] for each in standings if each["holds_code"]))


def with_stored_calls(file, folder):
    """The backup, with two calls in its thread as 0.1.0 stored them: by the tool's name, and without its ID."""
    calls = [{"toolCallId": name, "serverId": name, "toolInput": {}, "result": {}} for name in ("orders", "gone")]
    header, *lines = archive.read(file)
    heading = next(line for line in lines if isinstance(line, dict) and line["table"] == "studio.turn")
    messages = lines[lines.index(heading) + 1][heading["columns"].index("messages")]
    messages += [{"role": "activity", "content": call} for call in calls]
    hold_a_change_and_serve_code(lines)
    with (changed := folder / file.name).open("wb") as output:
        archive.write(output, header, lines)
    return changed


def assert_what_migrations_add_to_the_first_release():
    tool_ids = [call_in(Turn.objects.get(), name)[0] for name in ("orders", "gone")]
    assert tool_ids == [Tool.objects.get(entries__name="orders").uid.hex, None]
    *others, held = Tool.objects.all()
    assert all(tool.is_accepted and tool.name in tool.search_text for tool in others)
    assert (held.acceptance, held.held) == ("waiting", held.definitions.get().body)
    assert Server.objects.get().offering.is_accepted
    assert not any(needs_approval(tool.latest) for tool in Tool.objects.exclude(latest=None))


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("file", sorted(RELEASES.glob("*.jsonl")), ids=lambda file: file.stem)
@pytest.mark.database_engine
def test_a_release_is_migrated_and_every_version_read(file, settings, client, origin, tmp_path):
    settings.SECRET_KEY, settings.PASSWORD_HASHERS = used_studio.SECRET_KEY, global_settings.PASSWORD_HASHERS
    is_first = file.stem == "0.1.0"
    call_command("restore", with_stored_calls(file, tmp_path) if is_first else file)
    Server.objects.update(refresh_at=timezone.now() + timedelta(days=1))  # Its upstream is made up.

    assert client.post("/accounts/login/", {"login": "ada", "password": PASSWORD}).status_code == 302
    assert Server.objects.get().read_target().headers == used_studio.UPSTREAM.headers
    assert Invitation.objects.get().invitee == "Cy"
    assert not Server.objects.get().is_shared
    assert {is_readable(each.ciphertext) for each in stored_credentials()} == {True}
    for row in (Pack.objects.get(), Thread.objects.get(), Server.objects.get(), Endpoint.objects.get()):
        assert client.get(row.get_absolute_url()).status_code == 200
    with mcp_client(f"{origin}/mcp/acme/default", used_studio.TOKEN) as caller:
        assert used_studio.APPROVED_TITLE in caller.view("orders")
    if is_first:
        assert_what_migrations_add_to_the_first_release()

    work(Job.Kind.CHECK)  # The job that was open.
    assert set(Version.objects.values_list("report__outcome", flat=True)) == {"passed"}
    stored = versions_in(file)
    assert {version.pk: (version.digest, version.spec) for version in Version.objects.all()} == stored
    for version in Version.objects.all():
        assert spec_digest(validate_spec(version.spec)) == version.digest
        for page in ("", "view/", "review/", "export/spec/"):
            assert client.get(version.tool.get_absolute_url() + page, {"version": version.number}).status_code == 200
        Tool.objects.filter(pk=version.tool_id).update(latest=version)
        for dialect in Endpoint.Dialect.values:
            assert version.tool.name in load_snapshot("acme/default", dialect=dialect, drafts=True).tools
