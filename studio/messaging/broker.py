"""A kombu transport on a table of the studio's own database, so that Celery runs without Redis.

A message leaves the table when a worker takes it. That is enough, because a job's row is the truth and the sweeper
sends a lost message again.
"""

import logging
import time
from collections.abc import Callable
from queue import Empty
from typing import Any

from django.db import OperationalError, connection
from kombu.transport import virtual
from kombu.utils import json

from studio.database.errors import explain_to_operator
from studio.database.state import release_connection
from studio.database.tables import QueuedMessage, newest_id

logger = logging.getLogger(__name__)

RETRY_SECONDS = 2


class Channel(virtual.Channel):
    from_transport_options = (*virtual.Channel.from_transport_options, "when_empty")
    when_empty: Callable[[], None] = staticmethod(lambda: None)
    """A transport option: what to call whenever a worker finds no message."""
    _retry_at = 0.0
    """When to look at the table again after a failure, or 0 while the database works."""

    def _put(self, queue: str, message: dict[str, Any], **_: Any) -> None:
        QueuedMessage.objects.create(queue=queue, body=json.dumps(message))

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        """Waits out a failure. Celery would reconnect at once, and on a full disk succeed and fail again forever."""
        if time.monotonic() < self._retry_at:
            raise Empty
        try:
            message = _take(queue)
        except OperationalError as error:
            if not self._retry_at:
                logger.warning("The worker cannot take jobs, and keeps trying: %s", explain_to_operator(error))
            self._retry_at = time.monotonic() + RETRY_SECONDS
            release_connection()
            raise Empty from None
        self._retry_at = 0.0
        if message is None:
            self.when_empty()
            raise Empty
        return json.loads(message.body)

    def _size(self, queue: str) -> int:
        return QueuedMessage.objects.filter(queue=queue).count()

    def _purge(self, queue: str) -> int:
        return QueuedMessage.objects.filter(queue=queue).delete()[0]


def _take(queue: str) -> QueuedMessage | None:
    while newest_id(QueuedMessage) and (message := QueuedMessage.objects.filter(queue=queue).order_by("pk").first()):
        deleted, _ = QueuedMessage.objects.filter(pk=message.pk).delete()
        if deleted:  # Otherwise another worker took it first.
            return message
    return None


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "database"
    polling_interval = 0.05
    connection_errors = (*virtual.Transport.connection_errors, OperationalError)

    def close_connection(self, transport: Any) -> None:
        super().close_connection(transport)
        connection.close_if_unusable_or_obsolete()
