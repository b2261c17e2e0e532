"""The search for the fewest changes to our game that explain a whole log, of either kind."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Protocol

from war_engine.classroom.mistakes import GameChange, mistakes
from war_engine.settings import Settings

_MOST_FOLLOWED = 16  # of the explanations that agree equally far

Explanation = tuple[GameChange, ...]


class LogFit(Protocol):
    @property
    def agrees(self) -> bool: ...
    @property
    def progress(self) -> int: ...  # how far into the log it agrees
    @property
    def round_limits(self) -> tuple[int, ...]: ...  # that might explain why it goes no further


class ChangedGame(NamedTuple):
    changes: Explanation
    settings: Settings
    before: Any  # the log's fit without the last change


def fewest_changes(
    settings: Settings,
    fit: LogFit,
    check: Callable[[list[ChangedGame]], Iterable[tuple[ChangedGame, LogFit]]],
    most: int,
) -> tuple[Explanation, ...]:
    """Those that agree furthest are given one more change each. `check` may leave some out."""
    followed = [(ChangedGame((), settings, None), fit)]
    for size in range(most):
        games = [
            ChangedGame((*game.changes, change), changed, so_far)
            for game, so_far in followed
            for change, changed in mistakes(game.settings, so_far.round_limits).items()
            if all(change.flat.keys().isdisjoint(each.flat) for each in game.changes)
        ]
        tried = [*check(games)]
        if fits := [game.changes for game, found in tried if found.agrees]:
            # An order that fits for everyone is not said again for each player.
            shared = {it.value for each in fits for it in each if len(it.players) > 1}
            return tuple(
                each
                for each in fits
                if not any(len(it.players) == 1 and it.value in shared for it in each)
            )
        furthest = max((found.progress for _, found in tried), default=0)
        best = [(game, found) for game, found in tried if found.progress == furthest]
        if all(furthest <= game.before.progress for game in games):
            # A pick-up order and a rule may first matter in the same round.
            best = [each for each in best if not size and len(each[0].changes[0].players) > 1]
        followed = best[:_MOST_FOLLOWED]
    return ()
