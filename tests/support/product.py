"""The product as a separate process, started the way a user starts it."""

import html
import os
import re
import signal
import subprocess
import sys
import uuid
from contextlib import suppress
from functools import cached_property

import httpx2
import psutil

from tests.support.needs import ROOT
from tests.support.waiting import PATIENCE_SECONDS, wait_until

MANAGE = [sys.executable, ROOT / "manage.py"]
PASSWORD = "correct horse battery"
# Otherwise a test's product runs the static checks only, which is much quicker.
FINDING_A_BROWSER = {"BROWSER": "", "UNSANDBOXED_CODE": "1"}


def clean_environment():
    ours = ("GENUI_", "DJANGO_", "CELERY_", "OPENAI_", "PYTHONPATH", "VIRTUAL_ENV")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)}


class Product:
    def __init__(self, folder, *arguments, settings=None, command=MANAGE, stdin=subprocess.DEVNULL):
        self.data = folder / "data"
        (cwd := folder / "empty").mkdir(exist_ok=True)
        self._stdout, self._stderr = (folder / f"{uuid.uuid4().hex}.{name}" for name in ("out", "err"))
        settings = {"DATA_DIR": self.data, "BROWSER": "none"} | (settings or {})
        self._environment = clean_environment() | {f"GENUI_{name}": str(value) for name, value in settings.items()}
        with self._stdout.open("w") as stdout, self._stderr.open("w") as stderr:
            self.process = subprocess.Popen(
                [*command, *arguments],
                cwd=cwd,
                env=self._environment,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                start_new_session=True,
                # A shell's background job ignores Ctrl-C, and children would inherit that.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )

    @property
    def stdout(self):
        return self._stdout.read_text()

    @property
    def stderr(self):
        return self._stderr.read_text()

    @cached_property
    def url(self):
        """The first URL on stdout: the setup link or the studio under `serve`, and the endpoint under `wrap`."""

        def printed():
            assert self.process.poll() is None, f"it ended: {self.stderr}"
            return re.search(r"https?://\S+(?=\n)", self.stdout)

        return wait_until(printed, "a URL")[0]

    @property
    def origin(self):
        return re.match(r"https?://[^/]+", self.url)[0]

    def run(self, *arguments):
        """The output of another command on the same data."""
        done = subprocess.run([*MANAGE, *arguments], env=self._environment, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def descendants(self, word=""):
        children = psutil.Process(self.process.pid).children(recursive=True)
        return [child for child in children if is_alive(child) and word in " ".join(_command_line(child))]

    def press_ctrl_c(self):
        os.killpg(self.process.pid, signal.SIGINT)
        return self.wait()

    def wait(self):
        return self.process.wait(PATIENCE_SECONDS)

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        self.process.terminate()
        try:
            self.wait()
        finally:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
        if failure:
            print(self.stderr)


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def _command_line(process):
    with suppress(psutil.NoSuchProcess):
        return process.cmdline()
    return []


class Visitor(httpx2.Client):
    """Uses the pages over HTTP, for tests that are about processes rather than what a page looks like."""

    def __init__(self, product, verify=True):
        super().__init__(
            base_url=product.origin, verify=verify, follow_redirects=True, timeout=PATIENCE_SECONDS, trust_env=False
        )

    def set_up(self, link):
        self.get(link).raise_for_status()
        return self.submit(link, username="ada", password=PASSWORD, team_name="Acme")

    def submit(self, path, /, **fields):
        token = next(value for name, value in self.cookies.items() if name.endswith("_csrf"))
        response = self.post(path, data={"csrfmiddlewaretoken": token, **fields})
        return response if response.is_redirect else response.raise_for_status()

    def consent(self, url, **answer):
        """Where the consent page at `url` sends the browser once it is answered."""
        page = self.get(url).raise_for_status().text
        fields = re.findall(r'<input type="hidden" name="(?!csrf)(\w+)" value="([^"]*)"', page)
        data = {name: html.unescape(value) for name, value in fields} | (answer or {"allow": "yes"})
        return self.submit(url, **data).headers["location"]

    def tool_path(self, name):
        return re.search(rf'href="(/t/[^"]+)">{name}</a>', self.get("/t/acme/tools/").text)[1]
