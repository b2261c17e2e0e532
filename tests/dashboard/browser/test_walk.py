"""A seeded walk over each page. It holds what was typed, and is what its Share link opens."""

import random
import re
from dataclasses import dataclass, field
from itertools import cycle
from urllib.parse import urlparse

import pytest
from playwright.sync_api import expect

from benchmarks.site import SETTLED
from tests.helpers.browser import (
    SMALL,
    app_of,
    arrive,
    by_menu,
    end_session,
    path,
    settle,
    type_in,
    until,
)
from war_engine.dashboard.shell.navigation import HOME, PAGE_NAMES

SEED = {"Seed": ["7", "81", "902"]}
TEMPLATE = {"Player 1's strategy: template or recipe": ["HLH", "LLH", "HHLL"]}
# All that a visitor would call the page's state. A form's boxes count only once they are sent.
SHOWN = """() => {
    const all = (selector, read) => [...document.querySelectorAll(selector)].map(read);
    return {
        said: all("h1, .st-key-settings-line, .st-key-answer, [role=alert]", (it) => it.innerText),
        boxes: all("[data-testid^=st] :is(input[aria-label], textarea):not([data-testid=stForm] *)",
            (it) => [it.ariaLabel, it.type === "checkbox" ? it.checked : it.value]),
        chosen: all("button:is([aria-checked=true], [aria-pressed=true])", (it) => it.textContent),
        charts: all(".js-plotly-plot", (it) => it.layout?.meta.csv),
        table: all("[class*=_table] *", (it) => it.shadowRoot?.querySelectorAll(".where, .count"))
            .flatMap((found) => [...found ?? []]).map((it) => it.textContent),
    };
}"""


@dataclass
class Controls:
    keys: str = ""
    boxes: dict = field(default_factory=lambda: SEED | TEMPLATE)
    staying: tuple = ("Aces are high",)
    leaving: tuple = ("Overview",)


PAGES = {
    "overview": Controls(leaving=("More on game length",)),
    "family": Controls(
        "&players=3&jokers=2",
        {
            "Name": ["Mia", "Łukasz", "a=b"],
            "Name, player 2": ["Ben", "*B*"],
            "Cards": ["3", "5", "8"],
        },
        ("Aces are high",),
        ("Watch from here",),
    ),
    "compare": Controls("&deals=100&strategies=HL,HLL,random", SEED, ("Low first", "Mine first")),
    "build": Controls(
        "&recipe=cards < 5: HLL; low_first",
        {
            "Cards: row 1, condition 1": ["3", "6", "10"],
            "Template: row 1": ["HHL", "LH", "HLLH"],
            "Give it a name": ["Mine", "Łukasz", "a&b"],
        },
        ("Add a row", "Aces are high"),
        ("Compare it with others", "Play against it"),
    ),
    "watch": Controls("", {"Game number": ["5", "12", "33"]}, ("Forward", "Aces are high")),
    "play": Controls("&hands=2 3 2 3 2|A K A K A", SEED, ("Play a round",)),
    "deal": Controls(staying=("Try all the aces", "Aces are high")),
    "length": Controls(staying=("Plays", "Log scale", "Aces are high")),
    "search": Controls("&length=2&budget=20000", SEED, leaving=("Compare it with others",)),
    "rules": Controls(staying=("As a chart to save", "Aces are high")),
    "tables": Controls("", SEED | {"Name of table 2": ["Gran's", "a&b"]}),
    "vary": Controls("&each=100&x_values=2,3", staying=("Minutes", "Draws")),
    "classroom": Controls(
        "&view=check", staying=("Aces are high",), leaving=("A lesson on chance",)
    ),
    "published": Controls("", SEED, ("Peter Norvig",)),
}


# The others are typed in only through the sidebar, so they only click, leave and return.
WALKED_IN_FULL = "overview", "family", "build", "watch", "play", "tables"


