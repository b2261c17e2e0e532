"""What a link is called, in a browser's tab and in a chat. No games are played for it."""

from contextlib import suppress

from war_engine.answers import settings_words, sources
from war_engine.answers.names import LONGEST_IN_SENTENCE, shortened
from war_engine.dashboard.shell import navigation, scope
from war_engine.dashboard.shell.address import Query
from war_engine.game.presets import PRESETS, fitting_preset
from war_engine.game.words import counted
from war_engine.links.flat_settings import FlatSettings, is_playable, to_settings
from war_engine.links.pins import read_pins
from war_engine.links.query import read_list
from war_engine.questions.strategies.tournament import MOST
from war_engine.settings import GAME, Settings
from war_engine.strategies.reading import read_strategy

_LONGEST_TITLE, _LONGEST_DESCRIPTION = 160, 600
IN_A_TAB = "{} · War Lab"
_ABOUT = "War Lab answers any question about the card game War."


def _own_keys(page: str, query: Query) -> list[str]:
    said = []
    for key in "recipe", "strategies", "opponent":
        with suppress(KeyError, ValueError):
            texts = read_list(query[key][-1]) if key == "strategies" else query[key][-1:]
            labels = (read_strategy(text).label for text in texts[:MOST])
            said.append(f"{key.title()}: {', '.join(labels)}.")
    with suppress(KeyError, ValueError):
        said += [f"Game {GAME.parse(query['game'][-1]):,}."] * (page == "watch")
    if (pins := read_pins(query)[0]) and page in navigation.WITH_PINS:
        said.append(f"Beside {counted(len(pins), 'other table')}.")
    return said


def _settings(page: str, flat: FlatSettings) -> Settings | None:
    """None if they cannot be played, or if the page plays its own."""
    return to_settings(flat) if scope.page_uses("preset", page) and is_playable(flat) else None


def title(page: str, flat: FlatSettings, query: Query) -> str:
    """`flat` are the settings in that query."""
    said: list[str | None] = [navigation.question(page)]
    if settings := _settings(page, flat):
        players, has_seats = settings.rules.players, scope.page_uses("p1", page)
        preset = fitting_preset(
            PRESETS[flat["preset"]], settings.has_chance_in_play or not has_seats
        )
        said += [
            *_own_keys(page, query),
            settings_words.strategies_sentence(settings, LONGEST_IN_SENTENCE) * has_seats,
            f"{players} players." * (players > 2),
            settings_words.deal_sentence(settings),
            settings_words.preset_sentence(preset, settings.rules),
        ]
    return shortened(" ".join(filter(None, said)), _LONGEST_TITLE)


def description(page: str, flat: FlatSettings) -> str:
    if not (settings := _settings(page, flat)):
        return _ABOUT
    seats = None if scope.page_uses("p1", page) else ""
    return shortened(sources.terms([settings], seats=seats), _LONGEST_DESCRIPTION)
