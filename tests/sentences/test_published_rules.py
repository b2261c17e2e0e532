"""A published figure is never shown without the rules that it was played under."""

import json

from tests.helpers.pages import open_page
from war_engine.game.rules import Rules
from war_engine.questions.published.claims import CLAIMS, SOURCES


def test_the_chart_every_source_and_every_row_name_their_rules():
    app = open_page("published", "games=5")
    (layout,) = (json.loads(chart.proto.spec)["layout"] for chart in app.get("plotly_chart"))
    axis = layout["xaxis"]["title"]["text"].replace("<br>", " ")
    for said in (axis, layout["meta"]["title"], layout["meta"]["source"]):
        assert "2 cards face down" in said
    for source in SOURCES:
        (fold,) = (each for each in app.expander if source.author in each.label)
        assert source.claims[0].rules_text in fold.label
        rules = fold.dataframe[0].value["Played with"].tolist()
        assert rules == [claim.rules_text for claim in source.claims]


def test_unlike_rules_are_never_named_alike():
    named = {(claim.rules_text, claim.settings.rules) for claim in CLAIMS}
    assert len(dict(named)) == len(named)
    assert dict(named)["the standard rules"] == Rules()
