import subprocess

import pytest
from django.core import checks

from studio.database.tables import Process
from studio.observability.processes import Heartbeat
from tests.support.product import MANAGE, clean_environment


def warnings():
    return [f"{each.msg} {each.hint}" for each in checks.run_checks(tags=["studio"], databases=["default"])]


@pytest.fixture(autouse=True)
def _given_key(db, settings):
    settings.SECRET_KEY_FILE = None


def test_sound_settings_give_no_warning(server):
    assert warnings() == []


@pytest.mark.parametrize(
    ("changes", "problem", "cure"),
    [
        ({"EXTERNAL_URL": "http://studio.example"}, "GENUI_PUBLIC_URL is not https", "Put a TLS proxy in front"),
        ({"EXTERNAL_URL": "https://studio.example"}, "GENUI_PROXY_COUNT is not set", "the number of proxies"),
        ({"SECRET_KEY": "changeme"}, "GENUI_SECRET_KEY has fewer than 50", "openssl rand"),
    ],
)
def test_a_doubtful_setting_is_named_with_its_cure(settings, changes, problem, cure):
    for name, value in changes.items():
        setattr(settings, name, value)
    [warning] = warnings()
    assert problem in warning
    assert cure in warning


def test_a_misspelt_name_is_noticed_and_those_of_kubernetes_are_not(monkeypatch):
    for name in ("GENUI_DATABSE_URL", "GENUI_SERVICE_HOST", "GENUI_PORT", "GENUI_SERVICE_PORT"):
        monkeypatch.setenv(name, "x")
    assert warnings() == ["GENUI_DATABSE_URL is not a setting, and is ignored. Did you mean GENUI_DATABASE_URL?"]


def test_another_key_is_noticed_in_stored_credentials_and_running_processes(settings, server):
    Heartbeat(Process.Role.WORKER).beat()
    former, settings.SECRET_KEY = settings.SECRET_KEY, "n" * 64
    credentials, process = warnings()
    assert "GENUI_SECRET_KEY cannot read 1 of the stored credentials" in credentials
    assert "has another secret key" in process
    settings.SECRET_KEY_FALLBACKS = [former]
    assert warnings() == []


@pytest.mark.slow
def test_djangos_checks_for_deployment_pass_with_a_public_url(tmp_path):
    variables = {"DATA_DIR": str(tmp_path), "PUBLIC_URL": "https://studio.example", "PROXY_COUNT": "1"}
    environment = clean_environment() | {f"GENUI_{name}": value for name, value in variables.items()}
    command = [*MANAGE, "check", "--deploy", "--fail-level", "WARNING"]
    done = subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, text=True)
    assert (done.stderr, done.stdout) == ("", "System check identified no issues (3 silenced).\n")
