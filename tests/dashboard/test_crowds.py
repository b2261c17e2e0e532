"""What keeps a crowd moving: the visitor limit, shared drawings, and work that can be stopped."""

import threading
from dataclasses import dataclass
from types import SimpleNamespace

import pytest
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from tests.helpers.pages import open_page
from war_engine import Rules
from war_engine.dashboard.serving import limits, live, turns
from war_engine.questions.winners import charts
from war_engine.results.per_game import GamesCsv
from war_engine.results.remembering import remembered, remembering
from war_engine.results.tally import Simulation
from war_engine.running.bridge.batches import SECOND
from war_engine.running.bridge.tracing import Tracer
from war_engine.running.runner import Resources, last, run
from war_engine.running.stop import Stop, StoppedError
from war_engine.settings import Settings
from war_engine.single_game.game_files import GameFile, write_csv, write_json
from war_engine.single_game.replays import PlayerChoices, replay_game, replay_within


def test_past_the_limit_a_visitor_is_told_to_wait_and_is_then_served(monkeypatch):
    monkeypatch.setenv(limits.VISITORS.name, "1")
    told = []
    with turns.admissions(1).join() as earlier_visitor:

        def tell(_, words, **__):
            told.append(words)
            earlier_visitor.leave()

        monkeypatch.setattr(DeltaGenerator, "info", tell)
        app = open_page("overview", "games=100")
    assert "you are waiting: number 1 in line" in told[0]
    assert any("From 100 games" in caption.value for caption in app.caption)
    assert not turns.admissions(1).is_busy
    assert not turns.DRAWING.is_busy


def test_visitors_on_one_link_share_its_figures(monkeypatch):
    shown = []
    monkeypatch.setattr(st, "plotly_chart", lambda figure, key, **_: shown.append((key, figure)))
    for seed in (71, 71, 72):
        open_page("overview", f"games=100&seed={seed}")
    first, same, other = (figure for key, figure in shown if key == "wins")
    assert same is first
    assert other is not first


def test_drawings_are_kept_by_result_and_view_and_never_for_library_users():
    draw, result = remembered(lambda result, view: [view]), ["has no hash"]
    with remembering():
        first = draw(result, "log")
        assert draw(result, "linear") == ["linear"]
        assert draw(result, "log") is first
        assert draw(result.copy(), "log") is not first
        with remembering(False):  # as for an interim result
            assert draw(result, "log") is not first
            interim = draw(result, "parity")
        assert draw(result, "parity") is not interim
        for view in range(256):
            draw(result, view)
        assert draw(result, "log") is not first
    played = live._result(Simulation(Settings()).play(0, 10, None), Settings())
    assert charts.win_rates(played) is not charts.win_rates(played)


stopped = threading.Event()


@dataclass(frozen=True)
class Endless:
    def snapshots(self, resources):
        while not resources.stop.is_set:
            stopped.wait(0.01)
        stopped.set()
        yield ""


def test_a_download_ends_when_its_visitor_leaves(monkeypatch):
    server = SimpleNamespace(is_active_session=lambda _: False)
    monkeypatch.setattr(live.runtime, "get_instance", lambda: server)
    with pytest.raises(StoppedError):
        live.download(Endless())()
    assert stopped.wait(60)


def test_the_per_game_download_has_the_games_that_the_budget_gave_the_page():
    budget = SECOND // 50
    shown = last(run(Simulation(Settings()), 10**6, Resources(budget=budget))).total.games
    text = last(GamesCsv(Settings(), 10**6).snapshots(Resources(budget=budget)))
    assert text.count("\n") - 1 == shown < 10**6


@pytest.mark.parametrize("write", [write_json, write_csv])
def test_a_games_file_obeys_stop(write):
    stop = Stop()
    stop.set()
    with pytest.raises(StoppedError):
        GameFile(replay_game(Settings(), 0), write, 10**6)._text(stop)


def test_a_shuffle_in_every_round_obeys_stop_and_the_budget():
    settings, stop = Settings(Rules(ranks=99, suits=5, round_limit=100_000)), Stop()
    choices = PlayerChoices(95_000, frozenset(range(1, 95_001)))
    stop.set()
    tracer = Tracer.deal(settings, 0)
    with pytest.raises(StoppedError):
        choices.skip_to(tracer, choices.rounds, stop)
    assert tracer.rounds == 0
    with pytest.raises(ValueError, match="work limit"):
        replay_within(Resources(budget=SECOND), settings, 0, choices)
