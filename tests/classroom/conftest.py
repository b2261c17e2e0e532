import pytest

from war_engine.classroom.log_check import LogCheck


@pytest.fixture
def no_search(monkeypatch):
    monkeypatch.setattr(LogCheck, "_explanations", lambda *_: [])
