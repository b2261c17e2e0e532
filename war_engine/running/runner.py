"""The one way to run long work: jobs, and the budget, switch and threads that they run under.

A `Job` is a frozen value that yields snapshots. It reaches the kernel only through this module:
`run` for numbered games, an `Allowance` for calls that share a budget, and `call` for a single one.
All three go through `in_order`, the only place that hands work to a pool.
"""

from collections import deque
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field, replace
from itertools import takewhile
from random import Random
from typing import Any, Generic, Protocol, Self, TypeVar, runtime_checkable

from war_engine.game.options import Option, quoted
from war_engine.running.bridge.batches import CORES, SECOND
from war_engine.running.bridge.functions import FunctionError
from war_engine.running.pickling import check_can_travel
from war_engine.running.stop import Stop, StoppedError
from war_engine.settings import Settings

THREADS = Option(
    "threads", "Threads", "Chunks played at once (default: all cores).", None, (1, 256)
)

_CHUNK_WORK = SECOND // 25
_PAIRING_WORK = SECOND // 200  # in a chunk of a large contest, to outweigh setting the pairing up
_FUNCTION_PAIRING_WORK = SECOND // 60  # to outweigh sending it to a worker too
_FEW_PAIRINGS = 100
_LARGEST_CHUNK = 16_008  # At a power of two, a game's records would all fight for one cache set.
_STAGE_GROWTH = 8
_IN_FLIGHT_ELSEWHERE = 32
_SAMPLES = 32  # stretches of at most as many deals
_OVERRUN = 2  # The games that a plan rests on can miss the long ones, so it may take two budgets.
_POLL_SECONDS = 0.1

_POOL = ThreadPoolExecutor(256, "war")  # Threads start only when needed.


class SharedCores(Protocol):
    """A run's way to cores that it shares with others: see dashboard/serving/scheduler.py."""

    def submit(
        self, expected: float, stop: Stop, function: Callable[..., Any], *arguments: Any
    ) -> Future[Any]: ...


class Metered(Protocol):
    @property
    def work(self) -> int: ...


class Additive(Metered, Protocol):
    @property
    def games(self) -> int: ...
    def __add__(self, other: Self, /) -> Self: ...


Total = TypeVar("Total", bound=Additive)
Total_co = TypeVar("Total_co", bound=Additive, covariant=True)
Item = TypeVar("Item")
MeteredItem = TypeVar("MeteredItem", bound=Metered)
Snapshot_co = TypeVar("Snapshot_co", covariant=True)

# A function and its arguments. It is given the stop switch as one more, and must pickle.
Call = tuple[Callable[..., Item], tuple[Any, ...]]


class Job(Hashable, Protocol[Snapshot_co]):
    """A frozen value that names all that its result depends on, so that it is its own cache key.

    It must pickle, and so must its snapshots, because that is how the cache weighs them.
    """

    def snapshots(self, resources: "Resources") -> Iterator[Snapshot_co]:
        """The result as it forms. There is at least one, and the last is final."""


class Playable(Hashable, Protocol[Total_co]):
    """Numbered games whose results add up. Must pickle, to travel to another process."""

    @property
    def worst_work(self) -> int: ...
    def play(self, first: int, count: int, stop: Stop | None) -> Total_co: ...


@runtime_checkable
class Contest(Protocol):
    """A Playable with entrants, which can go on without one whose function fails."""

    @property
    def pairings(self) -> Sequence[Settings]: ...
    def without(self, failure: FunctionError) -> Any:
        """The contest that is left. Raises if there is none."""


class WorkLimitError(ValueError):
    """A job reached its ceiling. What it has would be biased, since it lacks the longest games."""

    def __str__(self) -> str:
        return "these games are so long that they are past this server's work limit"


class TooManyDealsError(WorkLimitError):
    """Every deal does not fit the budget, and the first so many would be a biased sample."""

    def __init__(self, deals: int, work: int) -> None:
        super().__init__(deals, work)
        self.deals, self.work = deals, work  # which it took to find this out

    def __str__(self) -> str:
        return f"all {self.deals:,} deals are past this server's work limit"


