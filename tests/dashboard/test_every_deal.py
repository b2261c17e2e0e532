"""The pages under deal=every."""

from tests.helpers.page_parts import figures, said, saved
from tests.helpers.pages import open_page

SIX_CARDS = "preset=bataille&ranks=3&suits=2&deal=every"


def words(app):
    return " ".join(each.value for each in (*app.markdown, *app.caption, *app.warning))


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception


def test_the_example_is_one_click_away():
    app = open_page("deal", "games=100&players=3")
    press(app, "Try all 34,650 deals of 12 cards")
    assert "exactly 720 of 34,650 never end" in words(app)
    assert "This has no effect: every deal is played once." in words(app)
    assert not app.warning


def test_too_many_deals_are_refused_with_their_number_and_the_command():
    app = open_page("overview", "preset=bataille&ranks=5&deal=every")
    assert "305,540,235,000 deals are too many" in app.warning[0].value
    assert "war simulate --preset bataille --ranks 5 --deal every" in [c.value for c in app.code]


def test_watch_stays_within_the_deals():
    app = open_page("watch", f"{SIX_CARDS}&game=90")
    assert "no game 90, so this is its last, 89" in words(app)
    press(app, "Random game")
    assert not app.warning
    assert app.main.number_input[0].value < 89 == app.main.number_input[0].max


def test_play_deals_one_of_them():
    app = open_page("play", "preset=bataille&ranks=3&deal=every")
    assert "You get one of the 34,650 possible deals." in words(app)


def test_where_chance_remains_the_overview_is_exact_if_it_can_be_and_otherwise_says_so():
    app = open_page("overview", "ranks=6&suits=1&deal=every")
    assert "The average game takes exactly 9 rounds." in said(app)
    assert "each player wins 50%" in said(app)
    assert "estimates" not in words(app)
    wins, aces, lengths = (each["data"][0] for each in figures(app))
    assert (wins["x"], aces["y"], lengths["x"][:2], round(lengths["y"][0], 9)) == (
        [0.5] * 2,
        [0, 1],
        [3, 5],
        0.25,
    )
    assert "war solve --ranks 6 --suits 1" in saved(app, "command").text
    assert not open_page("watch", "ranks=6&suits=1&deal=every&game=719").warning
    for beyond in "players=3", "p1=counter", "a=ranks%3D5":
        assert "Chance remains" in words(
            open_page("overview", f"ranks=6&suits=1&deal=every&{beyond}")
        )


def test_the_length_view_has_the_sweep_of_any_deck():
    assert "about 1 deal in 319 million" in said(open_page("length", "games=20"))
    assert "exactly 1 deal in 385" in said(open_page("length", "games=20&ranks=3"))


def test_all_the_deals_are_never_called_a_part():
    for page in "compare", "build":
        assert not open_page(page, "ranks=4&suits=1&deal=every").warning
