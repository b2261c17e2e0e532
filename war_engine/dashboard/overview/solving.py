"""Where every deal leaves chance in the play, the Overview solves the game if it can."""

from contextlib import suppress
from dataclasses import replace

from war_engine.dashboard.display import saved
from war_engine.dashboard.overview.guessing import is_lesson
from war_engine.dashboard.serving import live
from war_engine.dashboard.shell import page, session
from war_engine.links.flat_settings import command
from war_engine.results.solution import MOST_ON_A_PAGE, Solution, Solving
from war_engine.settings import SEED, Settings


def solution(settings: Settings) -> Solution | None:
    """None if the page must estimate. Other tables, and a class's guesses, meet estimates."""
    found = None
    if settings.deck.deals and settings.has_chance_in_play and not (session.pins() or is_lesson()):
        with suppress(ValueError):  # A refusal leaves the games to be played.
            job = Solving(replace(settings, seed=SEED.default), MOST_ON_A_PAGE)
            found = live.extra(job, share=1 / 2, can_wait=False)
    if found:
        saved.command(command("solve", session.flat_settings(), without=("games", "seed")))
    else:
        page.say_if_chance_remains([settings])
    return found
