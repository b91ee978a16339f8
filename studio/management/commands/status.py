from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from studio.database.errors import explaining_database_errors, require_migrated
from studio.database.tables import Process
from studio.observability import processes
from studio.queries import health


class Command(BaseCommand):
    help = "Says what works, which processes run and which jobs are open. It fails if a part does not work."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--here", choices=Process.Role.values, help="only ask whether such a process runs on this host"
        )

    def handle(self, *, here: str | None, **_: Any) -> None:
        with explaining_database_errors():
            require_migrated()
            if here is None:
                self._report()
            elif not processes.running().filter(role=here, name__startswith=f"{processes.HOST}:").exists():
                raise CommandError(health.write_problem() or f"No {here} process is running on {processes.HOST}.")

    def _report(self) -> None:
        parts = health.check_services()
        for part in parts:
            self.stdout.write(f"{part.name:12}{part.problem or 'ok'}")
        for process in processes.running():
            self.stdout.write(f"{'process':12}{process.role} {process}, release {process.release}")
        for backlog in health.backlogs():
            if backlog.jobs:
                age = f"the oldest for {backlog.oldest_seconds:.0f} s"
                self.stdout.write(f"{'jobs':12}{backlog.jobs} {backlog.kind} {backlog.status}, {age}")
        if failing := [part.name for part in parts if part.problem]:
            raise CommandError(f"Not working: {', '.join(failing)}.")
