import time

PATIENCE_SECONDS = 150


def wait_until(probe, what="the condition", seconds=PATIENCE_SECONDS):
    """The probe's first true value."""
    deadline = time.monotonic() + seconds
    while True:
        started = time.monotonic()
        if value := probe():
            return value
        now = time.monotonic()
        assert now < deadline, f"gave up waiting for {what}"
        # A costly probe runs less often, or it would take the processor from the work that it waits for.
        time.sleep(min(max(4 * (now - started), 0.05), 0.25))
