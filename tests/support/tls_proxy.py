"""A TLS proxy on loopback, as a tunnel would be. It adds no header that would give it away."""

import ssl
from contextlib import asynccontextmanager, contextmanager, suppress

import anyio
from anyio.from_thread import start_blocking_portal
from anyio.streams.tls import TLSListener


def server_context(authority):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    return context


@contextmanager
def tls_proxy(authority, to_port):
    """Yields its origin."""

    async def carry(source, sink, scope):
        with suppress(anyio.BrokenResourceError, anyio.ClosedResourceError, OSError):
            async for chunk in source:
                await sink.send(chunk)
        scope.cancel()

    async def serve(outside):
        async with outside, await anyio.connect_tcp("127.0.0.1", to_port) as inside, anyio.create_task_group() as tasks:
            tasks.start_soon(carry, outside, inside, tasks.cancel_scope)
            tasks.start_soon(carry, inside, outside, tasks.cancel_scope)

    @asynccontextmanager
    async def running():
        plain = await anyio.create_tcp_listener(local_host="127.0.0.1")
        async with plain, anyio.create_task_group() as tasks:
            tasks.start_soon(TLSListener(plain, server_context(authority), standard_compatible=False).serve, serve)
            yield f"https://127.0.0.1:{plain.extra(anyio.abc.SocketAttribute.local_port)}"
            tasks.cancel_scope.cancel()

    with start_blocking_portal() as portal, portal.wrap_async_context_manager(running()) as origin:
        yield origin
