"""`python -m studio.launch.child GRACE MODULE ...` runs a module that ends with its supervisor."""

import os
import runpy
import signal
import sys
import threading
import time


def _end_with_supervisor(grace_seconds: int) -> None:
    # The supervisor holds the other end of stdin and never writes, so this returns only when it is gone.
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(grace_seconds)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_end_with_supervisor, args=[int(sys.argv[1])], daemon=True).start()
    del sys.argv[:2]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
