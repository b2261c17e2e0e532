"""Results as figures and as a notebook's summary."""

import subprocess
import sys
from io import StringIO

import pandas as pd
import pytest

from war_engine import compare, search, simulate, vary
from war_engine.notebook import _charts

NAMED = "<i>A$ = HHL"
RESULTS = {
    "simulate": lambda: simulate(strategies=[NAMED, "random"], games=200),
    "compare": lambda: compare(strategies=[NAMED, "low_first"], games=100),
    "search": lambda: search(length=2, budget=20_000, games=100),
}


@pytest.mark.parametrize("kind", RESULTS)
def test_every_result_draws_its_charts_and_sums_itself_up(kind):
    result = RESULTS[kind]()
    for name in _charts(result):
        title = result.plot(name).layout.title
        assert (" games" in title.subtitle.text) != (name == "frequency")  # That one is arithmetic.
        assert "<i>" not in title.subtitle.text
    summary = result._repr_html_()
    assert "<table" in summary
    assert "<i>" not in summary
    assert ("&lt;i&gt;A$" in summary) == (kind in ("simulate", "compare"))


def test_a_plot_holds_the_results_own_figures():
    result = simulate(strategies=["H", "random"], games=200)
    assert list(result.plot().data[0].x) == [wins / 200 for wins in result.wins]
    assert list(result.plot("aces").data[0].y) == result.by_aces()["rate"].tolist()
    with pytest.raises(ValueError, match="no chart called 'ace'; it has wins, aces"):
        result.plot("ace")


def test_a_grid_carries_its_true_values_where_the_colours_are_logarithms():
    result = vary({"suits": [1, 2], "strategy": [NAMED, "random"]}, games=50)
    layout = result.plot("rounds", log="y").layout
    saved = pd.read_csv(StringIO(layout.meta["csv"]))
    assert saved["rounds_low"].tolist() == pytest.approx(result.table()["rounds_low"].tolist())
    assert layout.title.subtitle.text.startswith("50 games from each seat in each cell")
    assert "&lt;i&gt;A$" in result._repr_html_()


def test_a_run_that_draws_nothing_loads_no_figure():
    script = (
        "import sys, war_engine; result = war_engine.simulate(games=1); "
        "is_loaded = lambda: print('plotly.basedatatypes' in sys.modules); "
        "is_loaded(); result.plot(); is_loaded()"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.split() == ["False", "True"]
