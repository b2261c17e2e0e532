"""Well-known ways to play."""

from typing import NamedTuple

from war_engine.game.options import Option
from war_engine.game.rules import Rules


class Preset(NamedTuple):
    label: str
    known_from: str
    rules: Rules
    strategies: tuple[str, str] = ("random", "random")


PRESETS = {
    "standard": Preset("Standard", "most American tables", Rules()),
    "one_down": Preset("One card down", "pagat.com and classroom exercises", Rules(face_down=1)),
    "two_down": Preset(
        "Two cards down",
        "Dave Bacon's strategy experiment",
        Rules(face_down=2, short_war="last_card_stays"),
        ("HLL", "random"),
    ),
    "no_shuffle": Preset(
        "No shuffling",
        "the usual first program",
        Rules(round_limit=10_000),
        ("reverse_laid", "reverse_laid"),
    ),
    "three_wars": Preset(
        "First to three wars", "Hoyle's short game", Rules(wars_to_win=3), ("as_laid", "as_laid")
    ),
    "codingame": Preset(
        "CodinGame", "CodinGame's puzzle", Rules(short_war="draw"), ("seat_order", "seat_order")
    ),
    "bataille": Preset(
        "Bataille",
        "Delahaye and Mathieu's study of the French game",
        Rules(face_down=0),
        ("last_pair_first", "last_pair_first"),
    ),
    "drunkard": Preset(
        "Drunkard",
        "the 36-card game in which six beats ace",
        Rules(ranks=9, face_down=0, lowest_beats_highest=True),
    ),
    "one_pass": Preset(
        "One pass",
        "programming courses that keep a score",
        Rules(winnings="kept", ties="discarded"),
    ),
    "razboi": Preset(
        "Război", "Romania, where the tied card sets the war's size", Rules(war_size="pips_in_all")
    ),
    "peace": Preset("Peace", "tables where the lower card wins", Rules(low_wins=True)),
    "twos_make_war": Preset(
        "Twos make war", "tables where any two starts a war", Rules(war_card="two")
    ),
    "honorable": Preset(
        "Honorable",
        "squaaawk's simulator, where close losers leave the game",
        Rules(casualties=1, winnings="side_pile_shuffled", short_war="last_card"),
    ),
}

PRESET = Option(
    "preset",
    "Preset",
    "A well-known way to play. It sets every rule and strategy; change any of them afterwards.",
    "standard",
    labels={name: preset.label for name, preset in PRESETS.items()},
)


def fitting_preset(preset: Preset, has_chance: bool) -> Preset:
    """The one to name the rules by. “No shuffling” is no name for games in which somebody does."""
    return PRESETS["standard"] if has_chance and preset is PRESETS["no_shuffle"] else preset
