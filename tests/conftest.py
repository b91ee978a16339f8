import gc
import os
from functools import cache

import httpcore2
import pytest

pytest_plugins = ["tests.support.browser", "tests.support.database", "tests.support.selection"]

# By default, the garbage collector takes a third of the time of imports, and goes on scanning them afterwards.
gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(autouse=True, scope="session")
def _shared_tls_contexts():
    """Each HTTP client would load the system's certificates again, which takes longer than most requests."""
    build = httpcore2.default_ssl_context

    @cache
    def context_for(_cert_file, _cert_folder, **options):
        return build(**options)

    def shared(**options):
        return context_for(os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR"), **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(httpcore2, "default_ssl_context", shared)
        yield
