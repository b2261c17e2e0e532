import sys

import pytest


@pytest.fixture(autouse=True)
def keep_main_module(monkeypatch):
    """A page run leaves app.py as `__main__`, which a later test's child processes would run."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