@dataclass(frozen=True)
class Resources:
    """Where a run happens, how much work it may do, and the switch that ends it."""

    threads: int | None = None
    executor: Executor | None = None
    budget: int | None = None
    stop: Stop = field(default_factory=Stop)
    lane: SharedCores | None = None  # on a server, where runs share the cores
    # A budget is planned for. At this much work, all the parts of a job together, it is refused.
    ceiling: int | None = None

    def __post_init__(self) -> None:
        THREADS.check(self.threads)
        if self.budget and self.ceiling is None:
            object.__setattr__(self, "ceiling", _OVERRUN * self.budget)
        if not isinstance(self.executor, Executor | None):
            raise ValueError(
                f"executor must be a concurrent.futures.Executor, not {quoted(self.executor)}"
            )

    @property
    def in_flight(self) -> int:
        return self.threads or (_IN_FLIGHT_ELSEWHERE if self.executor else CORES)

    def apart(self, **changes: Any) -> Self:
        """The same, with a switch of its own: one run may then stop without the rest of its job."""
        return replace(self, stop=self.stop.part(), **changes)

    def one_of(self, parts: int) -> Self:
        """The same, with one of so many equal parts of the budget."""
        return replace(self, budget=self.budget and max(1, self.budget // parts))

    def share(self, fraction: float) -> Self:
        """The same, with this fraction of the budget."""
        return replace(self, budget=self.budget and max(1, int(self.budget * fraction)))


@dataclass(frozen=True)
class Progress(Generic[Total]):
    total: Total
    affordable: int | None  # the games that the budget allows, once that is known
    deals: int | None = None  # where every deal is played
    sampling: int = 0  # the work of finding that they could be

    @property
    def is_biased(self) -> bool:
        """Deals come in dictionary order, so the first so many say nothing about the rest."""
        return self.deals is not None and self.total.games < self.deals

    def planned(self, games: int) -> int:
        """How many of the games asked for will be played, as far as is known."""
        return self.deals or min(games, self.affordable or games)


def games_a_chunk(work_a_game: int, chunk_work: int = _CHUNK_WORK) -> int:
    return max(1, min(chunk_work // work_a_game, _LARGEST_CHUNK))


def in_order(
    calls: Iterable[Call[Item]],
    resources: Resources,
    expected_work: int = 0,
) -> Generator[Item, None, None]:
    """The results of function(*arguments, stop) for each call, with only a few in flight.

    `expected_work` is that of the whole run, if known. A server does the lightest runs first.
    """
    executor, waiting = resources.executor or _POOL, iter(calls)
    # A switch cannot reach another process, but chunks are short.
    stop = None if resources.executor else resources.stop
    futures: deque[Future[Item]] = deque()
    try:
        while True:
            running = [future for future in futures if not future.done()]
            while len(running) < resources.in_flight and len(futures) < 4 * resources.in_flight:
                if (following := next(waiting, None)) is None:
                    break
                function, arguments = following
                if resources.lane and stop:
                    seconds = expected_work / SECOND
                    futures.append(resources.lane.submit(seconds, stop, function, *arguments))
                else:
                    futures.append(executor.submit(function, *arguments, stop))
                running.append(futures[-1])
            if resources.stop.is_set:
                raise StoppedError
            if resources.ceiling and resources.stop.work > resources.ceiling:
                raise WorkLimitError
            if not futures:
                return
            if futures[0].done():
                yield futures.popleft().result()
            else:
                wait(running, timeout=_POLL_SECONDS, return_when=FIRST_COMPLETED)
    finally:
        if futures:
            resources.stop.set()
        for future in futures:
            future.cancel()


def call(resources: Resources, function: Callable[..., Item], *arguments: Any) -> Item:
    """function(*arguments, stop) on the pool, which leaves this thread free to notice Ctrl-C."""
    return last(in_order([(function, arguments)], resources))


class Allowance:
    """A budget that is spent a call at a time, for work that is not one run of numbered games.

    A call counts whole or not at all, and in the order given, so threads never change what counts.
    """

    def __init__(self, resources: Resources) -> None:
        self.resources = resources
        self.spent = 0

    @property
    def is_used_up(self) -> bool:
        return self.resources.budget is not None and self.spent >= self.resources.budget

    def spend(self, calls: Iterable[Call[MeteredItem]]) -> Iterator[MeteredItem]:
        """Each call's result, up to and including the one that uses the budget up."""
        affordable = takewhile(lambda _: not self.is_used_up, calls)
        for result in in_order(affordable, self.resources):
            # Calls already in flight at the limit are ignored: their number depends on timing.
            if not self.is_used_up:
                self.spent += result.work
                yield result


def _settings_of(playable: Any) -> Sequence[Settings]:
    if hasattr(playable, "settings"):
        return [playable.settings]
    return getattr(playable, "pairings", ())


def deals_of(playable: Playable[Any]) -> int | None:
    """The number of deals, if its `settings` or `pairings` ask for every one."""
    return next((each.deck.deals for each in _settings_of(playable)), None)


def check_affordable(playable: Playable[Any], resources: Resources) -> int:
    """Refuse every deal at once if a scattered few show that they are past the budget.

    Returns the work that those few took.
    """
    deals, budget = deals_of(playable), resources.budget
    if not (deals and budget) or deals * playable.worst_work <= budget:
        return 0
    count = min(deals, _SAMPLES, games_a_chunk(playable.worst_work))
    starts = range(0, deals - count + 1, count)
    sample = Random(0).sample(starts, min(len(starts), _SAMPLES))
    calls = ((playable.play, (first, count)) for first in sample)
    work = 0
    for chunk in in_order(calls, resources.apart(threads=1)):
        work += chunk.work
        if work * deals > budget * count * len(sample):
            raise TooManyDealsError(deals, work)
    return work


def run(
    playable: Playable[Total],
    games: int,
    resources: Resources,
    resume: Progress[Total] | None = None,
) -> Iterator[Progress[Total]]:
    """The running total after each chunk.

    When a function fails, a contest begins again without it, so the total starts again too.
    Where the settings ask for every deal, all are played whatever `games` says, or it raises.
    """
    if resources.executor:
        check_can_travel(playable, resources.executor)
    pairings = playable.pairings if isinstance(playable, Contest) else ()
    chunk_work = _PAIRING_WORK * len(pairings) if len(pairings) > _FEW_PAIRINGS else _CHUNK_WORK
    play = _every_deal if deals_of(playable) else _in_stages
    while isinstance(playable, Contest) and any(each.has_function for each in playable.pairings):
        resume = None  # It may have had other entrants.
        try:
            yield from play(playable, games, resources.apart(), None, chunk_work)
            return
        except FunctionError as failure:
            playable = playable.without(failure)
    yield from play(playable, games, resources, resume, chunk_work)


def _every_deal(
    playable: Playable[Total],
    games: int,
    resources: Resources,
    resume: Progress[Total] | None,
    chunk_work: int,
) -> Iterator[Progress[Total]]:
    sampling = check_affordable(playable, resources)
    deals = deals_of(playable) or games
    try:
        for progress in _in_stages(
            playable, deals, resources.apart(budget=None), resume, chunk_work
        ):
            if resources.budget and progress.total.work > _OVERRUN * resources.budget:
                raise TooManyDealsError(deals, sampling + progress.total.work)
            yield replace(progress, deals=deals, sampling=sampling)
    except TooManyDealsError:
        raise
    except WorkLimitError:
        raise TooManyDealsError(deals, resources.stop.work) from None


def _in_stages(
    playable: Playable[Total],
    games: int,
    resources: Resources,
    resume: Progress[Total] | None,
    chunk_work: int,
) -> Iterator[Progress[Total]]:
    """Games go in stages that grow eightfold.

    The work done in the finished stages sets the chunk size and how many games the budget allows.
    So that number is fixed before those games are played, and none is dropped for being long.
    """
    total, affordable = (resume.total, resume.affordable) if resume else (None, None)
    stage_end = games_a_chunk(playable.worst_work, chunk_work)
    with_functions = sum(each.has_function for each in _settings_of(playable))
    chunk_work = max(chunk_work, _FUNCTION_PAIRING_WORK * with_functions)
    while (played := total.games if total else 0) < min(games, affordable or games):
        while stage_end <= played:
            stage_end *= _STAGE_GROWTH
        end = min(games, stage_end, affordable or games)
        size = chunk_work * played // total.work if total else end
        size = max(1, min(size, _LARGEST_CHUNK, -((played - end) // resources.in_flight)))
        calls = (
            (playable.play, (first, min(size, end - first))) for first in range(played, end, size)
        )
        expected_work = total.work * games // played if total else playable.worst_work
        for chunk in in_order(calls, resources, expected_work):
            total = total + chunk if total else chunk
            if resources.budget and total.games == stage_end and affordable is None:
                allowed = resources.budget * total.games // total.work
                affordable = (
                    max(allowed, stage_end) if allowed < stage_end * _STAGE_GROWTH else None
                )
            yield Progress(total, affordable)
    if resume and total is resume.total:
        yield resume


@dataclass(frozen=True)
class FirstGames(Generic[Total]):
    """The job of playing games 0 to `games` - 1."""

    playable: Playable[Total]
    games: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "games", deals_of(self.playable) or self.games)

    def snapshots(
        self, resources: Resources, resume: Progress[Total] | None = None
    ) -> Iterator[Progress[Total]]:
        return run(self.playable, self.games, resources, resume)


def last(items: Iterable[Item]) -> Item:
    return deque(items, maxlen=1)[0]
