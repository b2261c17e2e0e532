"""Settings as one flat dictionary, keyed as in links and flags: a preset, then changes to it."""

import re
from collections.abc import Callable, Container, Mapping
from typing import Any

from war_engine.game.deals import ALL_COUNTS, DEAL_OPTIONS, REST, Deal, read_hands
from war_engine.game.options import written
from war_engine.game.presets import PRESET, PRESETS
from war_engine.game.rules import MAX_PLAYERS, RULE_OPTIONS, Rules
from war_engine.settings import GAMES, SEED, Settings, read_names, read_strategies, rule_values
from war_engine.strategies.functions import ALIASES, OFFERED, PREFIX
from war_engine.strategies.reading import read_strategy
from war_engine.strategies.strategy import Strategy

FlatSettings = dict[str, Any]

SEAT_KEYS = tuple(f"p{seat}" for seat in range(1, MAX_PLAYERS + 1))
OPTIONS = {"preset": PRESET, **RULE_OPTIONS, **DEAL_OPTIONS, "games": GAMES, "seed": SEED}
TABLE_KEYS = "players", "jokers", "names", *ALL_COUNTS
# The keys of a deal, with the values that leave it an ordinary shuffle. `hands` is a list of texts.
NO_DEAL: FlatSettings = {"hands": None} | {
    name: option.default for name, option in DEAL_OPTIONS.items()
}


def preset_settings(name: str) -> FlatSettings:
    """What a preset sets: every rule and strategy. Further seats play as its player 2 does."""
    preset = PRESETS[name]
    strategies = dict.fromkeys(SEAT_KEYS, preset.strategies[1]) | {"p1": preset.strategies[0]}
    return {"preset": name, **rule_values(preset.rules), **strategies}


def seats_for(given: Mapping[str, Any]) -> FlatSettings:
    """Hands set the number of players."""
    return {"players": len(given["hands"])} if given.get("hands") else {}


def reseated(hands: list[str], players: int) -> list[str] | None:
    """The same deal for this many players, if only the sharing of the rest has to change."""
    fitted = [*hands, *[REST] * players][:players]
    keeps_cards = all(hand == REST for hand in hands[players:])
    return fitted if REST in hands and REST in fitted and keeps_cards else None


def complete(given: Mapping[str, Any]) -> FlatSettings:
    """Fill in all that was not given."""
    preset = preset_settings(given.get("preset", PRESET.default))
    run = {"names": (), "games": GAMES.default, "seed": SEED.default}
    return preset | NO_DEAL | run | seats_for(given) | dict(given)


def to_rules(flat: FlatSettings) -> Rules:
    return Rules(**{name: flat[name] for name in RULE_OPTIONS})


def to_settings(flat: FlatSettings) -> Settings:
    rules = to_rules(flat)
    deal = Deal(hands=read_hands(flat["hands"]), **{name: flat[name] for name in DEAL_OPTIONS})
    strategies = read_strategies(flat[key] for key in SEAT_KEYS[: rules.players])
    return Settings(rules, strategies, deal, flat["seed"], flat["names"])


def is_playable(flat: FlatSettings) -> bool:
    try:
        to_settings(flat)
    except ValueError:
        return False
    return True


def from_settings(settings: Settings, preset: str | None = None) -> FlatSettings:
    """These settings, as changes to the preset given or else to the nearest one."""
    given: FlatSettings = settings.to_dict() | settings.deal.counts | {"names": settings.names}
    given |= given.pop("rules") | dict(zip(SEAT_KEYS, given.pop("strategies"), strict=False))
    candidates = [complete(given | {"preset": name}) for name in ([preset] if preset else PRESETS)]
    return min(candidates, key=lambda flat: len(changes(flat)))


def changes(flat: FlatSettings) -> FlatSettings:
    """The fewest keys that `complete` needs to give these again."""
    usual = complete({"preset": flat["preset"], "hands": flat["hands"]})
    usual |= {"preset": PRESET.default, "hands": None}
    empty_seats = SEAT_KEYS[flat["players"] :]
    return {key: flat[key] for key in usual if flat[key] != usual[key] and key not in empty_seats}


def is_customised(flat: FlatSettings, but: Container[str] = ()) -> bool:
    preset = preset_settings(flat["preset"]) | seats_for(flat)
    return any(flat[key] != preset[key] for key in (*RULE_OPTIONS, "p1", "p2") if key not in but)


def has_table(flat: FlatSettings) -> bool:
    """Whether somebody has said who is playing, or counted what they hold."""
    return bool(flat["names"]) or any(flat[name] is not None for name in ALL_COUNTS)


def is_counted_by_seat(flat: FlatSettings) -> bool:
    """Such counts are somebody's work, so they are corrected and not dropped."""
    return any(isinstance(flat.get(name), tuple) for name in ALL_COUNTS)


def loses_table(before: FlatSettings, after: FlatSettings) -> bool:
    keys = (key for key in TABLE_KEYS if before[key] not in (None, ()))
    return has_table(before) and any(after[key] != before[key] for key in keys)


def with_player_names(given: FlatSettings, is_players: Callable[[Strategy], bool]) -> FlatSettings:
    """`p1=Mia = random` names a player, unless `names` is given."""
    seats = {key: read_strategy(given[key]) for key in SEAT_KEYS if key in given}
    named = {key: each for key, each in seats.items() if each.name and is_players(each)}
    if "names" in given or not named:
        return given
    names = read_names([named[key].name if key in named else "" for key in SEAT_KEYS])
    return given | {key: each.body for key, each in named.items()} | {"names": names}


def flag(key: str) -> str:
    return "--" + key.replace("_", "-")


def command(name: str, flat: FlatSettings, *more: str, without: tuple[str, ...] = ()) -> str:
    """The `war` command line for these settings."""
    words = ["war", name]
    for key, value in changes(flat).items():
        if key in (*without, "names"):  # A name changes no game.
            continue
        if isinstance(value, bool):
            words.append(flag(key if value else "no_" + key))
        else:
            words += [flag(key), *(value if key == "hands" else [written(value)])]
    words += more
    named = {name for word in words for name in re.findall(rf"{PREFIX}[\w.]+", word)}
    files = sorted({(OFFERED | ALIASES)[name].file for name in named & {*OFFERED, *ALIASES}} - {""})
    return " ".join(map(_shell_word, words + ["--strategies", *files] * bool(files)))


def _shell_word(word: str) -> str:
    """Double quotes mean the same to sh, cmd.exe and PowerShell, but for a few signs.

    Only a name can hold those, and a name changes no game.
    """
    if word.startswith("-") and " = " in word:
        word = " " + word  # Or the name would be taken for a flag.
    return (
        word if re.fullmatch(r"[\w./:-]+", word) else '"' + re.sub(r'[$`\\"“”„!%]', "_", word) + '"'
    )
