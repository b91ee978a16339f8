"""Django's pooled PostgreSQL engine, made to fail at once while the server is away and to recover at once after.

The pool by itself waits out its whole timeout without naming the cause, and after a restart of the server it sleeps
1, 2, 4 s and so on between the dead connections that it tries.
"""

import time
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool, PoolTimeout

# How long to wait for a connection while other threads use them all. The pool's timeout is one round of this.
MAX_WAIT_SECONDS = 10


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        deadline, is_known_to_answer = time.monotonic() + MAX_WAIT_SECONDS, False
        while True:
            try:
                connection = super().get_new_connection(conn_params)
                if self.pool is None or _is_alive(connection, self.pool):
                    return connection
            except PoolTimeout:
                if time.monotonic() >= deadline:
                    raise
                if not is_known_to_answer:
                    psycopg.connect(**conn_params).close()  # Raises the real error if the server is down.
                    is_known_to_answer = True


def _is_alive(connection: psycopg.Connection[Any], pool: ConnectionPool[Any]) -> bool:
    try:
        pool.check_connection(connection)
    except psycopg.OperationalError:
        pool.putconn(connection)  # The pool replaces it.
        return False
    return True
