"""Every use of a private part of httpx2, whose transports take no network backend, and hold nothing but `_pool`."""

import httpcore2
import httpx2


class AsyncPoolTransport(httpx2.AsyncHTTPTransport):
    def __init__(self, pool: httpcore2.AsyncConnectionPool) -> None:
        self._pool = pool


class PoolTransport(httpx2.HTTPTransport):
    def __init__(self, pool: httpcore2.ConnectionPool) -> None:
        self._pool = pool
