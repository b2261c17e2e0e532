"""Rules side by side: one pairing under each value of a rule, or under several presets."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from typing import Any

from war_engine.contests.duels import DuelResult, Duels
from war_engine.contests.pairings import check_two_players, pair
from war_engine.contests.tournament import DEALS, FEWEST, MOST
from war_engine.game.deals import HandInput
from war_engine.game.options import Option, quoted, written
from war_engine.game.presets import PRESET, PRESETS
from war_engine.game.rules import RULE_OPTIONS, Rules
from war_engine.game.settings import SEED, Settings, make_settings
from war_engine.running.runner import Resources, last, run
from war_engine.strategies.strategy import AnyStrategy

SWEPT_STRATEGY = "high_first"
_NEED_MORE_PLAYERS = ("players", "war_between")
SWEEPABLE = {
    name: option for name, option in RULE_OPTIONS.items() if name not in _NEED_MORE_PLAYERS
} | {"preset": PRESET}
SWEEP = Option(
    "sweep",
    "Rule to vary",
    "Every other rule stays as it is. A preset brings all of its rules, but not its strategies.",
    "face_down",
    labels={name: option.label for name, option in SWEEPABLE.items()},
)

_USUAL_NUMBERS: dict[str, tuple[int | None, ...]] = {
    "ranks": (5, 7, 9, 11, 13),
    "suits": (1, 2, 4, 6, 8),
    "jokers": (0, 2, 4, 6, 8),
    "face_down": (0, 1, 2, 3, 4, 5),
    "wars_to_win": (1, 3, 5, 10, None),
    "round_limit": (100, 300, 1_000, 3_000, 100_000),
}


def usual_values(rule: str) -> tuple[Any, ...]:
    """What a sweep tries unless it is given values."""
    option = SWEEPABLE[rule]
    if option.span:
        return _USUAL_NUMBERS.get(rule, option.span)
    return (True, False) if option.is_switch else tuple(option.labels)


def read_values(rule: str, values: object) -> tuple[Any, ...]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise ValueError(f"values must be a list of values of {rule}, not {quoted(values)}")
    chosen = tuple(SWEEPABLE[rule].check(value) for value in values)
    if not FEWEST <= len(chosen) <= MOST:
        raise ValueError(f"choose {FEWEST} to {MOST} values of {rule}, not {len(chosen):,}")
    for value in chosen:
        if chosen.count(value) > 1:
            raise ValueError(f"{rule}={written(value)} is chosen more than once")
    return chosen


def parse_values(rule: str, texts: Iterable[str]) -> tuple[Any, ...]:
    """Values as they are written in a link or on the command line."""
    return read_values(rule, map(SWEEPABLE[rule].parse, texts))


def vary(
    base: Settings, strategy: AnyStrategy, opponent: AnyStrategy, rule: str, values: object
) -> Duels:
    """The pairing under each value of the rule (None: its usual values), all else as it is."""
    pairing = pair(check_two_players(base, "a comparison"), strategy, opponent)
    rule = SWEEP.check(rule)
    chosen = read_values(rule, usual_values(rule) if values is None else values)
    return Duels(rule, tuple((written(value), _under(pairing, rule, value)) for value in chosen))


def _under(pairing: Settings, rule: str, value: Any) -> Settings:
    try:
        if rule == PRESET.name:
            return replace(pairing, rules=PRESETS[value].rules)
        return replace(pairing, rules=replace(pairing.rules, **{rule: value}))
    except ValueError as error:
        raise ValueError(f"the sweep cannot include {rule}={written(value)}: {error}") from None


def sweep(
    rules: Rules | None = None,
    strategy: AnyStrategy = SWEPT_STRATEGY,
    rule: str = SWEEP.default,
    values: Sequence[Any] | None = None,
    *,
    opponent: AnyStrategy = "random",
    games: int = DEALS.default,
    seed: int = SEED.default,
    deal: str = "shuffled",
    aces: int | None = None,
    hands: Sequence[HandInput] | None = None,
    shuffle_hands: bool = False,
    threads: int | None = None,
    executor: Executor | None = None,
) -> DuelResult:
    """Play `strategy` against `opponent` under each of 2 to 12 values of a rule, or of "preset"."""
    base = make_settings(rules, None, seed, deal, aces, hands, shuffle_hands)
    job = vary(base, strategy, opponent, rule, values)
    return last(run(job, DEALS.check(games), Resources(threads, executor))).total
