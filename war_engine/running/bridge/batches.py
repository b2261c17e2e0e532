"""Python's side of the kernel: one call plays a batch of games."""

import hashlib
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
from loky import cpu_count
from numpy.typing import NDArray

from war_engine.game.outcomes import Ending
from war_engine.kernel import entries, state, whole_game
from war_engine.kernel.bounds import CLAUSES
from war_engine.running.bridge.builds import build_for, is_saved
from war_engine.running.bridge.functions import Asker, in_worker
from war_engine.running.bridge.prepare import prepare, prepare_to_explain, set_first_deal
from war_engine.running.bridge.views import FunctionState
from war_engine.running.stop import Stop, StoppedError
from war_engine.running.workers.inside import Worker
from war_engine.running.workers.pool import Pool
from war_engine.settings import Settings
from war_engine.strategies.functions import FileFunction

Counts = NDArray[np.int64]

SECOND = 10**9  # of work: see play_work
POT_COUNTS = state.POT_COUNTS
GROUPS = 128  # of deals: see results/sums.py

_WATCHER_WORK = 50
_COUNTING_WORK = 15
_FUNCTION_WORK = 3000  # for a short function: the time that it really takes is not counted

CORES = cpu_count()  # within a container's quota
_WORKERS = Pool(CORES)


class Batch(NamedTuple):
    first: int
    records: dict[str, Counts]  # by entries.COLUMNS; winners count from 0
    depths: Counts
    by_copies: Counts
    clause_uses: Counts  # by seat and clause of its recipe
    work: int
    # Of the player explained, if any:
    pot_sums: Counts  # by group, power and POT_COUNTS
    examples: Counts  # by power and lost / won: the first game and round, or zeros

    @property
    def ended(self) -> NDArray[np.bool_]:
        """Which games ended in a win or a draw."""
        return self.records["ending"] <= Ending.EQUAL_PILES

    @property
    def endings(self) -> Counts:
        return np.bincount(self.records["ending"], minlength=len(Ending))


def stream_key(*numbers: int) -> int:
    """The kernel's key for a seed, or for a side stream named by a seed and more numbers."""
    digest = hashlib.sha256(" ".join(map(str, numbers)).encode()).digest()
    return int.from_bytes(digest[:8], "little", signed=True)


@lru_cache(maxsize=160)
def play_work(settings: Settings, is_explained: bool = False) -> int:
    """Roughly the nanoseconds that one play takes on one core.

    Limits count this instead of time, so a limited run is the same on every machine.
    """
    setups, cards = prepare(settings), len(settings.deck.cards)
    setup = setups[0]
    counters = sum(strategy.has_memory for strategy in settings.strategies)
    work = 25 + 5 * settings.rules.players + (40 if counters else 0)
    if is_explained:
        work += _COUNTING_WORK
    elif setups["fast_path"].any():
        # The fast path pays for each stop: at a tie, or at the end of the smaller pile.
        tie_percent = 100 * sum(copies**2 for copies in settings.deck.copies.values()) // cards**2
        fast = (2 + tie_percent // 2 + 100 // cards) * (1 + counters)
        fast += 6 * (settings.rules.winnings == "side_pile_shuffled")
        fast += 6 * any(setup[name] for name in ("recipes", "casualties", "ties"))
        # Most rounds of a larger game are played by its last two players.
        work = fast if setup["fast_path"] else (work + 3 * fast) // 4
    work += _WATCHER_WORK * int(setup["watchers"]).bit_count()
    if settings.has_function:
        work += _FUNCTION_WORK
    if setup["shufflers"]:
        work += 2 * cards
    return work


def worst_work(settings: Settings, is_explained: bool = False) -> int:
    """About the most work that one game can take."""
    return settings.rules.round_limit * play_work(settings, is_explained) + _deal_work(settings)


def _deal_work(settings: Settings) -> int:
    a_card = 5 + (10 + 2 * settings.rules.players) * bool(settings.deck.seating)
    return 200 + a_card * len(settings.deck.cards)


def play_batch(
    settings: Settings, first: int, count: int, stop: Stop | None = None, **how: Any
) -> Batch:
    """Play games `first` onward. `how` is for `_play`."""
    a_play, dealing = play_work(settings, bool(how.get("explained"))), count * _deal_work(settings)
    play = partial(_play, settings, first, count, **how)
    with (stop or Stop()).meter(a_play, dealing) as meter:
        if meter[whole_game.STOP]:
            raise StoppedError
        is_sent = not how.get("kept") and _workers_can_play(settings)
        batch = in_worker(_WORKERS, settings, play, meter) if is_sent else play(meter=meter)
    return batch._replace(work=int(meter[whole_game.EFFORT]) * a_play + dealing)


def _workers_can_play(settings: Settings) -> bool:
    """Until the kernel is saved, each would compile it. Meanwhile they are sent pot after pot."""
    kinds = {type(each.function) for each in settings.strategies if each.function is not None}
    return kinds == {FileFunction} and is_saved(entries.play_games)


def _play(
    settings: Settings,
    first: int,
    count: int,
    *,
    meter: Counts | None = None,
    begin: int = entries.FROM_DEAL,
    position: NDArray[Any] | None = None,
    key: int | None = None,
    kept: FunctionState | None = None,
    best_comeback_only: bool = False,
    explained: int = 0,
) -> Batch:
    """From their deals, or on from a position (an array of one game). A worker has its own meter.

    `explained` is a player whose wars and captures are to be counted.
    """
    states = np.zeros(whole_game.STATES, state.GAME_STATE)
    if position is None:
        set_first_deal(states[whole_game.CURRENT], settings.deck, first, count)
    records = np.empty((len(entries.COLUMNS), count), np.int64)
    depths = np.zeros(state.GAME_STATE["depths"].shape, np.int64)
    copies = settings.deck.copies
    by_copies = np.zeros((len(copies) + 1, max(copies.values()) + 1, 2), np.int64)
    examples = np.zeros((len(copies) + 1, 2, 2), np.int64)
    pot_sums = np.zeros((GROUPS if explained else 0, len(copies) + 1, len(POT_COUNTS)), np.int64)
    setups = prepare_to_explain(settings, explained) if explained else prepare(settings)
    play_games = build_for(entries.play_games, setups[0], [] if position is None else ["positions"])
    play = partial(
        play_games,
        states,
        setups,
        begin,
        states if position is None else position,
        stream_key(settings.seed) if key is None else key,
        first,
        best_comeback_only,
        records,
        depths,
        by_copies,
        pot_sums,
        examples,
        np.frombuffer(Worker.board, np.int64) if meter is None else meter,
    )
    Asker(settings, states, kept).run(play) if settings.has_function else play()
    uses = states[whole_game.CURRENT]["batch_clause_uses"].reshape(CLAUSES, -1).T.copy()
    columns = dict(zip(entries.COLUMNS, records, strict=True))
    return Batch(first, columns, depths, by_copies, uses, 0, pot_sums, examples)
