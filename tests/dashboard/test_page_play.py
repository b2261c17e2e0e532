"""The Play page's session, moved as the table would move it."""

from tests.helpers.page_parts import address
from tests.helpers.pages import open_page


def test_a_game_that_ends_on_its_first_move_is_shown_and_not_dealt_again():
    app = open_page("play", "hands=A|2")
    seated = app.session_state["play_session"]
    seated.receive({"turn": seated.turn, "move": "round"})
    assert app.run().session_state["play_session"].game.result
    assert "played" in address(app)
