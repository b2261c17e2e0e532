"""Questions that few people would guess right, and their answers beside a guess."""

from functools import partial
from math import ceil, floor
from typing import NamedTuple

from war_engine.answers.answer import Answer, Chart
from war_engine.answers.numbers import spoken_percent
from war_engine.game.deals import REST
from war_engine.game.words import capitalised
from war_engine.links.flat_settings import FlatSettings, complete, to_settings
from war_engine.questions.winners.settling import class_guesses, running_rate
from war_engine.results.estimates import Estimate
from war_engine.results.pooled import Pooled
from war_engine.results.result import Result
from war_engine.settings import Settings

GAMES = 20_000  # enough for a whole percentage


class Surprise(NamedTuple):
    title: str
    changes: FlatSettings
    question: str
    words: str  # what follows the figure
    followed: str = "wins"  # see results/settling.py

    @property
    def settings(self) -> Settings:
        return to_settings(complete(self.changes))

    def share(self, result: Result) -> Estimate:
        is_wins = self.followed == "wins"
        return Pooled.of(result).win_rate(1) if is_wins else result.share(result.endless)

    def sentence(self, result: Result) -> str:
        return f"{capitalised(spoken_percent(self.share(result)))} {self.words}"

    def answer(self, result: Result) -> Answer:
        return Answer((self.sentence(result),), title=self.title, played=(result.settings,))

    def against_guess(self, result: Result, guess: int) -> Answer:
        """A guess is wrong only if it lies outside the interval."""
        share = self.share(result)
        said = f"You guessed {guess}%: too {'low' if guess < 100 * share.value else 'high'}."
        if floor(100 * share.low) <= guess <= ceil(100 * share.high):
            said = f"You guessed {guess}%, which fits these games."
        draw = partial(running_rate, result, self.followed, guess=guess, height=260)
        parts = said, None if result.settings.deck.deals else Chart("reveal", draw)
        return Answer(parts, title=self.sentence(result), played=(result.settings,))

    def against_class(self, result: Result, guesses: tuple[int, ...], verdict: str) -> Answer:
        parts = verdict, Chart("reveal", partial(class_guesses, result, guesses))
        return Answer(parts, title=self.sentence(result), played=(result.settings,))


SURPRISES = {
    "aces": Surprise(
        "Just four aces",
        {"hands": ["A A A A", REST], "shuffle_hands": True},
        "You hold only the four aces. They hold the other 48. How often do you win?",
        "of games are won by four aces alone, against the other 48 cards.",
    ),
    "sort": Surprise(
        "Sort your winnings",
        {"p1": "high_first"},
        "You put the cards you win under your pile highest first. They mix theirs. "
        "How often do you win?",
        "of games are yours if you put the highest card under first.",
    ),
    "count": Surprise(
        "Count the cards",
        {"p1": "counter"},
        "You remember every card you see go under, and order your own to suit. "
        "How often do you win?",
        "are yours, if you see the order in which they put two won cards under.",
    ),
    "endless": Surprise(
        "The endless game",
        {"preset": "no_shuffle"},
        "You both always put the last card laid under first. How often does the game never end?",
        "of games go round for ever if both always put the last card laid under first.",
        "endless",
    ),
}
# A class is asked this about whatever settings its teacher chose.
CLASS_QUESTION = Surprise(
    "",
    {},
    "Out of 100 of these games, how many does player 1 win?",
    "of these games are won by player 1.",
)
