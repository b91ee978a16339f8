"""The operators' admin. It shows every model but no secret, and makes changes only through actions."""

from studio.web.admin import people, tables
from studio.web.admin.base import site

__all__ = ["people", "site", "tables"]
