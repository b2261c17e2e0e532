"""Watch it settle: the running win rate, and separate samples of the same games."""

from collections.abc import Sequence

from war_engine.dashboard.shell import page, session
from war_engine.dashboard.widgets.controls import fold, option_buttons
from war_engine.game.options import Option
from war_engine.questions.winners import answers
from war_engine.results import settling
from war_engine.results.scenarios import Scenario

SETTLE = Option("settle", "Watch it settle: how many games are enough?", "", False)
SAMPLE = Option(
    "sample",
    "Games in each sample",
    "",
    "100",
    labels={str(size): f"{size:,}" for size in settling.SAMPLE_SIZES},
)


def show(scenarios: Sequence[Scenario]) -> None:
    if not (area := fold(SETTLE)):
        return
    running, separate = area.columns(2, gap="large")
    with running:
        page.show(answers.running_rate(scenarios))
    if not scenarios[0].result.settings.deck.deals:
        with separate:
            page.show(answers.separate_samples(scenarios, int(session.get(SAMPLE.name))))
            option_buttons(SAMPLE)
