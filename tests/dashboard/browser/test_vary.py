from playwright.sync_api import expect

from tests.helpers.browser import answer, query, settle


def test_the_questions_answer_in_one_click_and_a_cell_opens(visit):
    page = visit("/vary?each=2000&x=jokers")
    for button, said in [
        ("When does high first pay?", "with 1 card face down"),
        ("How does length grow with the deck?", "to the power 1.9"),
        ("Add ranks instead", "to the power 2."),
        ("Do more players finish sooner?", "players"),
    ]:
        page.get_by_role("button", name=button).click()
        expect(answer(page)).to_contain_text(said)
        settle(page)
    assert query(page) == {"each": "2000", "seed": "1"}

    page.get_by_role("combobox", name="And also").fill("Aces are")
    page.get_by_role("option", name="Aces are high").click()
    cells = page.locator(".st-key-vary .scatterlayer .point")
    expect(cells).to_have_count(14)
    settle(page)
    cells.nth(3).scroll_into_view_if_needed()
    cells.nth(3).hover(force=True)
    expect(page.locator(".hovertext")).to_contain_text("3 players")
    cells.nth(3).click(force=True)
    expect(page.locator("h1")).to_have_text("Who wins at War?")
    settle(page)
    assert query(page) == {"players": "3", "ace_high": "false", "seed": "1"}


def test_a_long_table_scrolls_in_its_own_box(visit):
    page = visit("/vary?ranks=3&x=round_limit&x_values=1..60&each=100")
    assert page.get_by_test_id("stDataFrame").bounding_box()["height"] < 500
