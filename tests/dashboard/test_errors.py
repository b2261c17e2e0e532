"""A fault of ours is logged, and the visitor is told in plain words."""

from tests.helpers.pages import open_page
from war_engine.dashboard.shell import page


def test_an_unexpected_error_is_logged_and_shows_no_traceback(monkeypatch, caplog):
    monkeypatch.delenv("WAR_LAB_RAISE_ERRORS")
    monkeypatch.setattr(page, "show", lambda *_: {}["a secret"])
    (error,) = open_page("watch", "games=100&result=true").main.error
    assert error.value.startswith("Something went wrong on our side")
    assert "KeyError: 'a secret'" in caplog.text
