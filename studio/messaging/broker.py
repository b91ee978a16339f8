"""A kombu transport on a table of the studio's own database, so that Celery runs without Redis.

A message leaves the table when a worker takes it. That is enough, because a job's row is the truth and the sweeper
sends a lost message again.
"""

from queue import Empty
from typing import Any

from django.db import OperationalError, connection
from kombu.transport import virtual
from kombu.utils import json

from studio.database.tables import QueuedMessage, newest_id


class Channel(virtual.Channel):
    def _put(self, queue: str, message: dict[str, Any], **_: Any) -> None:
        QueuedMessage.objects.create(queue=queue, body=json.dumps(message))

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        while newest_id(QueuedMessage) and (
            message := QueuedMessage.objects.filter(queue=queue).order_by("pk").first()
        ):
            deleted, _ = QueuedMessage.objects.filter(pk=message.pk).delete()
            if deleted:  # Otherwise another worker took it first.
                return json.loads(message.body)
        raise Empty

    def _size(self, queue: str) -> int:
        return QueuedMessage.objects.filter(queue=queue).count()

    def _purge(self, queue: str) -> int:
        return QueuedMessage.objects.filter(queue=queue).delete()[0]


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "database"
    polling_interval = 0.05
    connection_errors = (*virtual.Transport.connection_errors, OperationalError)

    def close_connection(self, transport: Any) -> None:
        super().close_connection(transport)
        connection.close_if_unusable_or_obsolete()
