import re
import stat
from dataclasses import fields

import pytest
from django.core.exceptions import ImproperlyConfigured

from studio.config.data_folder import generated_secret
from studio.config.environment import Environment, read_environment
from tests.support.needs import ROOT


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("GENUI_PUBLIC_URL", "studio.example"),
        ("GENUI_PUBLIC_URL", "https://example.com/studio"),
        ("GENUI_DATABASE_URL", "mysql://me:hunter2@db/shop"),
        ("GENUI_REDIS_URL", "localhost:6379"),
        ("GENUI_ALLOWED_NETWORKS", "10.0.0.0/8, intranet"),
        ("GENUI_JOB_LEASE_SECONDS", "0"),
        ("GENUI_JOB_LEASE_SECONDS", "999999999999"),
        ("GENUI_EMAIL_URL", "smtp://me:hunter2/x@mail"),
        ("GENUI_EMAIL_URL", "smtp://mail"),
        ("GENUI_OIDC_URL", "https://id.example"),
        ("GENUI_PUBLIC_URL", "https://studio.example:https"),
        ("GENUI_DATABASE_URL", "postgres://me:hunter2/x@db/shop"),
        ("GENUI_DATABASE_URL", "postgres://me:hunter2@db"),
        ("GENUI_REDIS_URL", "redis://:hunter2@[cache"),
        ("GENUI_METRICS_TOKEN", "hunter2"),
        ("GENUI_LOG_FORMAT", "yaml"),
        ("GENUI_DRAIN_SECONDS", "20s"),
        ("GENUI_KEEP_CALLS_DAYS", "0"),
    ],
)
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(ImproperlyConfigured, match=name) as error:
        read_environment({name: value})
    assert "hunter2" not in str(error.value)


def test_the_sandbox_needs_an_origin_of_its_own():
    with pytest.raises(ImproperlyConfigured, match="GENUI_SANDBOX_URL must have another host"):
        read_environment({"GENUI_PUBLIC_URL": "https://a.example", "GENUI_SANDBOX_URL": "https://A.example/"})


def test_a_faulty_prompt_is_named_at_the_start(tmp_path):
    (tmp_path / "refine.md").write_text("Please: $instruction")
    assert read_environment({"GENUI_PROMPTS_DIR": str(tmp_path)}).prompts_dir == tmp_path
    (tmp_path / "refine.md").write_text("Please: $wish")
    with pytest.raises(ImproperlyConfigured, match=r"GENUI_PROMPTS_DIR: refine\.md cannot use \$wish"):
        read_environment({"GENUI_PROMPTS_DIR": str(tmp_path)})


def test_the_environment_wins_over_a_dotenv_file_as_windows_saves_it(tmp_path, monkeypatch):
    (tmp_path / ".env").write_bytes("\ufeffGENUI_LLM_MODEL=from-file\r\nGENUI_LLM_API_KEY=from-file\r\n".encode())
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GENUI_LLM_MODEL")
    monkeypatch.setenv("GENUI_LLM_API_KEY", "from-shell")
    environment = read_environment()
    assert (environment.llm_model, environment.llm_api_key) == ("from-file", "from-shell")


def test_the_generated_secret_is_kept_and_private(tmp_path):
    assert generated_secret(tmp_path) == generated_secret(tmp_path)
    assert len(generated_secret(tmp_path)) >= 50
    assert stat.S_IMODE((tmp_path / "secret-key").stat().st_mode) == 0o600


def test_every_setting_is_documented():
    documented = re.findall(r"^\| `GENUI_(\w+)`", (ROOT / "docs/settings.md").read_text(), re.MULTILINE)
    assert sorted(documented) == sorted(field.name.upper() for field in fields(Environment))
