import os
import sys
from unittest.mock import patch

import pytest


def pytest_configure(config):
    os.environ["WAR_LAB_RAISE_ERRORS"] = "1"
    config.addinivalue_line("markers", "frugal: a browser test whose server has a small work limit")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.slow)
    # The longest test goes first, or one worker would end on it while the others stand idle.
    items.sort(key=lambda item: item.path.name != "test_install.py")


@pytest.fixture(autouse=True, scope="session")
def skip_component_discovery():
    """Each AppTest would search every installed package for components. Ours are all inline."""
    manager = "streamlit.components.v2.component_manager.BidiComponentManager"
    with patch(f"{manager}.discover_and_register_components"):
        yield


@pytest.fixture(autouse=True)
def keep_main_module(monkeypatch):
    """A page run leaves app.py as `__main__`, which a later test's child processes would run."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
