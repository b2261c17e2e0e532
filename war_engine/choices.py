"""Settings as one flat dictionary, keyed as in links and flags: a preset, then changes to it."""

import shlex
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from war_engine.deals import DEAL_OPTIONS, Deal, read_hands
from war_engine.options import written
from war_engine.presets import PRESET, PRESETS
from war_engine.rules import MAX_PLAYERS, RULE_OPTIONS, Rules
from war_engine.settings import GAMES, SEED, Settings

Choices = dict[str, Any]

SEAT_KEYS = tuple(f"p{seat}" for seat in range(1, MAX_PLAYERS + 1))
OPTIONS = {"preset": PRESET, **RULE_OPTIONS, **DEAL_OPTIONS, "games": GAMES, "seed": SEED}
# The keys of a deal, with the values that leave it an ordinary shuffle. `hands` is a list of texts.
NO_DEAL: Choices = {"hands": None} | {name: option.default for name, option in DEAL_OPTIONS.items()}


def preset_choices(name: str) -> Choices:
    """What a preset sets: every rule and strategy. Further seats play as its player 2 does."""
    preset = PRESETS[name]
    strategies = dict.fromkeys(SEAT_KEYS, preset.strategies[1]) | {"p1": preset.strategies[0]}
    return {"preset": name, **asdict(preset.rules), **strategies}


def seats_for(given: Mapping[str, Any]) -> Choices:
    """Hands set the number of players."""
    return {"players": len(given["hands"])} if given.get("hands") else {}


def complete(given: Mapping[str, Any]) -> Choices:
    """Fill in all that was not given."""
    preset = preset_choices(given.get("preset", PRESET.default))
    run = {"games": GAMES.default, "seed": SEED.default}
    return preset | NO_DEAL | run | seats_for(given) | dict(given)


def to_rules(choices: Choices) -> Rules:
    return Rules(**{name: choices[name] for name in RULE_OPTIONS})


def to_settings(choices: Choices) -> Settings:
    rules = to_rules(choices)
    deal = Deal(
        hands=read_hands(choices["hands"]), **{name: choices[name] for name in DEAL_OPTIONS}
    )
    strategies = tuple(choices[key] for key in SEAT_KEYS[: rules.players])
    return Settings(rules, strategies, deal, choices["seed"])


def from_settings(settings: Settings, preset: str | None = None) -> Choices:
    """Choices for these settings, as changes to the preset given or else to the nearest one."""
    given = settings.to_dict()
    given |= given.pop("rules") | dict(zip(SEAT_KEYS, given.pop("strategies"), strict=False))
    candidates = [complete(given | {"preset": name}) for name in ([preset] if preset else PRESETS)]
    return min(candidates, key=lambda choices: len(changes(choices)))


def changes(choices: Choices) -> Choices:
    """The fewest choices that `complete` needs to give these again."""
    usual = complete({"preset": choices["preset"], "hands": choices["hands"]})
    usual |= {"preset": PRESET.default, "hands": None}
    empty_seats = SEAT_KEYS[choices["players"] :]
    return {
        key: choices[key] for key in usual if choices[key] != usual[key] and key not in empty_seats
    }


def is_customised(choices: Choices) -> bool:
    preset = preset_choices(choices["preset"])
    return any(choices[key] != preset[key] for key in (*RULE_OPTIONS, "p1", "p2"))


def flag(key: str) -> str:
    return "--" + key.replace("_", "-")


def command(name: str, choices: Choices, *more: str, without: tuple[str, ...] = ()) -> str:
    """The `war` command line for these choices."""
    words = ["war", name]
    for key, value in changes(choices).items():
        if key in without:
            continue
        if isinstance(value, bool):
            words.append(flag(key if value else "no_" + key))
        else:
            words += [flag(key), *(value if key == "hands" else [written(value)])]
    return shlex.join([*words, *more])
