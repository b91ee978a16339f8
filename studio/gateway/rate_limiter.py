import time
from collections import OrderedDict

MAX_CALLERS = 50_000


class RateLimiter:
    """A token bucket for each caller, which holds a minute's worth of requests."""

    def __init__(self) -> None:
        self._full_at: OrderedDict[tuple[int, str], float] = OrderedDict()

    def wait_for(self, endpoint_id: int, caller: str, per_minute: int) -> float:
        """Counts a request and returns 0 or, if the caller is over the limit, returns the seconds to wait."""
        now, key = time.monotonic(), (endpoint_id, caller)
        full_at = max(self._full_at.get(key, now), now) + 60 / per_minute
        if (wait := full_at - now - 60) > 0.001:
            return wait
        self._full_at[key] = full_at
        self._full_at.move_to_end(key)
        if len(self._full_at) > MAX_CALLERS:
            self._full_at.popitem(last=False)
        return 0
