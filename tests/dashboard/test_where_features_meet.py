"""Every two values, on a page: nothing raises, and no sentence shows a value as code writes it."""

import json
import re
from urllib.parse import urlencode

import pytest

from tests.helpers.pages import open_page
from tests.helpers.pairwise import FUNCTION, links
from war_engine.dashboard.shell.navigation import PAGE_NAMES
from war_engine.links.flat_settings import OPTIONS
from war_engine.strategies.functions import OFFERED

NAMES = {*OPTIONS, *(str(value) for option in OPTIONS.values() for value in option.labels)}
RAW = re.compile(
    r"[:=] ?(true|false|none)\b(?! of)|\b(True|False|nan|inf)\b|\bNone\b(?! of)|"
    + "|".join(rf"\b{name}\b" for name in sorted(NAMES) if "_" in name)
)
PARTS = 3  # so that several workers can share a page


def sentences(app):
    main = app.main
    for each in (*main.markdown, *main.caption, *main.info, *main.subheader):
        yield each.value.replace("\\", "")
    for chart in main.get("plotly_chart"):
        figure = json.loads(chart.proto.spec)
        yield from (figure["layout"]["meta"][key] for key in ("title", "source"))
        yield from (note["text"] for note in figure["layout"].get("annotations", ()))
        yield from (trace.get("name", "") for trace in figure["data"])


def as_markup(app):
    """Where the name `Ana *A*` would come out in italics."""
    shown = *app.markdown, *app.caption, *app.info, *app.warning, *app.header, *app.subheader
    return [each.value for each in shown if "Ana *A*" in re.sub("`+.*?`+", "", each.value)]


@pytest.mark.slow
@pytest.mark.parametrize("page", ["deal", "family", "overview", "length", "watch"])
def test_a_name_in_a_deal_by_seat_stays_text(page):
    app = open_page(page, "games=100&aces=3&p1=Ana *A* = random")
    assert any("Ana *A*" in each for each in sentences(app))
    assert not as_markup(app)


@pytest.mark.slow
@pytest.mark.parametrize("part", range(PARTS))
@pytest.mark.parametrize("page", PAGE_NAMES)
def test_every_two_values_give_a_page_in_plain_words(page, part, monkeypatch):
    monkeypatch.setenv("WAR_LAB_WORK_SECONDS", "1")
    monkeypatch.setitem(OFFERED, FUNCTION.text, FUNCTION)
    faults = {}
    for link in links(page)[part::PARTS]:
        try:
            app = open_page(page, link)
            assert not [each for each in app.warning if "was left out" in each.value]
            assert not [*filter(RAW.search, sentences(app))]
            assert not as_markup(app)
        except AssertionError as fault:
            faults[f"/{page}?{urlencode(link)}"] = str(fault)[:500]
    assert faults == {}


def test_raw_values_are_seen():
    for text in ("the lower card wins: true", "Won cards go side_pile", "about nan rounds"):
        assert RAW.search(text)
