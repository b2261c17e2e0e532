"""Links with `show`. Other sites keep them in their frames, so the names are a stored format."""

import json
import re

import pytest

from benchmarks.site import ROOT
from tests.helpers.pages import RAW, open_page, sentences

pytestmark = pytest.mark.usefixtures("small_limit")

SMALL = "games=100&ranks=4&suits=2&round_limit=200"
CHARTS = [
    (
        "overview",
        "p1=HL&ask=this&guessed=true",
        "wins aces lengths settle samples reveal why captures",
    ),
    ("family", "", "wins starts"),
    ("family", "view=bedtime&minutes=1&seconds=10", "changes still"),
    ("compare", "deals=20&strategies=H,L", "rates aces lengths why captures"),
    ("compare", "deals=20&strategies=H,L&view=league", "heat scores why captures"),
    ("deal", "cards=3", "odds aces frequency strength both worth"),
    ("length", "preset=no_shuffle", "still lengths-linear wars depths periods"),
    ("length", "view=log", "still lengths-log wars depths"),
    ("length", "view=parity", "still lengths-parity wars depths"),
    ("rules", "", "changes"),
    ("tables", "a=ranks%3D3", "still aces"),
    ("vary", "each=20&x_values=2,3", "vary"),
    ("build", "", "ladder why captures memory"),
    ("search", "length=1&budget=20000", "leaderboard"),
    ("published", "", "bacon"),
]
EACH_ONCE = {(page, name): query for page, query, names in CHARTS for name in names.split()}


@pytest.mark.parametrize(("page", "query", "names"), CHARTS)
def test_an_unknown_name_lists_the_pages_charts(page, query, names):
    app = open_page(page, f"{SMALL}&{query}&show=nothing")
    assert f"It has: {', '.join(names.split())}." in app.error[0].value
    assert not app.get("plotly_chart")


def test_every_chart_in_the_source_is_listed_here():
    paths = ROOT.glob("war_engine/**/*.py")
    source = "".join(path.read_text("utf-8") for path in paths)
    named = re.findall(r'\bChart\(\s*"([\w-]+)"', source)
    assert len(named) > 20
    assert set(named) <= {name for _, name in EACH_ONCE}


@pytest.mark.parametrize(("page", "name"), EACH_ONCE)
def test_each_chart_stands_alone_under_its_title(page, name):
    app = open_page(page, f"{SMALL}&{EACH_ONCE[page, name]}&show={name}")
    (chart,) = app.get("plotly_chart")
    figure = json.loads(chart.proto.spec)
    assert chart.proto.id.endswith(f"-{name}")
    assert figure["data"]
    assert app.main.subheader[0].value.replace("\\", "") == figure["layout"]["meta"]["title"]
    assert not app.error
    assert [*filter(RAW.search, sentences(app))] == []


def test_a_chart_alone_says_what_was_played():
    app = open_page("compare", "view=league&deals=100&strategies=HHL,random&seed=4&show=heat")
    assert len(app.get("plotly_chart")) == 1
    assert not app.warning
    assert app.main.caption[0].value.startswith("200 games a pairing")
    assert app.main.caption[0].value.endswith("Seed 4.")
