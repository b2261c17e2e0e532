"""How the recipe being built does: its win rate and rank, its rows' use, and improving it."""

from collections.abc import Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from war_engine.answers.settings_words import counter_condition
from war_engine.dashboard.build import editing
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import page, session
from war_engine.dashboard.widgets.controls import fold
from war_engine.game.options import Option
from war_engine.game.words import counted
from war_engine.links.flat_settings import SEAT_KEYS, command
from war_engine.questions.best_strategy import words
from war_engine.questions.best_strategy.charts import ladder
from war_engine.questions.best_strategy.improvement import Attempt, Improvement, Trial
from war_engine.results.lineup import Scores
from war_engine.results.pairings import pair
from war_engine.running.runner import FirstGames, Progress
from war_engine.settings import Settings
from war_engine.strategies.built_in import BUILT_IN
from war_engine.strategies.strategy import Strategy

RANK = Option("rank", "Where does it come among the built-in strategies?", "", False)
_MOST_DEALS = 10_000  # Every edit plays them again, and should be answered within a second.


def _deals() -> int:
    return min(session.get("games"), _MOST_DEALS)


def win_rate(pairing: Settings, rows: Sequence[DeltaGenerator]) -> Scores:
    """Also fills each row's place with how often it was used."""
    recipe, opponent = pairing.strategies

    def draw(progress: Progress[Scores]) -> None:
        page.answer(words.rate_sentence(progress.total, opponent))

    beside = "random" if recipe.text == "high_first" else "high_first"  # The command needs two.
    duel = recipe.text, beside, "--no-league", "--opponent", opponent.text, "--games", str(_deals())
    local = command("compare", session.flat_settings(), *duel, without=("games", *SEAT_KEYS))
    job = FirstGames(Trial.of(pairing), _deals())
    result = live.follow(job, draw, share=1 / 4, local_command=local).total
    uses = result.counts[0].tolist() if recipe.clauses else [1]
    for row, used in zip(rows, uses, strict=False):
        row.progress(used / max(1, sum(uses)), words.use_sentence(used, sum(uses)))
    page.limit_notice(result.games, job.games, local, "deals")
    return result


def rank(pairing: Settings, result: Scores) -> None:
    if area := fold(RANK):
        with area:
            _draw_rank(pairing, result)


def _draw_rank(pairing: Settings, result: Scores) -> None:
    """The built-ins are a job of their own, so that an edit does not play them again."""
    trial = Trial.of(*(pair(pairing, name, pairing.strategies[1]) for name in BUILT_IN))
    theirs = live.follow(FirstGames(trial, _deals()), is_extra=True, share=1 / 4).total
    st.markdown(words.rank_sentence(result, theirs))
    page.chart(ladder(result, theirs), "ladder")
    fewer = f" (the built-ins {theirs.games:,}, at this server's limit)"
    page.method(
        f"Each played {counted(result.games, 'deal')}{fewer * (theirs.games < result.games)} "
        "against this opponent, once from each seat. Compare can play more. "
        + (counter_condition(pairing.rules, BUILT_IN.values()) or "")
    )


def _accept(edited: Strategy, change: str) -> None:
    editing.store(edited)
    session.reveal("recipe")
    st.toast(f"Done. {change}")


def improvement(pairing: Settings) -> None:
    def status(attempt: Attempt) -> tuple[float, str]:
        racing = f"Racing {counted(attempt.tried, 'small change')}…"
        return attempt.done, "Checking the best one on fresh deals…" if attempt.fresh else racing

    switch = st.empty()
    switch.button("Stop", icon=":material/stop:", on_click=lambda: session.put(improve=False))
    try:
        attempt = live.follow(
            Improvement.of(pairing, session.get("games")), None, status, share=1 / 2
        )
    except ValueError as error:
        with switch:
            page.problem(error)
        return
    assert attempt.fresh
    with switch.container(border=True, key="improvement"):
        st.markdown(words.gain_sentence(attempt, attempt.fresh))
        if attempt.is_better:
            st.markdown(change := words.change_sentence(pairing.strategies[0], attempt.best))
            st.button(
                "Make this change",
                type="primary",
                on_click=_accept,
                args=(attempt.best, change),
            )
        page.method(words.attempt_sentence(attempt, attempt.fresh))
