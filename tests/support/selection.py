"""Which tests a run includes, and how it spreads them over processes."""

import os
from pathlib import Path

import pytest
from xdist.scheduler import LoadFileScheduling

# Each of these folders starts one set of servers for all its files.
SHARING_SERVERS = ("tests/journeys/stack", "tests/journeys/neighbours")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run the slow tests")


@pytest.hookimpl(wrapper=True)  # The marks must come before `-m` reads them, and the order after pytest-django's.
def pytest_collection_modifyitems(config, items):
    for item in items:
        is_costly = _is_journey(item) or "chromium" in item.fixturenames
        if is_costly and not item.get_closest_marker("quick"):
            item.add_marker("slow")
    if not (config.getoption("--all") or _names_its_tests(config)):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]
    yield
    # The longest files go first, so that no process is left alone with one at the end.
    items.sort(key=lambda item: (not _is_journey(item), not item.nodeid.startswith(SHARING_SERVERS)))


def _is_journey(item):
    return item.nodeid.startswith("tests/journeys/")


def _names_its_tests(config):
    return any(config.getoption(name) for name in ("file_or_dir", "keyword", "markexpr", "lf"))


def pytest_xdist_auto_num_workers(config):
    """No workers for a single file. Otherwise two for each core, since tests wait about half of the time."""
    files = {argument.partition("::")[0] for argument in config.getoption("file_or_dir")}
    if len(files) == 1 and Path(*files).is_file():
        return 0
    return min(2 * (os.cpu_count() or 1), 8)


class _Scheduling(LoadFileScheduling):
    def _split_scope(self, nodeid):
        return next((folder for folder in SHARING_SERVERS if nodeid.startswith(folder)), super()._split_scope(nodeid))


def pytest_xdist_make_scheduler(config, log):
    config.option.loadscopereorder = False
    return _Scheduling(config, log)
