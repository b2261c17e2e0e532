import re

from playwright.sync_api import expect

from war_engine.dashboard.published.claims import (
    BACON,
    CLAIMS,
    AllChecks,
    Verdict,
    verdict_sentence,
)
from war_engine.running.runner import Resources, last
from war_engine.wording.numbers import percent, spoken_percent


def test_every_claim_is_checked_now_and_opens_its_settings(visit):
    page = visit("/published?games=3000&seed=7&face_down=5")
    checks = last(AllChecks(tuple(CLAIMS), 3000, 7).snapshots(Resources()))
    expect(page.get_by_text(verdict_sentence(list(checks.values())))).to_be_visible()
    agreeing = sum(check.verdict == Verdict.AGREES for check in checks.values())
    rows = page.get_by_test_id("stExpanderDetails")
    expect(rows.get_by_text("Agrees")).to_have_count(len(CLAIMS))
    expect(rows.get_by_text("Disagrees")).to_have_count(len(CLAIMS) - agreeing)
    assert page.get_by_test_id("stMain").evaluate("node => node.scrollHeight") < 1800
    page.get_by_text("Dave Bacon", exact=True).click()
    expect(page.locator(".js-plotly-plot")).to_have_count(1)

    ours = next(checks[claim] for claim in BACON.claims if claim.subject == "HHL").ours
    expect(page.get_by_text(f"Ours {percent(ours)}").first).to_be_visible()
    page.get_by_role("link", name="HHL: win rate").click()
    expect(page).to_have_url(re.compile(r"/\?.*preset=two_down.*p1=HHL"))
    expect(page.get_by_text(f"wins {spoken_percent(ours)}").first).to_be_visible()


def test_too_few_games_give_no_verdict(visit):
    page = visit("/published?games=1", width=390)
    expect(page.get_by_text("Too few games to say")).to_be_visible()
    exact = sum(claim.is_exact for claim in CLAIMS)
    expect(page.get_by_test_id("stExpanderDetails").get_by_text("Agrees")).to_have_count(exact)
