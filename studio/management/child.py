"""`python -m studio.management.child MODULE ...` runs a module that ends with its supervisor, even after `kill -9`."""

import os
import runpy
import signal
import sys
import threading
import time

# Long enough for a web process to end stdio servers, which get 2 s after stdin closes and 2 s after SIGTERM.
GRACE_SECONDS = 8


def _end_with_supervisor() -> None:
    # The supervisor holds the other end of stdin and never writes, so this returns only when it is gone.
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(GRACE_SECONDS)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_end_with_supervisor, daemon=True).start()
    sys.argv.pop(0)
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
