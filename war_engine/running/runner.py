"""Plays a job's games in chunks, on the shared threads or on any executor.

Chunks are added up in game order, so every result on the way covers games 0 to n-1 in full.
"""

import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Protocol, Self, TypeVar

from war_engine.game.options import Option, quoted
from war_engine.running.batches import Stop, StoppedError

THREADS = Option(
    "threads", "Threads", "Chunks played at once (default: all cores).", None, (1, 256)
)

SECOND = 10**9  # of work: see batches.play_work
_CHUNK_WORK = SECOND // 25
_LARGEST_CHUNK = 1 << 14
_STAGE_GROWTH = 8
_IN_FLIGHT_ELSEWHERE = 32

# Threads start only when needed. There can be more than cores so that the system shares the cores
# among runs, and nobody queues behind another's very long game.
_POOL = ThreadPoolExecutor(256, "war")


def _give_way() -> None:
    if sys.platform == "linux":  # Elsewhere this would slow the whole process, not one thread.
        with suppress(OSError):
            os.nice(10)


# On a shared server, the stages that take a run past a second give way to quicker runs.
_PATIENT_POOL = ThreadPoolExecutor(256, "war-patient", _give_way)


class Additive(Protocol):
    @property
    def games(self) -> int: ...
    @property
    def work(self) -> int: ...
    def __add__(self, other: Self, /) -> Self: ...


Total = TypeVar("Total", bound=Additive)
Total_co = TypeVar("Total_co", bound=Additive, covariant=True)
Item = TypeVar("Item")


class Job(Protocol[Total_co]):
    """Must pickle, to travel to another process."""

    @property
    def worst_work(self) -> int: ...
    def play(self, first: int, count: int, stop: Stop | None) -> Total_co: ...


@dataclass(frozen=True)
class Resources:
    """Where a run happens, how much work it may do, and the switch that ends it."""

    threads: int | None = None
    executor: Executor | None = None
    budget: int | None = None
    stop: Stop = field(default_factory=Stop)

    def __post_init__(self) -> None:
        THREADS.check(self.threads)
        if not isinstance(self.executor, Executor | None):
            raise ValueError(
                f"executor must be a concurrent.futures.Executor, not {quoted(self.executor)}"
            )

    @property
    def in_flight(self) -> int:
        return self.threads or (_IN_FLIGHT_ELSEWHERE if self.executor else cores())

    def one_of(self, parts: int) -> Self:
        """The same, with one of so many equal parts of the budget."""
        return replace(self, budget=self.budget and max(1, self.budget // parts))


@dataclass(frozen=True)
class Progress(Generic[Total]):
    total: Total
    affordable: int | None  # the games that the budget allows, once that is known

    def planned(self, games: int) -> int:
        """How many of the games asked for will be played, as far as is known."""
        return min(games, self.affordable or games)


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def games_a_chunk(work_a_game: int) -> int:
    return max(1, min(_CHUNK_WORK // work_a_game, _LARGEST_CHUNK))


def in_order(
    calls: Iterable[tuple[Callable[..., Item], tuple[Any, ...]]],
    resources: Resources,
    pool: Executor = _POOL,
) -> Generator[Item, None, None]:
    """The results of function(*arguments, stop) for each call, with only a few in flight."""
    executor, waiting = resources.executor or pool, iter(calls)
    # A switch cannot reach another process, but chunks are short.
    stop = None if resources.executor else resources.stop
    futures: deque[Future[Item]] = deque()
    try:
        while True:
            running = [future for future in futures if not future.done()]
            while len(running) < resources.in_flight and len(futures) < 4 * resources.in_flight:
                if (call := next(waiting, None)) is None:
                    break
                futures.append(executor.submit(call[0], *call[1], stop))
                running.append(futures[-1])
            if resources.stop.is_set:
                raise StoppedError
            if not futures:
                return
            if futures[0].done():
                yield futures.popleft().result()
            else:
                wait(running, timeout=0.2, return_when=FIRST_COMPLETED)
    finally:
        if futures:
            resources.stop.set()
        for future in futures:
            future.cancel()


def run(
    job: Job[Total], games: int, resources: Resources, resume: Progress[Total] | None = None
) -> Iterator[Progress[Total]]:
    """The running total after each chunk.

    Games go in stages that grow eightfold. The work done in the finished stages sets the chunk size
    and how many games the budget allows. So that number is fixed before those games are played,
    and none is dropped for being long.
    """
    total, affordable = (resume.total, resume.affordable) if resume else (None, None)
    stage_end = games_a_chunk(job.worst_work)
    while (played := total.games if total else 0) < min(games, affordable or games):
        while stage_end <= played:
            stage_end *= _STAGE_GROWTH
        end = min(games, stage_end, affordable or games)
        size = _CHUNK_WORK * played // total.work if total else end
        size = max(1, min(size, _LARGEST_CHUNK, -((played - end) // resources.in_flight)))
        calls = ((job.play, (first, min(size, end - first))) for first in range(played, end, size))
        is_long = resources.budget and total and total.work * end // played > SECOND
        for chunk in in_order(calls, resources, _PATIENT_POOL if is_long else _POOL):
            total = total + chunk if total else chunk
            if resources.budget and total.games == stage_end and affordable is None:
                allowed = resources.budget * total.games // total.work
                affordable = (
                    max(allowed, stage_end) if allowed < stage_end * _STAGE_GROWTH else None
                )
            yield Progress(total, affordable)
    if resume and total is resume.total:
        yield resume


def last(items: Iterable[Item]) -> Item:
    return deque(items, maxlen=1)[0]
