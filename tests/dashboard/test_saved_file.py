"""The saved file holds each headline, chart and table of its page, and nothing of its controls."""

import pytest
from streamlit.testing.v1.element_tree import Widget

from tests.helpers.page_parts import as_read, figures, said, saved
from tests.helpers.pages import open_page
from war_engine.answers.as_html import LETTERS, THE_GAME
from war_engine.answers.settings_words import CHANCE_REMAINS
from war_engine.classroom.print_statements import STATEMENTS
from war_engine.dashboard.shell.navigation import PAGE_NAMES
from war_engine.dashboard.shell.share import SAVING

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
    lines = [words(each.text) for each in file.select("h1, h2, p, li")]
    if name == "build":  # The page has the recipe only in its menus.
        start = lines.index("As text: war: HL; L")
        del lines[start : start + 2]
    assert [each for each in lines if each not in text] == [THE_GAME]
    labels = {each.label for each in page if isinstance(each, Widget)}
    assert not labels & {*lines}
    assert [each for each in lines if any(word in each for word in INSTRUCTIONS)] == []
    if name not in ("published", "classroom"):
        assert "High first: Sorts the pot, highest card first." in saved(app, "strategies").text


def as_saved(name, query):
    app = open_page(name, query)
    assert not saved(app, "appendix").text  # Its games are played only on saving.
    app.session_state["session"].presses[SAVING] = True
    return app.run()


def test_other_rules_are_said_right_after_the_standard_game():
    app = open_page("overview", f"{SMALL}&low_wins=true")
    game, rules, *_ = (each.text for each in saved(app, "main")("p"))
    assert game == THE_GAME and rules.endswith("4 ranks; the lower card wins.")
    for text in said(app), saved(app, "settings").text:
        assert "“high” means strong: a 2 is higher than a 9" in text
    assert "means strong" not in said(open_page("overview", "ranks=4&games=100&low_wins=true"))
    assert "Rules:" not in saved(open_page("overview", "games=100&players=3"), "main").text


def test_the_changes_of_one_rule_name_their_rivals_and_keep_their_caveat():
    changes = saved(as_saved("overview", "games=100&ranks=4&players=3"), "appendix")
    assert "against two random players." in changes.text
    rivals = {row.td.text: row("td")[-1].text.partition("against ")[2] for row in changes("tr")[1:]}
    assert rivals["There are 2 players"] == "1 player"
    assert rivals["A war lays 1 card face down"] == ""
    changes = saved(as_saved("overview", "games=100&ranks=4&players=3&cards=8,0,8"), "appendix")
    assert "against one random player." in changes.text
    changes = saved(as_saved("length", "ranks=2&deal=every"), "appendix")
    assert "one random player, from both seats." in changes.text
    assert CHANCE_REMAINS in changes.text


def test_a_question_for_a_class_is_saved_with_no_figure_to_give_it_away():
    app = as_saved("overview", f"{SMALL}&ask=this")
    assert "how many does" in saved(app, "main").text
    assert "%" not in saved(app, "main").text + saved(app, "appendix").text


def test_a_revealed_guess_is_saved_with_its_question_and_its_command():
    app = open_page("overview", "games=100&guessed=true&guess=90")
    lines = [each.text for each in saved(app, "main")(["p", "h2"])]
    question = next(at for at, each in enumerate(lines) if "How often do you win?" in each)
    assert lines[question + 1].startswith("65% of games are won by four aces alone")
    assert '--hands "A A A A" rest' in saved(app, "command").text


def test_a_recipes_letters_are_explained():
    assert LETTERS in saved(open_page("overview", f"{SMALL}&p2=war: HL; L"), "strategies").text
    assert LETTERS not in saved(open_page("overview", SMALL), "strategies").text


def test_where_won_cards_are_kept_no_strategy_is_said_to_matter():
    app = open_page("overview", f"{SMALL}&winnings=kept")
    assert "so their order changes nothing" in saved(app, "main").text
    app = open_page("compare", "ranks=4&winnings=kept&deals=50&strategies=HL,random")
    assert "no strategy can matter" in said(app)


def test_the_classroom_saves_what_to_do():
    steps = saved(open_page("classroom", ""), "main").text
    assert all(each.code in steps for each in STATEMENTS.values())
    app = open_page("classroom", "view=tournament")
    assert len(saved(app, "main").ol("li")) == 3
    assert [each.text.split()[1] for each in saved(app, "command")] == ["compare", "dashboard"]


def test_a_checked_log_is_saved_with_no_deal_but_its_own():
    app = open_page("classroom", "seed=7")
    next(each for each in app.button if "example" in each.label).click().run()
    settings = saved(app, "settings").text
    assert "2 players share 14 cards" in settings
    assert "Seed" not in settings and "13 ranks" not in settings


def test_a_page_that_cannot_answer_saves_why():
    def alert(app):
        return saved(app, "main").select_one(".alert").text

    assert "needs two players, not 3" in alert(open_page("compare", "players=3"))
    app = open_page("compare", "ranks=4&deals=50&strategies=low_first,random")
    app.button_group(key="widget_strategies").set_value(["random"]).run()
    assert "choose 2 to 12 strategies" in alert(app)
    app = open_page("deal", "games=100&aces=4")
    app.slider(key="widget_suits").set_value(2).run()
    assert "aces" in alert(app) and alert(app) in app.error[0].value