class Walk:
    def __init__(self, visit, link, controls, chance):
        self.visit, self.controls, self.chance = visit, controls, chance
        self.tab, self.typed = visit(link), {}
        self.staying = cycle(chance.sample(controls.staying, len(controls.staying)))

    @property
    def app(self):
        return app_of(self.tab)

    def press(self, name):
        named = self.app.get_by_text(re.compile(rf"\b{name}\b")).or_(
            self.app.get_by_role("button", name=name, exact=True)
        )
        control = named.locator(
            "xpath=ancestor-or-self::*[self::button or self::a or self::label or self::summary]"
        )
        control.filter(visible=True).first.click()

    def type(self):
        label = self.chance.choice([*self.controls.boxes])
        texts = [text for text in self.controls.boxes[label] if text != self.typed.get(label)]
        self.typed[label] = self.chance.choice(texts)
        folded = self.app.locator("details:not([open]) summary", has_text=re.compile("[Ss]eed"))
        if label == "Seed" and folded.count():
            folded.click()
        type_in(self.app, label, self.typed[label])

    def click(self):
        """It must do something."""
        before = self.app.url
        self.press(next(self.staying))
        self.app.wait_for_function("before => location.href !== before", arg=before)

    def type_and_click(self):
        self.type()
        if self.chance.random() < 0.7:  # Otherwise the next click is on Share.
            self.click()

    def type_leave_and_go_back(self):
        self.type()
        here = urlparse(self.app.url).path
        self.press(self.chance.choice(self.controls.leaving))
        self.app.wait_for_function("here => location.pathname !== here", arg=here)
        self.app.wait_for_function("warLabHistory.path === location.pathname")
        settle(self.app)
        self.app.evaluate("history.back()")
        self.app.wait_for_function("here => warLabHistory.path === here", arg=here)

    def go_by_menu(self, to):
        by_menu(self.app, to[1:] or HOME)
        arrive(self.app, to[1:] or HOME)

    def leave_by_menu_and_return(self):
        here = urlparse(self.app.url).path
        self.go_by_menu("/play" if here == "/watch" else "/watch")
        self.go_by_menu(here)

    def outlast(self, absence):
        before = self.app.evaluate(SHOWN)
        absence()
        settle(self.app)
        self.comes_to_show(lambda: before)

    def end_session_and_click(self):
        end_session(self.app)
        self.click()

    def comes_to_show(self, read_expected):
        pair = []

        def is_alike():
            pair[:] = self.app.evaluate(SETTLED) and self.app.evaluate(SHOWN), read_expected()
            return pair[0] == pair[1]

        until(self.tab, is_alike)
        assert pair[0] == pair[1]

    def share(self):
        """Whatever was typed must still be in its box once Share has its link."""
        self.press("Share")
        box = self.app.locator("[popover]:popover-open input")
        expect(box).to_be_visible()
        settle(self.app)
        link = box.input_value()
        self.tab.keyboard.press("Escape")
        for label, text in self.typed.items():
            typed_in = self.app.get_by_label(label, exact=True)
            expect(typed_in.and_(self.app.locator("input, textarea"))).to_have_value(text)
        return link

    def is_what_opens(self, link):
        twin = self.visit("/" + link.split("/", 3)[3])
        self.comes_to_show(lambda: twin.evaluate(SHOWN))


def test_the_walk_knows_every_page():
    assert {*PAGES} == {*PAGE_NAMES}


@pytest.mark.parametrize(
    "name",
    [name if name == "play" else pytest.param(name, marks=pytest.mark.slow) for name in PAGES],
)
def test_a_page_is_what_its_link_opens_and_holds_what_was_typed(visit, name):
    controls, chance = PAGES[name], random.Random(name)
    host = "/host" * (PAGE_NAMES.index(name) % 2 == 0)  # Every other page is in a frame.
    walk = Walk(visit, f"{host}{path(name)}?{SMALL}&p1=HHL{controls.keys}", controls, chance)
    steps = [walk.type_and_click, walk.type_leave_and_go_back, walk.end_session_and_click]
    chance.shuffle(steps)
    for step in steps * (name in WALKED_IN_FULL):
        step()
        walk.share()
    walk.click()
    link = walk.share()
    if name in WALKED_IN_FULL:
        walk.is_what_opens(link)
    walk.outlast(walk.leave_by_menu_and_return)
