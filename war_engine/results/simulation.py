"""Many games under one set of settings."""

from collections.abc import Sequence
from concurrent.futures import Executor

from war_engine.game.counts import Holding
from war_engine.game.deals import HandInput
from war_engine.game.rules import Rules
from war_engine.results.result import Result
from war_engine.results.tally import Simulation
from war_engine.running.runner import Resources, last, run
from war_engine.settings import GAMES, SEED, make_settings
from war_engine.strategies.strategy import AnyStrategy


def simulate(
    rules: Rules | None = None,
    strategies: Sequence[AnyStrategy] | None = None,
    games: int = GAMES.default,
    seed: int = SEED.default,
    *,
    deal: str = "shuffled",
    aces: Holding = None,
    cards: Holding = None,
    jokers_held: Holding = None,
    best_held: Holding = None,
    hands: Sequence[HandInput] | None = None,
    shuffle_hands: bool = False,
    threads: int | None = None,
    executor: Executor | None = None,
) -> Result:
    """Play games 0 to `games` - 1 of this seed. Threads and executor never change the result.

    With deal="every" it plays each distinct deal once, whatever `games` says.
    """
    settings = make_settings(
        rules, strategies, seed, deal, aces, hands, shuffle_hands, cards, jokers_held, best_held
    )
    progress = run(Simulation(settings), GAMES.check(games), Resources(threads, executor))
    return Result(settings, last(progress).total)
