import gc

pytest_plugins = ["tests.support.browser", "tests.support.selection"]

# By default, the garbage collector takes a third of the time of imports, and goes on scanning them afterwards.
gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()
