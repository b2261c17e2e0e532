import sys

import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.slow)
    # The longest test goes first, or one worker would end on it while the others stand idle.
    items.sort(key=lambda item: item.path.name != "test_install.py")


@pytest.fixture(autouse=True)
def keep_main_module(monkeypatch):
    """A page run leaves app.py as `__main__`, which a later test's child processes would run."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
