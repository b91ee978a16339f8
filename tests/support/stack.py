"""docker-compose.yml as plain processes: its own commands, variables and health checks, and deploy/haproxy.cfg.

Only addresses are changed, each to a free port on loopback. PostgreSQL and Redis are this machine's.
"""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx2
import psycopg
import yaml
from prometheus_client.parser import text_string_to_metric_families

from tests.support import needs, services
from tests.support.loopback import free_port
from tests.support.product import clean_environment
from tests.support.waiting import PATIENCE_SECONDS, wait_until

WEBS = ("web-1", "web-2")
# Five processes import at once, maybe beside those of a second stack.
START_SECONDS = 2 * PATIENCE_SECONDS


def compose_config(folder, **variables):
    """What `docker compose config` makes of the file, with these variables in compose.env."""
    shutil.copy(needs.ROOT / "docker-compose.yml", folder)
    (folder / "compose.env").write_text("".join(f"{name}={value}\n" for name, value in variables.items()))
    command = [*needs.compose(), "--env-file", "compose.env", "config"]
    return subprocess.run(command, cwd=folder, env=clean_environment(), capture_output=True, text=True)


class Container:
    def __init__(self, name, service, folder, localised):
        self.name = name
        self.port = None
        self._service, self._folder, self._localised = service, folder, localised
        self._log, self._output = folder / f"{name}.log", folder / f"{name}.out"
        self.process = None

    @property
    def origin(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        return self._log.read_text()

    @property
    def output(self):
        return self._output.read_text()

    def logged(self, **facts):
        lines = map(json.loads, self.log.rpartition("\n")[0].splitlines())
        return [line for line in lines if facts.items() <= line.items()]

    def start(self):
        with self._log.open("a") as log, self._output.open("a") as output:
            self.process = subprocess.Popen(**self._launch(self._service["command"]), stdout=output, stderr=log)

    def run(self, *command, **settings):
        """As `docker compose run` would."""
        return subprocess.run(**self._launch(command, **settings), capture_output=True, text=True)

    def is_healthy(self):
        assert self.process.poll() is None, f"{self.name} ended: {self.log}"
        return self.run(*self._service["healthcheck"]["test"][1:]).returncode == 0

    @contextmanager
    def replaced(self):
        """The block ends its process. Afterwards it starts again, as Docker would see to."""
        try:
            yield self.process
        finally:
            self.kill()
            self.start()

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def _launch(self, command, **settings):
        variables = {
            name: self._localised(self, str(value)) for name, value in self._service.get("environment", {}).items()
        }
        variables |= {
            f"GENUI_{name}": str(value) for name, value in ({"DATA_DIR": self._folder / self.name} | settings).items()
        }
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"], "/usr/sbin"])
        return {
            "args": [self._localised(self, str(part)) for part in command],
            "env": clean_environment() | variables | {"PATH": path, "no_proxy": "127.0.0.1"},
            "cwd": self._folder,
            "stdin": subprocess.DEVNULL,
        }


class Stack:
    def __init__(self, folder, postgresql, redis, **settings):
        needs.program("haproxy", also_in=["/usr/sbin"])
        needs.program("wget")
        self.postgresql, self.redis, self._folder = postgresql, redis, folder
        self.secrets = {
            name: secrets.token_hex(32) for name in ("GENUI_SECRET_KEY", "POSTGRES_PASSWORD", "GENUI_METRICS_TOKEN")
        }
        self.origin = f"http://127.0.0.1:{(port := free_port())}"
        variables = {f"GENUI_{name}": value for name, value in (settings | {"PUBLIC_URL": self.origin}).items()}
        config = compose_config(folder, **self.secrets, **variables)
        assert config.returncode == 0, config.stderr
        self.containers = {}
        for name, service in yaml.safe_load(config.stdout)["services"].items():
            replicas = service.get("deploy", {}).get("replicas")
            for each in [f"{name}-{number + 1}" for number in range(replicas)] if replicas else [name]:
                if name not in ("postgres", "redis"):
                    self.containers[each] = Container(each, service, folder, self._localised)
        self.migrate, self.proxy = self.containers.pop("migrate"), self["proxy"]
        self.webs = [self[name] for name in WEBS]
        self.workers = [container for name, container in self.containers.items() if name.startswith("worker")]
        self.proxy.port = port
        for web in self.webs:
            web.port = free_port()

    def __getitem__(self, name):
        return self.containers[name]

    @contextmanager
    def up(self):
        configuration = (needs.ROOT / "deploy/haproxy.cfg").read_text()
        for web in self.webs:
            configuration = configuration.replace(f"{web.name}:8000", f"127.0.0.1:{web.port}")
        configuration = configuration.replace("parse-resolv-conf", f"nameserver unasked 127.0.0.1:{free_port()}")
        (self._folder / "haproxy.cfg").write_text(self._localised(self.proxy, configuration))
        self.migrate.start()
        assert self.migrate.process.wait(START_SECONDS) == 0, self.migrate.log
        with ExitStack() as started:
            for container in self.containers.values():
                started.callback(container.kill)
                container.start()
            self.wait_until_whole()
            yield self

    def wait_until_whole(self):
        """Until every process says that it runs, and the proxy passes requests to both web processes."""

        def is_whole():
            for container in self.containers.values():
                assert container.process.poll() is None, f"{container.name} ended: {container.log}"
            said = {int(name.rpartition(":")[2]) for (name,) in self.query("select name from studio_process")}
            states = [re.findall(rf"web/{name} is (UP|DOWN)", self.proxy.log)[-1:] for name in WEBS]
            ours = {each.process.pid for each in self.containers.values() if each is not self.proxy}
            return ours <= said and ["DOWN"] not in states and all(self.is_ready(web) for web in self.webs)

        wait_until(is_whole, "the stack", START_SECONDS)

    def is_ready(self, web):
        try:
            return httpx2.get(f"{web.origin}/readyz", trust_env=False).status_code == 200
        except httpx2.TransportError:
            return False

    def query(self, sql, *values):
        with psycopg.connect(self.postgresql.url) as connection:
            return connection.execute(sql, values).fetchall()

    def scrape(self, origin=None):
        """Every sample of /metrics."""
        headers = {"authorization": f"Bearer {self.secrets['GENUI_METRICS_TOKEN']}"}
        response = httpx2.get(f"{origin or self.origin}/metrics", headers=headers, trust_env=False, timeout=60)
        families = text_string_to_metric_families(response.raise_for_status().text)
        return [sample for family in families for sample in family.samples]

    def _localised(self, container, text):
        for theirs, ours in {
            "@postgres/genui": "@" + self.postgresql.url.partition("@")[2],
            "redis://redis:6379/0": self.redis.url,
            "/usr/local/etc/haproxy/": f"{self._folder}/",
            "0.0.0.0": "127.0.0.1",
        }.items():
            text = text.replace(theirs, ours)
        return re.sub(r"(?:^|(?<=:))8000\b", str(container.port), text)


@contextmanager
def running_stack(folder, **settings):
    with (
        services.postgresql_service() as postgresql,
        services.redis_service() as redis,
        Stack(folder, postgresql, redis, **settings).up() as stack,
    ):
        yield stack
