from typing import Any

from studio.gateway.snapshots import Snapshots


def routes(snapshots: Snapshots) -> list[Any]:
    return []
