"""What a link is called, in a browser's tab and in a chat. No games are played for it."""

from contextlib import suppress
from typing import NamedTuple

from war_engine.dashboard.shell import navigation, scope
from war_engine.dashboard.shell.address import Query
from war_engine.game.presets import PRESETS
from war_engine.game.settings import GAME
from war_engine.links.flat_settings import to_settings
from war_engine.links.pins import read_pins
from war_engine.links.query import SETTING_PARSERS, read_list, read_settings
from war_engine.strategies.reading import read_strategy
from war_engine.wording import sentences, sources
from war_engine.wording.names import LONGEST_IN_SENTENCE, shortened
from war_engine.wording.numbers import counted

_LONGEST_TITLE, _LONGEST_DESCRIPTION = 160, 600
_MOST_NAMED = 12
_ABOUT = "War Lab answers any question about the card game War."


class Preview(NamedTuple):
    title: str
    description: str

    @property
    def tab_title(self) -> str:
        return f"{self.title} · War Lab"


def _own_keys(page: str, query: Query) -> list[str]:
    said = []
    for key in "recipe", "strategies", "opponent":
        with suppress(KeyError, ValueError):
            texts = read_list(query[key][-1]) if key == "strategies" else query[key][-1:]
            labels = (read_strategy(text).label for text in texts[:_MOST_NAMED])
            said.append(f"{key.title()}: {', '.join(labels)}.")
    with suppress(KeyError, ValueError):
        said += [f"Game {GAME.parse(query['game'][-1]):,}."] * (page == "watch")
    if (pins := read_pins(query)[0]) and page in navigation.WITH_PINS:
        said.append(f"Beside {counted(len(pins), 'pinned scenario')}.")
    return said


def of_link(page: str, query: Query) -> Preview:
    """Whatever the page would leave out of the link is left out here."""
    question = navigation.question(page)
    flat, _ = read_settings({key: query[key] for key in query if key in SETTING_PARSERS})
    if not scope.acts("preset", page):
        return Preview(question, _ABOUT)
    try:
        settings = to_settings(flat)
    except ValueError:
        return Preview(question, _ABOUT)
    has_seats, players = scope.acts("p1", page), settings.rules.players
    brief = [
        question,
        *_own_keys(page, query),
        sentences.strategies_sentence(settings, LONGEST_IN_SENTENCE) * has_seats,
        f"{players} players." * (players > 2),
        sentences.deal_sentence(settings),
        sentences.preset_sentence(PRESETS[flat["preset"]], settings.rules),
    ]
    return Preview(
        shortened(" ".join(filter(None, brief)), _LONGEST_TITLE),
        shortened(sources.terms([settings], seats=None if has_seats else ""), _LONGEST_DESCRIPTION),
    )
