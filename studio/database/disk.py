"""Recognises a full disk, on which the database still answers reads."""

import errno
import shutil
import sqlite3

from django.conf import settings
from django.db import OperationalError, connection

# With less than this, SQLite can still write into its log's old pages, but soon fails on anything larger.
MIN_FREE_BYTES = 256 * 1024
_POSTGRESQL_DISK_FULL = "53100"


def is_sqlite_disk_full() -> bool:
    if connection.vendor != "sqlite":
        return False
    usage = shutil.disk_usage(settings.DATA_DIR)
    return usage.total > 0 and usage.free < MIN_FREE_BYTES  # Some network file systems report no sizes.


def means_full_disk(error: BaseException | None) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    return isinstance(error, OperationalError) and (
        getattr(error.__cause__, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        or getattr(error.__cause__, "sqlstate", None) == _POSTGRESQL_DISK_FULL
        or is_sqlite_disk_full()  # SQLite reports some of these failures only as an I/O error.
    )
