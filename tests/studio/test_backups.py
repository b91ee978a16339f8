import gzip
import io
import threading

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection

from studio.backups import archive, saving
from studio.database.tables import Process
from studio.models import Team, Version
from studio.observability.processes import Heartbeat
from tests.support import used_studio

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]


def run(*arguments):
    call_command(*arguments, stdout=(output := io.StringIO()), stderr=output)
    return output.getvalue()


def empty_the_database():
    call_command("flush", interactive=False)


def every_row():
    models = apps.get_models(include_auto_created=True)
    lasting = (model for model in models if model._meta.model_name not in ("event", "queuedmessage", "session"))
    return {model._meta.label: list(model._base_manager.order_by("pk").values()) for model in lasting}


@pytest.fixture
def backup(tmp_path, server):
    run("backup", file := tmp_path / "backup.jsonl")
    return file


@pytest.mark.database_engine
def test_every_row_comes_back_as_it_was(tmp_path, client):
    used_studio.fill()
    Team.objects.update(accent="#0f766e")
    client.force_login(Team.objects.get().memberships.first().user)
    before, file = every_row(), tmp_path / "backup.jsonl.gz"
    assert "keep a copy" in run("backup", file)
    assert (list(tmp_path.iterdir()), file.stat().st_mode & 0o777) == ([file], 0o600)
    for secret in (client.session.session_key, "for-the-shop", "model-key"):
        assert secret.encode() not in gzip.decompress(file.read_bytes())
    empty_the_database()
    assert "Restored" in run("restore", file)
    assert every_row() == before
    assert Team.objects.create(name="Next", slug="next").pk > before["studio.Team"][-1]["id"]


def test_an_old_database_is_migrated_and_so_is_its_backup_even_without_the_key(tmp_path, settings, tool, edit, approve):
    def standings():
        return list(Version.objects.values_list("number", "standing__state"))

    approve(edit(tool, "Approved"))
    edit(tool, "Draft")
    try:
        call_command("migrate", "studio", "0001", verbosity=0)
        run("backup", file := tmp_path / "backup.jsonl")
    finally:
        call_command("migrate", verbosity=0)
    assert standings() == [(2, "open"), (1, "approved")]
    assert "studio.standing" not in file.read_text()
    file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))  # As a checkout on Windows may have it.
    empty_the_database()
    settings.SECRET_KEY = "n" * 64
    with pytest.raises(CommandError, match="cannot read 1 of the backup's credentials"):
        run("restore", file)
    run("restore", file, "--without-key")
    assert standings() == [(2, "open"), (1, "approved")]


@pytest.mark.database_engine
def test_a_backup_is_of_one_moment_and_holds_up_no_writer(team):
    def add_a_team():
        Team.objects.create(name="Meanwhile", slug="meanwhile")
        connection.close()

    class SlowFile(io.BytesIO):
        def write(self, line):
            if not self.tell():
                (writer := threading.Thread(target=add_a_team)).start()
                writer.join()
            return super().write(line)

    saving.save(file := SlowFile())
    assert Team.objects.count() == 2
    assert (b"Acme" in file.getvalue(), b"Meanwhile" in file.getvalue()) == (True, False)


def test_a_backup_to_stdout_names_the_folders_of_wrap_that_it_leaves_out(team, tmp_path, settings, capsysbinary):
    settings.DATA_DIR, folder = tmp_path, tmp_path / "wrap" / ("a" * 16)
    folder.mkdir(parents=True)
    (folder / "studio.sqlite3").write_text("A database")
    assert f"Left out {folder}" in run("backup", "-")
    assert b"Acme" in capsysbinary.readouterr().out


@pytest.mark.database_engine
def test_nothing_is_overwritten(backup, tmp_path):
    with pytest.raises(CommandError, match="exists, and is left as it is"):
        run("backup", backup)
    with pytest.raises(CommandError, match="No such file or directory"):
        run("backup", tmp_path / "missing" / "backup")
    with pytest.raises(CommandError, match="This database is in use"):
        run("restore", backup)
    assert Team.objects.exists()
    empty_the_database()
    Heartbeat(Process.Role.WEB).beat()
    with pytest.raises(CommandError, match="Stop the studio first"):
        run("restore", backup)


def test_a_file_that_is_not_whole_is_refused_before_anything_is_written(backup, tmp_path):
    whole = backup.read_bytes()
    empty_the_database()
    later = io.BytesIO()
    archive.write(later, {"release": "9", "made_at": "", "migrations": [["studio", "9999_later"]]}, [])
    for content, message in [
        (b"", "not a GenUI Studio backup"),
        (b"SQLite format 3\0", "not a GenUI Studio backup"),
        (whole[:-200], "cut short or damaged"),
        (whole[: whole.rindex(b"{")], "cut short or damaged"),
        (whole.replace(b"Acme", b"Acne"), "cut short or damaged"),
        (gzip.compress(whole)[:-50], "cut short or damaged"),
        (later.getvalue(), "of a later release, with the migration studio.9999_later"),
    ]:
        backup.write_bytes(content)
        with pytest.raises(CommandError, match=message):
            run("restore", backup)
    with pytest.raises(CommandError, match="cannot be read: No such file"):
        run("restore", tmp_path / "missing")
    assert not Team.objects.exists()
