"""What can be varied, the values that it takes, and the settings that each value gives."""

import re
from collections.abc import Callable, Iterable, Mapping, Sized
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from war_engine.game.deals import CARDS_OUT, CARDS_WON, DEAL_OPTIONS, WARS_WON, read_hands
from war_engine.game.options import Option, evenly_spread, quoted, written
from war_engine.game.presets import PRESET, PRESETS
from war_engine.game.rules import RULE_OPTIONS
from war_engine.links.flat_settings import reseated
from war_engine.settings import Settings, read_strategies
from war_engine.strategies.reading import read_strategy

MOST_CELLS = 400
FEWEST_VALUES = 2
STRATEGY = "strategy"
_UNDER_WAY = WARS_WON, CARDS_WON, CARDS_OUT  # Each counts for nothing without its own rule.
_DEALING = {name: option for name, option in DEAL_OPTIONS.items() if option not in _UNDER_WAY}
VARIABLE = RULE_OPTIONS | {PRESET.name: PRESET} | _DEALING
SETTING = Option(
    "setting",
    "Setting to vary",
    "Everything else stays as it is. A preset brings all of its rules, and its strategies unless "
    "seats are swapped.",
    "face_down",
    labels={name: option.label for name, option in VARIABLE.items()}
    | {STRATEGY: "Player 1's strategy"},
)

_USUAL_STRATEGIES = "random", "high_first", "low_first", "mine_first", "HHL"
_SPREAD = 7
_RANGE = re.compile(r"\s*(\d{1,9})\.\.(\d{1,9})\s*", re.ASCII)


def usual_values(name: str) -> tuple[Any, ...]:
    """What is tried unless values are given."""
    if name == STRATEGY:
        return _USUAL_STRATEGIES
    option = VARIABLE[name]
    if option.usual:
        return option.usual
    if option.span:
        spread = evenly_spread(*option.span, _SPREAD)
        return (*spread, None) if option.default is None else spread
    return (True, False) if option.is_switch else tuple(option.labels)


def value_label(name: str, value: Any) -> str:
    """A value as a person would say it. A strategy's may be anyone's words, so is never markup."""
    if name == STRATEGY:
        return read_strategy(value).label
    return VARIABLE[name].label_of(VARIABLE[name].parse(written(value)))


def check_cells(cells: int, what: str) -> None:
    if cells > MOST_CELLS:
        raise ValueError(f"{what} make {cells:,} cells, but the most is {MOST_CELLS}")


@dataclass(frozen=True)
class Axis:
    """A setting, and the values to try. Make one with `of` or `parse`, which check them."""

    name: str
    values: tuple[Any, ...]

    @classmethod
    def of(cls, name: str, values: object = None) -> "Axis":
        name = SETTING.check(name)
        values = usual_values(name) if values is None else values
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise ValueError(f"values must be a list of values of {name}, not {quoted(values)}")
        given = values if isinstance(values, Sized) else list(islice(values, MOST_CELLS + 1))
        check_cells(len(given), f"the values of {name}")
        chosen = tuple(map(read_strategy if name == STRATEGY else VARIABLE[name].check, given))
        if len(chosen) < FEWEST_VALUES:
            raise ValueError(f"choose {FEWEST_VALUES} or more values of {name}, not {len(chosen)}")
        for value in chosen:
            if chosen.count(value) > 1:
                raise ValueError(f"{name}={written(value)} is chosen more than once")
        return cls(name, chosen)

    @classmethod
    def parse(
        cls, name: str, texts: Iterable[str], strategy: Callable[[str], Any] = read_strategy
    ) -> "Axis":
        """Values as they are written in a link or on the command line."""
        name = SETTING.check(name)
        if name == STRATEGY:
            return cls.of(name, [strategy(text) for text in texts])
        return cls.of(name, [value for text in texts for value in parse_values(name, text)])

    @property
    def label(self) -> str:
        return SETTING.labels[self.name]

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(map(written, self.values))

    @property
    def labels(self) -> list[str]:
        return [value_label(self.name, value) for value in self.values]

    @property
    def is_ordered(self) -> bool:
        """Whether it counts something, though one of its values may be Off."""
        is_by_seat = any(isinstance(value, tuple) for value in self.values)
        return self.name != STRATEGY and VARIABLE[self.name].span is not None and not is_by_seat

    @property
    def is_numeric(self) -> bool:
        return self.is_ordered and None not in self.values

    def in_order(self) -> "Axis":
        """Numbers from the least up, with Off last."""
        if not self.is_ordered:
            return self
        return Axis(self.name, tuple(sorted(self.values, key=lambda at: (at is None, at))))


def parse_values(name: str, text: str) -> list[Any]:
    """One value, or all the numbers of a range such as 2..8."""
    if name == STRATEGY:
        return [read_strategy(text)]
    option = VARIABLE[name]
    if not (option.span and (ends := _RANGE.fullmatch(text))):
        return [option.parse(text)]
    first, last = map(option.parse, ends.groups())
    if first > last:
        raise ValueError(f"a range of {name} must go upwards, not {first}..{last}")
    check_cells(last - first + 1, f"the values of {name}")
    return list(range(first, last + 1))


def changed(base: Settings, changes: Mapping[str, Any], keeps_strategies: bool = False) -> Settings:
    """These settings with the changes, of which a preset goes first. Raises if impossible.

    A preset brings its strategies unless `keeps_strategies`. Added seats play as the last does.
    """
    rules, seats = base.rules, base.strategies
    if PRESET.name in changes:
        preset = PRESETS[changes[PRESET.name]]
        rules = preset.rules
        seats = seats if keeps_strategies else read_strategies(preset.strategies)
    rules = replace(rules, **{name: changes[name] for name in RULE_OPTIONS if name in changes})
    seats = (changes.get(STRATEGY, seats[0]), *seats[1:], *seats[-1:] * rules.players)
    deal = replace(base.deal, **{name: changes[name] for name in DEAL_OPTIONS if name in changes})
    if hands := reseated(deal.hand_texts() or [], rules.players):
        deal = replace(deal, hands=read_hands(hands))
    return Settings(rules, seats[: rules.players], deal, base.seed, base.names)
