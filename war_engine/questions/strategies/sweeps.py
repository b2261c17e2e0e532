"""One pairing along one axis of rules, from both seats, with the gaps measured deal by deal."""

from collections.abc import Sequence
from concurrent.futures import Executor
from typing import Any

from war_engine.game.counts import Holding
from war_engine.game.deals import HandInput
from war_engine.game.options import Option, written
from war_engine.game.presets import PRESET
from war_engine.game.rules import RULE_OPTIONS, Rules
from war_engine.questions.house_rules.axes import Axis, changed
from war_engine.questions.strategies.duels import DuelResult, Duels
from war_engine.questions.strategies.tournament import DEALS
from war_engine.results.entrants import MOST_ENTRANTS
from war_engine.results.lineup import Entry
from war_engine.results.pairings import check_two_players, pair
from war_engine.running.runner import Resources, deals_of, last, run
from war_engine.settings import SEED, Settings, make_settings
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


class SweepResult(DuelResult):
    @property
    def heading(self) -> str:
        return SWEEPABLE[self.job.column].label

    @property
    def listed(self) -> list[str]:
        return self.names


class Sweep(Duels):
    scores = SweepResult


def swept_duels(base: Settings, strategy: AnyStrategy, opponent: AnyStrategy, axis: Axis) -> Sweep:
    """The pairing under each value of the rule, all else as it is."""
    pairing = pair(check_two_players(base, "a comparison"), strategy, opponent)
    rule, count = SWEEP.check(axis.name), len(axis.values)
    if count > MOST_ENTRANTS:
        raise ValueError(f"a sweep takes at most {MOST_ENTRANTS} values of {rule}, not {count}")
    say = SWEEPABLE[rule].phrase
    entries = (Entry(written(at), _under(pairing, rule, at), say(at)) for at in axis.values)
    duels = Sweep(tuple(entries), column=rule)
    deals_of(duels)  # refuses decks whose deals cannot be paired
    return duels


def _under(pairing: Settings, rule: str, value: Any) -> Settings:
    try:
        return pair(changed(pairing, {rule: value}), *pairing.strategies)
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
    aces: Holding = None,
    cards: Holding = None,
    jokers_held: Holding = None,
    best_held: Holding = None,
    hands: Sequence[HandInput] | None = None,
    shuffle_hands: bool = False,
    threads: int | None = None,
    executor: Executor | None = None,
) -> DuelResult:
    """Play `strategy` against `opponent` under each value of a rule, or of "preset"."""
    base = make_settings(
        rules, None, seed, deal, aces, hands, shuffle_hands, cards, jokers_held, best_held
    )
    job = swept_duels(base, strategy, opponent, Axis.of(SWEEP.check(rule), values))
    return last(run(job, DEALS.check(games), Resources(threads, executor))).total
