"""The Build page's menus."""

from tests.helpers.page_parts import address, labelled, press, saved
from tests.helpers.pages import open_page

QUICK = "games=100&ranks=4"
BUILT = "not has K: mine_first; war and behind: HHL; random"
NAME = "**A** <b>,&=1"


def test_a_recipe_built_from_menus_reaches_its_link_and_play():
    app = open_page("build", f"{QUICK}&recipe=war:HHL;pot>2:L;random")
    assert "Never used" in app.get("progress")[1].proto.text

    def makes(used, recipe):
        assert used.run().text_area(key="widget_recipe_text").value == recipe

    makes(app.button(key="row1_remove").click(), "war: HHL; random")
    makes(app.button(key="row0_and").click(), "war and behind: HHL; random")
    makes(
        labelled(app.button, "Add a row").click(), "war and behind: HHL; has A: low_first; random"
    )
    makes(app.button(key="row1_up").click(), "has A: low_first; war and behind: HHL; random")
    app.selectbox(key="widget_row0_then").set_value("mine_first")
    makes(app.selectbox(key="widget_row0_rank0").set_value(13), BUILT.removeprefix("not "))
    makes(app.selectbox(key="widget_row0_when0").set_value("the pot has no …"), BUILT)
    app.text_input(key="widget_recipe_name").set_value(NAME).run()
    assert address(app)["recipe"] == f"{NAME} = {BUILT}"

    app = open_page("build", address(app))
    assert app.text_area(key="widget_recipe_text").value == BUILT
    assert app.text_input(key="widget_recipe_name").value == NAME
    assert f"As text: {NAME} = {BUILT}" in saved(app, "main").text
    assert "Random: Shuffles the pot" in saved(app, "strategies").text
    press(app, "Play against it")
    assert app.title[0].value == "Can you beat the computer?"
    assert address(app)["p2"] == f"{NAME} = {BUILT}"


def test_a_number_or_name_that_cannot_be_used_stays_with_its_reason_even_in_the_link():
    edited = open_page("build", f"{QUICK}&recipe=cards < 5: HLL; low_first")
    edited.number_input(key="widget_row0_number0").set_value(9999).run()
    edited.text_input(key="widget_recipe_name").set_value("random").run()
    for app in edited, open_page("build", address(edited)):
        number, name = (each.value for each in app.error)
        assert "9999" in number and "built-in strategy" in name
        assert app.number_input(key="widget_row0_number0").value == 9999
        assert app.text_input(key="widget_recipe_name").value == "random"
        assert app.button(key="compare").disabled
