"""Links with `show`. Other sites keep them in their frames, so the names are a stored format."""

import pytest

from tests.helpers.pages import open_page


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("overview", "wins, aces, lengths, settle, samples"),
        ("deal", "aces, frequency, strength, both, worth"),
    ],
)
def test_an_unknown_name_lists_the_pages_charts(page, names):
    app = open_page(page, "games=100&show=nothing")
    assert f"It has: {names}." in app.error[0].value
    assert not app.get("plotly_chart")


def test_a_chart_alone_says_what_was_played():
    app = open_page("compare", "view=league&deals=100&strategies=HHL,random&seed=4&show=heat")
    assert len(app.get("plotly_chart")) == 1
    assert not app.warning
    assert app.main.caption[0].value.startswith("200 games a pairing")
    assert app.main.caption[0].value.endswith("Seed 4.")
