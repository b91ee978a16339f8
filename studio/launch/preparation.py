"""What is done once before a studio serves."""

import logging

from django.conf import settings
from django.core import checks
from django.core.management import CommandError, call_command

from studio.actions.setup import issue_setup_token
from studio.database.errors import explaining_database_errors
from studio.database.state import applied_migrations, known_migrations

logger = logging.getLogger(__name__)


def prepare_storage() -> None:
    """Checks that Redis and the database answer, and applies migrations."""
    if settings.REDIS_URL:
        from redis import Redis, RedisError

        try:
            with Redis.from_url(settings.REDIS_URL, socket_connect_timeout=5, socket_timeout=5) as redis:
                redis.ping()
        except (RedisError, ValueError) as error:
            raise CommandError(f"Redis cannot be reached: {str(error).rstrip('.')}. Check GENUI_REDIS_URL.") from None
    with explaining_database_errors():
        if known_migrations() - applied_migrations():  # Even with nothing to apply, `migrate` builds every model.
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def warn_of_settings() -> None:
    """Logs the studio's own system checks. Django's other checks would import every page."""
    for warning in checks.run_checks(tags=["studio"], include_deployment_checks=False, databases=["default"]):
        logger.warning("%s %s", warning.msg, warning.hint)


def greeting() -> str:
    if token := issue_setup_token():
        link = f"{settings.PUBLIC_URL}/setup/{token}/"  # Not `reverse`, which would load every page.
        return f"Open this one-time link to create your account and team:\n\n    {link}\n"
    return f"The studio is at {settings.PUBLIC_URL}/"
