"""Every page, run without a browser, on links that are bad, odd or as heavy as a link can be."""

import random
import re
from contextlib import contextmanager
from itertools import cycle, product
from urllib.parse import quote

import pytest

from tests.helpers.bad_input import BAD_TEXTS
from tests.helpers.page_parts import figures, said
from tests.helpers.pages import answer, open_page, page_keys
from war_engine.dashboard.shell import address_sync, session
from war_engine.dashboard.shell.navigation import PAGE_NAMES
from war_engine.kernel.whole_game import EFFORT
from war_engine.links.query import SETTING_PARSERS, read_page_values
from war_engine.running import runner
from war_engine.running.stop import Stop

pytestmark = pytest.mark.usefixtures("small_limit")
ANY_TEXT = session.SHOW, "name"
FOR_TWO = "compare", "build", "search", "play"


@pytest.mark.parametrize("name", PAGE_NAMES)
def test_each_bad_value_is_named_by_its_parser(name, monkeypatch):
    monkeypatch.setattr(address_sync, "text_in_link", lambda key, default: default)
    own = {key: each.parse for key, each in page_keys(name).items() if key not in ANY_TEXT}
    for (key, parser), text in product((own or SETTING_PARSERS).items(), BAD_TEXTS):
        values, (problem,) = read_page_values({key: [text]}, {key: parser})
        assert (values, problem.startswith(key), len(problem) < 500) == ({}, True, True), problem


@pytest.mark.parametrize("name", PAGE_NAMES)
def test_bad_links_get_a_message_that_renders_no_markup(name):
    rng = random.Random(name)
    own_keys = [key for key in page_keys(name) if key != session.SHOW]
    keys = [*rng.sample(sorted(SETTING_PARSERS.keys() - {"games"}), 3), *own_keys]
    query = {"ranks": ["3"], "round_limit": ["20"], "**odd**": ["1"]}  # Only ten faults are named.
    query |= {key: [text] for key, text in zip(keys, cycle(BAD_TEXTS[::-1]))}
    query |= {"games": ["20"], keys[0]: ["1", "2"]}
    warning = open_page(name, query).warning[0].value
    for key in (*keys[:3], "**odd**"):
        assert key in warning
    assert len(warning) < 5000
    outside_code = re.sub(r"(?m)^- `[^`\n]*`$", "", warning)
    assert outside_code.strip() == "Part of this link was left out. The rest applies."


@pytest.fixture
def work(monkeypatch):
    """That of every batch, whether or not it is finished or counted."""
    batches, meter = [], Stop.meter

    @contextmanager
    def counting(stop, a_play, dealing):
        with meter(stop, a_play, dealing) as plays:
            batches.append(lambda: int(plays[EFFORT]) * a_play + dealing)
            yield plays

    monkeypatch.setattr(Stop, "meter", counting)
    # The runner looks at the work ten times in the least real limit, and more often in this one.
    monkeypatch.setattr(runner, "_POLL_SECONDS", runner._POLL_SECONDS / 20)
    return lambda: sum(each() for each in batches)


# Watchers can loop, and no loop of theirs is proved: a game takes twice the limit of these tests.
LOOPS = "ranks=7&suits=1&round_limit=2000000"
WATCHERS = "p1=counter:A&p2=counter:A"
TWELVE = ",".join(f"n{number}=counter:A" for number in range(12))


@pytest.mark.parametrize(
    ("name", "query"),
    [
        ("vary", f"{LOOPS}&{WATCHERS}&deal=every&x=round_limit&x_values=1999601..2000000"),
        ("compare", f"{LOOPS}&view=league&strategies={TWELVE}"),
        ("length", f"{LOOPS}&{WATCHERS}&a={quote(LOOPS + '&' + WATCHERS + '&hide_pots=true')}"),
        ("deal", f"{LOOPS}&{WATCHERS}&cards=3"),
        ("family", f"{LOOPS}&{WATCHERS}&view=fair"),
        ("family", f"{LOOPS}&{WATCHERS}&view=bedtime"),
        ("search", f"{LOOPS}&opponent=counter:A"),
        ("search", f"{LOOPS}&opponent=counter:A&recipe=HL"),
        ("rules", f"{LOOPS}&{WATCHERS}"),
        ("watch", f"{LOOPS}&{WATCHERS}&game=0"),
    ],
)
def test_a_page_ends_within_three_times_the_limit_and_says_so(name, query, work, small_limit):
    app = open_page(name, query)
    assert 0 < work() < 3 * small_limit
    assert any(
        "server" in each.value or "work limit" in each.value for each in (*app.warning, *app.error)
    )


