"""A strategy of the visitor's own, built from menus and tried as it changes."""

import streamlit as st

from war_engine.dashboard.build import editing, results, rows
from war_engine.dashboard.display import saved
from war_engine.dashboard.shell import page, session
from war_engine.dashboard.widgets import handover, strategy_cards, why
from war_engine.dashboard.widgets.controls import OPPONENT, option_control, strategy_control
from war_engine.dashboard.widgets.sample_pot import MOST_HELD
from war_engine.game.options import Option
from war_engine.questions.best_strategy import answers
from war_engine.questions.best_strategy.trial import Trial
from war_engine.results.pairings import pair
from war_engine.strategies.strategy import LONGEST_NAME

EXAMPLES = {
    "war: HHL; behind: high_first; random": "Careful when it counts",
    "behind: high_first; low_first": "High first when behind",
    "war: restart HL; mine_first": "One way for wars",
    "has A: high_first; has K: high_first; low_first": "Hurry the big cards",
    "cards < 10: high_first; ahead and not has A: low_first; HHL": "Last stand",
}
HELD = Option(
    "held",
    "See two sample pots, when I hold this many cards",
    "The pot aside. The other player holds the rest of the 52.",
    20,
    (1, MOST_HELD),
)
RECIPE = page.PageKey("recipe", editing.read_text, next(iter(EXAMPLES)))
KEYS = RECIPE, editing.TYPED, OPPONENT, HELD, results.RANK, results.MEMORY

base = page.begin(*KEYS, two_players=True, swaps_seats=True)
editing.offer_refused_recipe()
recipe = editing.current()


def examples() -> None:
    def choose(text: str | None) -> None:
        if text:
            editing.store(editing.read(text))

    st.pills(
        "Start from an example",
        list(EXAMPLES),
        format_func=EXAMPLES.__getitem__,
        wrap=True,
        **session.bind_to("example", recipe.body if recipe.body in EXAMPLES else None, choose),
    )


def text_form() -> None:
    st.text_area(
        "The same recipe as text",
        height="content",
        help="Change this or the menus, and the other follows. A semicolon ends each row.",
        **editing.bind_typing(editing.TEXT_BOX, recipe.body, editing.store),
    )
    editing.show_mistake(editing.TEXT_BOX)


def send(opponent: str) -> None:
    """With a mistake on show, the recipe sent would not be the one that was typed."""
    st.text_input(
        "Give it a name",
        placeholder=f"Up to {LONGEST_NAME} characters",
        **editing.bind_typing(editing.NAME_BOX, recipe.name, editing.rename),
    )
    editing.show_mistake(editing.NAME_BOX)
    is_held_up = editing.has_mistake()
    with st.container(horizontal=True):
        handover.buttons(base, recipe, opponent, is_held_up)
        if page.button("Play against it", "play", disabled=is_held_up):
            page.go("play", p2=recipe.text)


headline = page.headline_place()
strategy_cards.show_what_a_strategy_is()
building, trying = st.columns([6, 5], gap="large")
with building, st.container(key="recipe"):
    st.header("Your recipe", anchor=False)
    st.markdown(
        "A **recipe** is a list of rows. Each time you win a **pot** (the cards on the table), "
        "the first row that fits says how to put it away."
    )
    examples()
    places = rows.show()
    text_form()
with trying:
    st.header("Try it out", anchor=False)
    opponent = strategy_control("Opponent", "opponent")
    option_control(HELD)
    strategy_cards.show_recipe(recipe, session.get("held"))
    rank_area = st.container()

if opponent:
    # A name changes no game, so a new one need not play them again.
    pairing = pair(base, recipe.named(""), opponent)
    improving, sending = st.columns([6, 5], gap="large")
    with improving:
        st.header("Could it do better?", anchor=False)
        st.markdown("The computer can race small changes to it. Your recipe stays here.")
        if page.button("Improve it", "improve", type="primary", disabled=editing.has_mistake()):
            page.go("search", recipe=recipe.text, opponent=opponent)
    with sending:
        st.header("Take it with you", anchor=False)
        send(opponent)

    with trying:
        result = results.win_rate(pairing, places, headline)
    with building:  # The page shows it as menus, which a saved file leaves out.
        saved.answer(answers.recipe_rows(recipe, result))
    with rank_area:
        results.rank(pairing, result)
    st.header("Why?", anchor="why")
    named = recipe.named(recipe.name or "Your recipe")
    why.show(Trial.of(pair(base, named, opponent)).seats_of(0), result.games)
else:
    headline.area.empty()
    for place in places:
        place.empty()

results.memory(base)
