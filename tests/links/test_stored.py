"""Links and files that people have kept must give the same games for ever.

If one of these fails, the change broke a promise: mend the change, never the stored file.
"""

import json
from hashlib import sha256
from pathlib import Path
from urllib.parse import parse_qs

import pytest

from tests.helpers.pages import open_page
from war_engine import PRESETS
from war_engine.game.rules import RULE_OPTIONS
from war_engine.links.flat_settings import changes, to_settings
from war_engine.links.old_links import translate
from war_engine.links.pins import read_pins, write_pins
from war_engine.links.query import read_settings, write_link
from war_engine.results.tally import Simulation
from war_engine.single_game.game_files import read_game
from war_engine.single_game.replays import replay_game
from war_engine.strategies.built_in import BUILT_IN

STORED = Path(__file__).parents[1] / "stored"
# The page that was stored and the page that opens -> each key's name there. None had no effect.
MOVED_KEYS = {
    ("deal", "family"): {"my_cards": "cards", "my_aces": "aces"},
    ("length", "length"): {"minutes": None},
    ("build", "build"): {"improve": None},
    ("build", "search"): {"improve": None, "held": None},
    ("compare", "compare"): {"strategy": None, "sweep": None, "values": None},
    ("compare", "vary"): {
        "sweep": "x",
        "values": "x_values",
        "strategy": "p1",
        "opponent": "p2",
        "deals": "each",
        "view": None,
        "strategies": None,
    },
}


def stored(name):
    return [json.loads(line) for line in (STORED / name).read_text("utf-8").splitlines()]


def playthrough(link):
    """What a link means, what its first games add up to, and one of them card by card."""
    flat, problems = read_settings(parse_qs(link))
    assert problems == []
    settings = to_settings(flat)
    tally, game = Simulation(settings).play(0, 200, None), replay_game(settings, 17)
    pots = [" ".join(map(str, round.took.cards)) if round.took else "" for round in game]
    return {
        "link": link,
        "games": flat["games"],
        "settings": settings.to_dict(),
        "wins": tally.wins.tolist(),
        "totals": [tally.rounds.total, tally.plays.total, tally.wars.total, tally.periods.total],
        "dealt": game.hand_texts,
        "first_pots": pots[:12],
        "all_pots": sha256("\n".join(pots).encode()).hexdigest()[:16],
        "result": [game.outcome, game.winner, game.rounds],
    }


def page_values(name, link):
    app = open_page(name, link)
    assert not app.warning
    session = app.session_state["session"]
    defaults = {key: value.default for key, value in session.keys.items()}
    return session.page, json.loads(json.dumps(session.flat | defaults | session.values))


@pytest.mark.parametrize("kept", stored("links.jsonl"), ids=lambda kept: kept["link"])
def test_a_stored_link_gives_the_same_games(kept):
    now = playthrough(kept["link"])
    # A rule added since then is not in the stored settings.
    now["settings"]["rules"] = {
        rule: now["settings"]["rules"][rule] for rule in kept["settings"]["rules"]
    }
    assert now == kept


def test_links_are_still_written_with_the_same_names():
    for kept in stored("links.jsonl"):
        query = parse_qs(kept["link"])
        assert {key: [text] for key, text in write_link(read_settings(query)[0]).items()} == query


def test_every_preset_strategy_and_rule_is_stored():
    settings = [kept["settings"] for kept in stored("links.jsonl")]
    links = [read_settings(parse_qs(kept["link"]))[0] for kept in stored("links.jsonl")]
    assert {flat["preset"] for flat in links} == set(PRESETS)
    assert {name for each in settings for name in each["strategies"]} > set(BUILT_IN)
    for name, option in RULE_OPTIONS.items():
        used = {each["rules"].get(name, option.default) for each in settings}
        assert len(used) >= max(2, len(option.labels)), name


@pytest.mark.parametrize("kept", stored("pages.jsonl"), ids=lambda kept: kept["page"])
def test_a_stored_page_link_means_the_same(kept):
    page, values = page_values(kept["page"], kept["link"])
    assert page == translate(kept["page"], parse_qs(kept["link"]))[0]
    now_called = MOVED_KEYS.get((kept["page"], page), {})
    expected = {now_called.get(key, key): value for key, value in kept["values"].items()}
    expected.pop(None, None)
    assert values.items() >= expected.items()


@pytest.mark.parametrize("kept", stored("pins.jsonl"), ids=lambda kept: kept["link"])
def test_stored_pins_give_the_same_games_and_are_written_the_same(kept):
    query = parse_qs(kept["link"])
    pins, problems = read_pins(query)
    assert problems == []
    assert write_pins(pins) == {key: query.pop(key)[0] for key in kept["pins"]}
    for key, pin in pins.items():
        flat = pin.beside(read_settings(query)[0])
        wins = Simulation(to_settings(flat)).play(0, 200, None).wins.tolist()
        assert {"name": pin.name, "changes": changes(flat), "wins": wins} == kept["pins"][key]


def aces_last(pot, view):
    return sorted(pot, key=lambda card: card.rank == 14)


@pytest.mark.parametrize("path", sorted(STORED.glob("game-*.json")), ids=lambda path: path.name)
def test_an_exported_game_opens_whole(path):
    text = path.read_text("utf-8")
    kept, now = json.loads(text), read_game(text, functions=[aces_last]).to_dict()
    assert now["settings"]["strategies"] == kept["settings"]["strategies"]
    for key in ("game", "hands", "outcome", "winner", "rounds", "choices", "log"):
        assert now[key] == kept[key]
