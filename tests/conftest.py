import gc
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings

# These start first, the longest ahead, or one worker would end on one while the others stand idle.
LONGEST_SLOW = [
    "test_install.py",
    "test_walk.py",
    "test_where_features_meet.py",
    "test_bounds.py",
    "test_cluster.py",
    "test_workers.py",
    "test_docs.py",
    "test_controls.py",
]
OUTSIDE_DATA = "are not here"  # ends the reason of a test that reads other people's files


def pytest_configure(config):
    os.environ["WAR_LAB_RAISE_ERRORS"] = "1"
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its idle threads spin on a core.
    gc.set_threshold(20_000)  # Pages make many small objects, and few cycles.
    settings.register_profile(
        "any speed", deadline=None, suppress_health_check=[HealthCheck.too_slow]
    )
    settings.load_profile("any speed")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Browser tests stay together at the front, where one worker and its server get them all."""

    def place(item):
        is_long = item.get_closest_marker("slow") and item.path.name in LONGEST_SLOW
        rank = LONGEST_SLOW.index(item.path.name) if is_long else len(LONGEST_SLOW)
        return rank, item.path.parent.name != "browser"

    items.sort(key=place)


def pytest_collection_finish():
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") and OUTSIDE_DATA not in str(report.longrepr):
        report.outcome = "failed"
        report.longrepr = f"With CI set, nothing may skip: {report.longrepr}"
    return report


@pytest.fixture(autouse=True, scope="session")
def lean_page_runs():
    """Spare every AppTest run what a server does only once. Browser tests have all of it."""
    from streamlit.runtime.scriptrunner.script_cache import ScriptCache
    from streamlit.testing.v1 import app_test, local_script_runner

    scripts, poll = ScriptCache(), local_script_runner.require_widgets_deltas

    def wait(runner, timeout):
        """AppTest would take Python's lock from the page a thousand times a second."""
        runner._script_thread.join(timeout)
        if not runner.script_stopped():
            poll(runner, 0)

    with (
        # It would search every installed package for components. Ours are all inline.
        patch.object(app_test.BidiComponentManager, "discover_and_register_components"),
        patch.object(app_test, "ScriptCache", lambda: scripts),
        patch.object(local_script_runner, "ScriptCache", lambda: scripts),
        patch.object(local_script_runner, "require_widgets_deltas", wait),
        # It would give the heap back to the system every second, for the rest of the tests.
        patch("war_engine.dashboard.serving.live.warm_up"),
    ):
        yield


@pytest.fixture(autouse=True)
def keep_main_module(monkeypatch):
    """A page run leaves app.py as `__main__`, which a later test's child processes would run."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])


@pytest.fixture
def small_limit(monkeypatch):
    """A work limit below the least that a host can set, for pages whose work grows to fill it."""
    from war_engine.dashboard.serving import limits

    monkeypatch.setenv(limits.WORK_SECONDS.name, "1")
    monkeypatch.setattr(limits, "SECOND", limits.SECOND // 5)
    return limits.work_budget()


@pytest.fixture(scope="session")
def other_process():
    """An executor that shares nothing with this process."""
    with ProcessPoolExecutor(1, get_context("spawn")) as executor:
        yield executor
