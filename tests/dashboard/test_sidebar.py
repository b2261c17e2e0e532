"""The sidebar and the line under the title hold what acts on the page."""

import pytest

from tests.helpers.pages import open_page
from war_engine import PRESETS, Rules
from war_engine.answers.settings_words import preset_sentence
from war_engine.dashboard.shell.navigation import PAGE_NAMES
from war_engine.game.rules import RULE_OPTIONS

RULES = set(RULE_OPTIONS) - {"war_between"}  # which takes three players
SMALL = "games=100&ranks=4"


def by_menu(app, name):
    app.query_params.clear()
    return app.switch_page(f"pages/{name}.py").run()


def shown(app):
    keys = (getattr(each, "key", None) or "" for each in app.sidebar)
    return [key.removeprefix("widget_") for key in keys if key.startswith("widget_")]


@pytest.mark.parametrize(
    ("name", "query", "expected"),
    [
        ("watch", "&players=3", {*RULE_OPTIONS, "preset", "p1", "p2", "p3", "games"}),
        ("play", "", RULES - {"players"} | {"preset", "p1", "p2"}),
        ("compare", "&deals=100&strategies=H,L", RULES - {"players"} | {"preset"}),
        ("build", "&players=3", {*RULE_OPTIONS, "preset", "games"}),
        ("published", "", {"games"}),
    ],
)
def test_a_page_shows_the_settings_that_act_on_it(name, query, expected):
    keys = shown(open_page(name, SMALL + query))
    assert set(keys) == expected | {"seed"}
    if "p2" in keys:
        assert keys.index("face_down") < keys.index("p2") < keys.index("ties")


def test_a_mistake_out_of_sight_stops_nothing_and_is_kept():
    app = open_page("watch", SMALL + "&p1=HHL")
    app.text_input(key="widget_p1_template").set_value("HXL").run()
    assert not by_menu(app, "build").error
    assert "'HXL'" in by_menu(app, "watch").sidebar.error[0].value


def test_the_settings_line_names_each_departure_from_the_preset():
    assert preset_sentence(PRESETS["standard"], Rules(players=3)) == "Rules: Standard."
    assert preset_sentence(PRESETS["three_wars"], Rules(jokers=2, face_down=1)) == (
        "Rules: First to three wars, but the deck has 4 suits of 13 ranks and 2 jokers; "
        "a war lays 1 card face down; wars won are not counted."
    )


def test_a_rule_with_no_effect_is_hidden_and_gets_a_note():
    app = open_page("watch", SMALL + "&ties=discarded&face_down=1&war_card=joker")
    assert not {"face_down", "short_war", "war_size", "wars_to_win"} & set(shown(app))
    notes = " ".join(caption.value for caption in app.main.caption)
    assert "“Face-down cards in a war” has no effect" in notes
    assert "A joker would make war, but there is none" in notes


def test_a_control_has_one_place_on_every_page(monkeypatch):
    """A busy browser forgot those that moved, so the menu could turn the seed to 0."""

    def places(block, path=()):
        for index, child in block.children.items():
            if hasattr(child, "children"):
                yield from places(child, (*path, index))
            elif (getattr(child, "key", None) or "").startswith("widget_"):
                yield child.key, (*path, index)

    monkeypatch.setenv("WAR_LAB_WORK_SECONDS", "none")  # The page stops after its sidebar.
    found = {each for name in PAGE_NAMES for each in places(open_page(name, "p1=HHL").sidebar)}
    assert len(found) > 20
    assert len(dict(found)) == len(found)
