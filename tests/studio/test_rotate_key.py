import io
import re

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command

from studio.actions.connections import read_secret, swap_secret
from studio.actions.llm import set_model
from studio.actions.webhooks import set_webhook
from studio.database.tables import Process
from studio.models import Server, Webhook
from studio.observability.processes import Heartbeat
from studio.secrets import key_file
from studio.secrets.encryption import encrypt, is_readable

NEW = "n" * 64


def rotate():
    call_command("rotate_key", stdout=(output := io.StringIO()))
    return output.getvalue()


def ciphertexts():
    """By what they look like, in any column of any table."""
    rows = (row for model in apps.get_models() for row in model._base_manager.values_list())
    return re.findall(r"gAAAAA[\w=-]{60,}", " ".join(map(str, rows)))


@pytest.fixture
def former(settings, people, team, server, model):
    """The key under which one credential of each kind is stored."""
    set_model(people.operator, team, model.config())
    set_webhook(people.owner, team, "https://hooks.test/path")
    swap_secret(server.pk, "tokens", "team", None, "A token", None)
    settings.SECRET_KEY_FILE = None
    return settings.SECRET_KEY


@pytest.mark.database_engine
def test_credentials_work_before_during_and_after_a_rotation(settings, former, server, upstream, team):
    settings.SECRET_KEY, settings.SECRET_KEY_FALLBACKS = NEW, [former]
    assert server.read_target().url == upstream.url
    assert "with the new key: 4." in rotate()
    assert "with the new key: 0." in rotate()
    settings.SECRET_KEY_FALLBACKS = []
    assert [(is_readable(each), is_readable(each, [former])) for each in ciphertexts()] == [(True, False)] * 4
    assert Server.objects.get().read_target().url == upstream.url
    assert read_secret(server.pk, "tokens") == "A token"
    assert team.audit_entries.filter(action="team.rotate_key").count() == 1


def test_sign_ins_outlast_the_change_of_key(settings, former, client, people):
    client.force_login(people.viewer)
    settings.SECRET_KEY, settings.SECRET_KEY_FALLBACKS = NEW, [former]
    assert client.get("/t/acme/").status_code == 200


def test_it_changes_nothing_without_both_keys_or_while_a_process_has_the_former(settings, former):
    before = ciphertexts()
    Heartbeat(Process.Role.WEB).beat()
    settings.SECRET_KEY = NEW
    with pytest.raises(CommandError, match="GENUI_FALLBACK_SECRET_KEY to the former"):
        rotate()
    settings.SECRET_KEY_FALLBACKS = [former]
    with pytest.raises(CommandError, match=r"The web process \S+ has another GENUI_SECRET_KEY"):
        rotate()
    assert ciphertexts() == before


def test_what_neither_key_reads_is_named_and_kept(settings, former):
    Webhook.objects.update(encrypted_url=(lost := encrypt("https://hooks.test/", "a key that is lost")))
    settings.SECRET_KEY, settings.SECRET_KEY_FALLBACKS = NEW, [former]
    with pytest.raises(CommandError, match=r"left as they are: webhook \d+\.$"):
        rotate()
    assert [each for each in ciphertexts() if not is_readable(each, [NEW])] == [lost]


@pytest.mark.parametrize("was_interrupted", [False, True])
def test_a_generated_key_is_replaced_and_the_former_kept(settings, former, tmp_path, was_interrupted):
    settings.SECRET_KEY_FILE = file = tmp_path / "secret-key"
    file.write_text(former)
    if was_interrupted:
        key_file.begin_replacing(file)
    output = rotate()
    [kept] = set(tmp_path.iterdir()) - {file}
    assert str(kept) in output
    assert kept.read_text() == former != file.read_text()
    assert {each.stat().st_mode & 0o777 for each in (file, kept)} == {0o600}
    assert [is_readable(each, [file.read_text()]) for each in ciphertexts()] == [True] * 4


def test_a_generated_key_stays_while_the_studio_runs(settings, former, tmp_path):
    settings.SECRET_KEY_FILE = tmp_path / "secret-key"
    Heartbeat(Process.Role.WORKER).beat()
    with pytest.raises(CommandError, match="Stop the studio first"):
        rotate()
