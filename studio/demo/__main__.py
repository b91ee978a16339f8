import gc

# Collecting garbage among the imported modules, as they load and at exit, would take a third of a short run.
gc.disable()
from studio.demo.server import server  # noqa: E402

gc.freeze()
gc.enable()
server.run()
