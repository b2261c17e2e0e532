import argparse
import shlex
from urllib.parse import parse_qs, urlencode

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.helpers.bad_input import BAD_TEXTS
from war_engine.cli.arguments import add_settings, read_flat_settings
from war_engine.links.flat_settings import OPTIONS, command, complete, from_settings, to_settings
from war_engine.links.query import SETTING_PARSERS, read_settings, write_link
from war_engine.strategies.built_in import BUILT_IN

SEEDED = settings(derandomize=True, deadline=None, max_examples=150, database=None)


def values(option):
    if option.span:
        return st.integers(*option.span)
    return st.booleans() if option.is_switch else st.sampled_from(list(option.labels))


@st.composite
def playable_flat_settings(draw):
    keys = {name: values(option) for name, option in OPTIONS.items()}
    keys |= dict.fromkeys(["p1", "p2"], st.sampled_from([*BUILT_IN, "HHL", "L"]))
    keys["hands"] = st.sampled_from([["AS AH", "rest"], ["0 99 joker", "7", "14H"]])
    names = draw(st.lists(st.sampled_from(list(keys)), max_size=6))
    flat = complete({name: draw(keys[name]) for name in names})
    try:
        to_settings(flat)
    except ValueError:
        assume(False)
    return flat


@SEEDED
@given(playable_flat_settings())
def test_a_link_and_a_command_give_their_settings_back(flat):
    assert read_settings(parse_qs(urlencode(write_link(flat)))) == (flat, [])
    parser = argparse.ArgumentParser()
    add_settings(parser)
    assert read_flat_settings(parser.parse_args(shlex.split(command("simulate", flat))[2:])) == flat
    assert to_settings(from_settings(to_settings(flat))) == to_settings(flat)


@pytest.mark.parametrize("key", SETTING_PARSERS)
def test_a_bad_value_is_named_and_the_rest_apply(key):
    other = "jokers" if key == "seed" else "seed"
    bad = ["x" * 99, "a,b,c,d,e,f,g,h,i", "\0"] if key == "names" else BAD_TEXTS
    for texts in [*([text] for text in bad), ["1", "2"]]:
        flat, problems = read_settings({key: texts, other: ["2"]})
        assert flat == complete({other: 2})
        assert len(problems) == 1
        assert problems[0].startswith(key)
        assert len(problems[0]) < 400


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("aces=5", "five aces, and the deck has four"),
        ("ranks=99&suits=32", "at most 512"),
        ("aces=1&deal=balanced", "only one"),
        ("shuffle_hands=true", "needs hands"),
    ],
)
def test_an_impossible_combination_is_named_and_the_rest_apply(query, cause):
    flat, (problem,) = read_settings(parse_qs(query + "&face_down=1"))
    assert cause in problem
    assert flat == complete({"face_down": 1})


def test_a_command_means_the_same_to_sh_and_cmd():
    line = command("replay", complete({"hands": ["A A A A", "rest"]}), 'x" $(a) `b` %c% & d')
    assert line == 'war replay --hands "A A A A" rest "x_ _(a) _b_ _c_ & d"'
