"""A database or Redis that cannot be used, met by a real command with the real settings."""

import socket
import ssl

import pytest
import trustme

from tests.support.loopback import free_port
from tests.support.product import Product
from tests.support.raw_upstream import NEW, RawUpstream

pytestmark = pytest.mark.slow

WAKE_A_WORKER = "from studio.config.celery import app; app.send_task('studio.run_job', args=[1])"


def failure_of(folder, *arguments, **settings):
    with Product(folder, *arguments, settings=settings) as command:
        assert command.wait() == 1
    return command.stderr


def test_a_message_does_not_wait_forever_for_a_silent_redis(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"redis://127.0.0.1:{silent.getsockname()[1]}/0"
        assert "OperationalError: Timeout" in failure_of(tmp_path, "shell", "-c", WAKE_A_WORKER, REDIS_URL=url)


def test_the_broker_checks_the_certificate_of_redis(tmp_path):
    untrusted = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(untrusted)
    with RawUpstream(NEW, tls=untrusted) as impostor:
        url = impostor.url.replace("https:", "rediss:").replace("/mcp", "/0")
        assert "certificate verify failed" in failure_of(tmp_path, "shell", "-c", WAKE_A_WORKER, REDIS_URL=url)


def test_an_unknown_option_of_the_database_is_named(tmp_path):
    url = f"postgres://genui@127.0.0.1:{free_port()}/genui?ssl_mode=require"
    assert failure_of(tmp_path, "prepare", DATABASE_URL=url).endswith('"ssl_mode". Check GENUI_DATABASE_URL.\n')


@pytest.mark.parametrize("command", [["prepare"], ["invalidate", "acme"]], ids=" ".join)
def test_a_damaged_sqlite_file_is_named(tmp_path, command):
    (tmp_path / "data").mkdir()
    (file := tmp_path / "data/studio.sqlite3").write_text("Something else entirely. " * 100)
    assert failure_of(tmp_path, *command).endswith(f"file is not a database. Check {file}.\n")
