"""A pytest plugin that sorts tests by what they need: which are `slow`, and which worker runs them when."""

import sys
from functools import cache

import pytest

SHARED_SERVERS = ("lab_window", "script_home", "jupyter", "server")
"""Fixtures that take seconds to start. All tests of one go to the same worker, so that it starts once."""
SLOW_FIXTURES = (*SHARED_SERVERS, "lab", "hub", "machine", "scripted", "playwright")
"""Fixtures that start a server or an agent, or drive a browser. Those whose tests take longest come first."""
OWN_SERVERS = {"Hosted", "Lab", "Machine"}
"""Helpers with which a test starts a host or a server for itself, and so another browser."""


@pytest.hookimpl(tryfirst=True)  # `-m` must see the marks.
def pytest_collection_modifyitems(config, items):
    for item in items:
        if _is_slow(item):
            item.add_marker("slow")
        if sys.platform == "darwin" and _presses_control(item.path):
            item.add_marker(pytest.mark.skip(reason="not on macOS: its file presses Ctrl where the editor wants Cmd"))
    if hasattr(config, "workerinput"):
        _group_for_workers(items)


@cache
def _presses_control(file):
    return b"Control+" in file.read_bytes()


def _is_slow(item):
    if item.get_closest_marker("extended"):
        return True
    calls_a_host_at_random = {"seed", "design"} <= set(item.fixturenames)
    starts_a_server = not OWN_SERVERS.isdisjoint(item.function.__code__.co_names)
    return calls_a_host_at_random or starts_a_server or _first_used(item, SLOW_FIXTURES) is not None


def _group_for_workers(items):
    """Put each test in a group for `--dist loadgroup`, long groups first, so that the workers finish together."""
    groups = {}
    for item in items:
        name = _first_used(item, SHARED_SERVERS) or item.nodeid.partition("::")[0]
        item.add_marker(pytest.mark.xdist_group(name))
        groups.setdefault(name, []).append(item)
    longest_first = sorted(groups.values(), key=lambda group: min(map(_rank, group)))
    items[:] = [item for group in longest_first for item in group]


def _rank(item):
    if item.get_closest_marker("extended"):  # Their downloads take long on a fresh machine, and leave the cores free.
        return -1
    fixture = _first_used(item, SLOW_FIXTURES)
    if fixture:
        return SLOW_FIXTURES.index(fixture)
    return len(SLOW_FIXTURES) + (0 if item.get_closest_marker("slow") else 1)


def _first_used(item, fixtures):
    return next((name for name in fixtures if name in item.fixturenames), None)
