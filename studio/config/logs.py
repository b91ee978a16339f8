"""Django's LOGGING."""

from typing import Any

from studio.config.environment import Environment
from studio.observability.logs import JsonFormatter, TextFormatter, trail


def logging_settings(environment: Environment, secret_key: str) -> dict[str, Any]:
    """Builds LOGGING. Libraries log only warnings and errors, since below that they quote arguments and results."""
    is_json, level = environment.log_format == "json", environment.log_level.upper()
    quiet = "ERROR" if level == "ERROR" else "WARNING"
    formatter = {"()": JsonFormatter if is_json else TextFormatter, "secrets": [secret_key, *environment.secrets()]}
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"chosen": formatter},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "chosen"}},
        "root": {"handlers": ["stderr"], "level": quiet},
        "loggers": {
            "studio": {"level": level},
            trail.name: {"level": level if is_json else quiet},  # A line for each request would flood a terminal.
            "django": {"level": quiet},
            "django.request": {"level": "ERROR"},
            "psycopg.pool": {"level": "ERROR"},  # Whoever needed the connection reports its failure.
        },
    }
