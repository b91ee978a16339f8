import time

PATIENCE_SECONDS = 150


def wait_until(probe, what="the condition", seconds=PATIENCE_SECONDS):
    """The probe's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := probe()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value
