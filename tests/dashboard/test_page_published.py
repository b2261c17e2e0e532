"""Published results: every claim is checked now, and opens its settings."""

from tests.helpers.page_parts import address, figures, follow, said
from tests.helpers.pages import open_page
from war_engine.answers.numbers import percent, spoken_percent
from war_engine.questions.published.answers import verdict_sentence
from war_engine.questions.published.checks import AllChecks
from war_engine.questions.published.claims import BACON, CLAIMS
from war_engine.running.runner import Resources, last


def sources(app):
    return [
        each for each in app.main if each.type in ("expander", "status") and "figure" in each.label
    ]


def rows(app):
    return [row for table in app.dataframe for row in table.value.to_dict("records")]


def test_every_claim_is_checked_now_and_opens_its_settings():
    app = open_page("published", "games=1000&seed=7&face_down=5&open=peter-norvig")
    checks = last(AllChecks(tuple(CLAIMS), 1000, 7).snapshots(Resources()))
    assert verdict_sentence(list(checks.values())) in said(app)
    assert [(row["Figure"], row["Verdict"].lower()) for row in rows(app)] == [
        (claim.name, checks[claim].verdict) for claim in CLAIMS
    ]
    assert len(figures(app)) == 1
    (opened,) = (each for each in sources(app) if each.proto.expanded)
    assert "Peter Norvig" in opened.label

    ours = next(checks[claim] for claim in BACON.claims if claim.subject == "HHL").ours
    assert {row["Figure"]: row["Ours"] for row in rows(app)}["HHL: win rate"] == percent(ours)
    app = follow(app, "HHL: win rate")
    assert address(app).items() >= {"preset": "two_down", "p1": "HHL"}.items()
    assert f"HHL beats a random player in {spoken_percent(ours)}" in said(app)


def test_too_few_games_give_no_verdict():
    app = open_page("published", "games=1")
    assert "Too few games to say" in said(app)
    assert [row["Verdict"] == "Agrees" for row in rows(app)] == [it.is_exact for it in CLAIMS]
