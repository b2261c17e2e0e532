"""Many games under one set of settings."""

from collections.abc import Sequence
from concurrent.futures import Executor
from typing import Unpack

from war_engine.game.rules import Rules
from war_engine.results.result import Result
from war_engine.results.tally import Simulation
from war_engine.running.runner import Resources, last, run
from war_engine.settings import GAMES, SEED, DealArguments, lists_deal_arguments, make_settings
from war_engine.strategies.strategy import AnyStrategy


@lists_deal_arguments
def simulate(
    rules: Rules | None = None,
    strategies: Sequence[AnyStrategy] | None = None,
    games: int = GAMES.default,
    seed: int = SEED.default,
    *,
    threads: int | None = None,
    executor: Executor | None = None,
    **dealing: Unpack[DealArguments],
) -> Result:
    """Play games 0 to `games` - 1 of this seed. Threads and executor never change the result.

    With deal="every" it plays each distinct deal once, whatever `games` says.
    """
    settings = make_settings(rules, strategies, seed, **dealing)
    progress = run(Simulation(settings), GAMES.check(games), Resources(threads, executor))
    return Result(settings, last(progress).total)