ODD = [
    "games=1&ranks=4",
    "games=100&round_limit=1",
    "games=100&ranks=2&suits=1",
    "games=100&hands=2H 3H|3S 2S&p1=as_laid&p2=as_laid",
    "games=100&hands=7|7",
    "games=100&ranks=4&players=8&jokers=8&ace_high=false&p3=counter&winnings=side_pile",
]
HEAVY = [
    "games=1000000000000&ranks=16&suits=32&round_limit=10000000&p1=as_laid&p2=as_laid",
    "games=1000000000000&ranks=99&suits=5&face_down=0&round_limit=10000000&p1=shuffler",
]
# Their usual amounts would only run into the work limit.
LITTLE = {
    "compare": "&deals=20&strategies=counter,as_laid",
    "search": "&length=1&budget=20000",
    "vary": "&each=20&x=face_down&x_values=1,2",
}


def is_read(name, query):
    """Published results plays its sources' settings."""
    if name == "published":
        return query in (ODD[0], HEAVY[0])
    return not (name in FOR_TWO and "players=8" in query)


@pytest.mark.parametrize(
    ("name", "query"), [each for each in product(PAGE_NAMES, ODD) if is_read(*each)]
)
def test_odd_settings_still_give_an_answer(name, query, work, small_limit):
    app = open_page(name, query + LITTLE.get(name, ""))
    assert [error.value for error in app.error] == []
    assert answer(app)
    assert work() < 3 * small_limit


@pytest.mark.parametrize(
    ("name", "query"), [each for each in product(PAGE_NAMES, HEAVY) if is_read(*each)]
)
def test_heavy_settings_give_an_answer_or_name_the_limit(name, query, work, small_limit):
    app = open_page(name, query)
    errors = [error.value for error in app.error]
    if name == "search" and errors:
        assert "past the work limit" in errors.pop()
    else:
        assert answer(app) or "for this server" in app.warning[0].value
    assert errors == []
    assert work() < 3 * small_limit


def test_the_work_limit_labels_a_partial_result_and_gives_the_command():
    app = open_page("overview", "games=1000000000&face_down=2")
    assert re.search(r"Partial result: the first [\d,]+ of 1,000,000,000", app.warning[0].value)
    assert app.code[0].value == "war simulate --face-down 2 --games 1000000000"


def test_a_bad_limit_is_named(monkeypatch):
    monkeypatch.setenv("WAR_LAB_WORK_SECONDS", "lots")
    assert "WAR_LAB_WORK_SECONDS must be" in open_page("overview", "").error[0].value


def test_an_impossible_edit_is_explained_beside_the_controls_and_kept():
    app = open_page("overview", "games=100&aces=4")
    app.slider(key="widget_suits").set_value(2).run()
    assert "That is four aces, and the deck has two." in app.sidebar.error[0].value
    app.slider(key="widget_suits").set_value(5).run()
    assert not app.error
    assert "exactly 4 aces" in app.main.caption[0].value


def test_a_strategy_keeps_its_colour():
    def colours(name, query):
        figure = figures(open_page(name, f"games=50&ranks=4&{query}"))[0]
        labels = [
            re.sub(r"Player \d · |:.*", "", it["text"]) for it in figure["layout"]["annotations"]
        ]
        return dict(zip(labels, figure["data"][0]["marker"]["color"], strict=True))

    compared = colours("compare", "deals=50&strategies=random,HL,high_first")
    assert len({*compared.values()}) == 3
    for seats in "p1=high_first&p2=HL", "p2=high_first":
        shown = colours("overview", seats)
        assert [shown[name] == compared[name] for name in shown.keys() - {"Draw"}] == [True] * 2


def test_a_lone_bar_is_said_and_not_drawn():
    app = open_page("overview", "games=50&ranks=4&aces=3")
    assert "Player 1 holds 3 aces in every one of these games." in said(app)
    assert [chart.proto.id.rpartition("-")[2] for chart in app.get("plotly_chart")] == [
        "wins",
        "lengths",
    ]
