"""The saved file holds each headline, chart and table of its page, and nothing of its controls."""

import pytest
from streamlit.testing.v1.element_tree import Widget

from tests.helpers.page_parts import as_read, figures, saved
from tests.helpers.pages import open_page
from war_engine.answers.as_html import THE_GAME
from war_engine.dashboard.shell.navigation import PAGE_NAMES

SMALL = "ranks=4&games=100&p1=high_first"
VIEWS = {
    "family": ["cards=5", "view=fair", "view=bedtime&minutes=1"],
    "compare": [
        "deals=50&strategies=HL,high_first",
        "deals=50&strategies=high_first,L&view=league",
    ],
    "tables": ["a=ranks%3D3"],
    "vary": ["each=50&x_values=2,3"],
    "search": ["length=1&budget=20000&opponent=high_first"],
    "build": ["recipe=war: HL; L&opponent=high_first&rank=true"],
    "classroom": ["view=cases&ranks=2"],
}
INSTRUCTIONS = "Click ", "Point at", "sidebar", "Press "


def words(text):
    return " ".join(as_read(text).split())


@pytest.mark.usefixtures("small_limit")
@pytest.mark.parametrize(
    ("name", "keys"), [(name, keys) for name in PAGE_NAMES for keys in VIEWS.get(name, [""])]
)
def test_the_file_holds_what_the_page_found_and_nothing_else(name, keys):
    app = open_page(name, f"{SMALL.replace('ranks=4&', '') if 'ranks' in keys else SMALL}&{keys}")
    file, page = saved(app, "main"), app.main
    headline = [each for each in page if getattr(each, "key", None) == "answer"]
    assert [each.text for each in file.select(".answer")] == [
        words(each.markdown[0].value).removesuffix(" Press play to find out.") for each in headline
    ]
    assert len(headline) == 1
    tables = [[[cell.text for cell in row] for row in table("tr")] for table in file("table")]
    for drawn in (each.value for each in page.dataframe):
        assert [[*drawn.columns], *drawn.astype(str).to_numpy().tolist()] in tables
    assert not page.table
    assert len(file.select("[data-chart]")) == len(figures(app))
    assert bool(file.select("[data-table]")) == (name in ("watch", "play"))

    on_page = (*page.title, *page.header, *page.markdown, *page.caption, *page.warning)
    text = " ".join(words(each.value).replace("**", "") for each in on_page)
    text += " ".join(each.label for each in page.expander)
    said = [words(each.text) for each in file.select("h1, h2, p, li")]
    if name == "build":  # The page has the recipe only in its menus.
        start = said.index("As text: war: HL; L")
        del said[start : start + 2]
    assert [each for each in said if each not in text] == [THE_GAME]
    labels = {each.label for each in page if isinstance(each, Widget)}
    assert not labels & {*said}
    assert [each for each in said if any(word in each for word in INSTRUCTIONS)] == []
    if name not in ("published", "classroom"):
        assert "High first: Sorts the pot, highest card first." in saved(app, "strategies").text
