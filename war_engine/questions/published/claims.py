"""What other people have published about War."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from war_engine.game.presets import PRESETS
from war_engine.game.rules import RULE_OPTIONS, Rules
from war_engine.game.words import listed
from war_engine.settings import Settings, make_settings


class Measure(StrEnum):
    WIN_RATE = "win rate"
    MEAN_ROUNDS = "mean rounds"
    SD_ROUNDS = "SD of rounds"
    MEAN_PLAYS = "mean plays"
    MEDIAN_PLAYS = "median plays"
    SD_PLAYS = "SD of plays"
    ENDLESS_DEALS = "endless deals"
    LONGEST_GAME = "most rounds"
    SWEEPS = "sweeps in a billion deals"
    MEAN_TIES = "mean ties"
    WHOLE_ROUNDS = "mean rounds, less a last one cut short"
    ROUNDS_BEGUN = "mean rounds, plus one if the last is whole"

    @property
    def is_rate(self) -> bool:
        return self == Measure.WIN_RATE

    @property
    def counts_plays(self) -> bool:
        return self.endswith("plays")


@dataclass(frozen=True)
class Claim:
    """`figure` is as published, with a rate as a percentage: its last digit gives the rounding."""

    subject: str
    settings: Settings
    measure: Measure
    figure: str
    games: int

    @property
    def name(self) -> str:
        return f"{self.subject}: {self.measure}"

    @property
    def value(self) -> float:
        return float(self.figure) / self._scale

    @property
    def rounding(self) -> float:
        return 0.5 * 10.0 ** -len(self.figure.partition(".")[2]) / self._scale

    @property
    def text(self) -> str:
        return self.figure + "%" * self.measure.is_rate

    @property
    def rules_text(self) -> str:
        """How its rules differ from the standard ones."""
        values = ((each, getattr(self.settings.rules, name)) for name, each in RULE_OPTIONS.items())
        changes = [option.phrase(value) for option, value in values if value != option.default]
        return listed(changes or ["the standard rules"])

    @property
    def _scale(self) -> int:
        return 100 if self.measure.is_rate else 1

    def to_play(self, seed: int) -> Settings:
        """The settings whose result `check` needs."""
        return replace(self.settings, seed=seed)

    @property
    def is_exact(self) -> bool:
        return self.settings.deck.deals is not None or self.measure == Measure.SWEEPS


class Source(NamedTuple):
    author: str
    title: str
    url: str
    note: str
    claims: Sequence[Claim]


def _template(template: str, wins: int, games: int = 100_000) -> Claim:
    settings = make_settings(PRESETS["two_down"].rules, [template, "random"])
    places = len(str(games)) - 3
    return Claim(template, settings, Measure.WIN_RATE, f"{100 * wins / games:.{places}f}", games)


def _four_aces(face_down: int, figure: str) -> Claim:
    settings = make_settings(Rules(face_down=face_down), hands=["A A A A", "rest"])
    return Claim(f"Four aces, {face_down} down", settings, Measure.WIN_RATE, figure, 10_000_000)


def _every_deal(subject: str, rules: Rules, order: str, measure: Measure, figure: str) -> Claim:
    settings = make_settings(rules, [order] * 2, deal="every")
    return Claim(subject, settings, measure, figure, settings.deck.deals or 0)


def _one_suit(ranks: int, endless: str) -> Claim:
    rules = Rules(ranks=ranks, suits=1, face_down=0)
    return _every_deal(f"{ranks} cards", rules, "mine_first", Measure.ENDLESS_DEALS, endless)


_SMALL_BATAILLE = "12 cards", Rules(ranks=3, face_down=0), "last_pair_first"
_HONORABLE = make_settings(PRESETS["honorable"].rules)
_SIDE_LAST_CARD = make_settings(Rules(winnings="side_pile_shuffled", short_war="last_card"))
_STANDARD = make_settings()
_LAST_CARD = make_settings(Rules(short_war="last_card"))
_MINE_FIRST = make_settings(strategies=["mine_first", "mine_first"])
_SIDE_PILE = make_settings(Rules(winnings="side_pile_shuffled"))
_BALANCED = make_settings(Rules(face_down=1), ["mine_first", "random"], deal="balanced")

BACON = Source(
    "Dave Bacon",
    "A Simple Winning Strategy for the Card Game War (2008)",
    "http://scienceblogs.com/pontiff/2008/09/12/a-simple-strategy-for-the-card/",
    "A template says which card of a won pot goes under next: H the highest left, L the lowest. "
    "Each one plays against a player who puts cards away at random. His wars lay two cards "
    "face down; under the standard three, the templates rank quite differently.",
    [
        _template("H", 51_336),
        _template("L", 40_632),
        _template("HL", 42_102),
        _template("HLL", 54_854),
        _template("HHL", 58_190),
        _template("LLLH", 40_653),
        _template("LLHH", 46_947),
        _template("LHHH", 50_196),
        replace(_template("HLL", 548_330, 1_000_000), subject="HLL, longer run"),
    ],
)
SOURCES = (
    BACON,
    Source(
        "Peter Norvig",
        "war.ipynb, in pytudes",
        "https://github.com/norvig/pytudes/blob/main/ipynb/war.ipynb",
        "A play is one step in which the players lay a card each, face up or down. SD is the "
        "standard deviation: how widely the lengths spread. In a sweep, player 1 wins every round "
        "with no tie: both sides count those, and play no games.",
        [
            Claim("Standard game", _STANDARD, Measure.MEAN_PLAYS, "294", 100_000),
            Claim("Standard game", _STANDARD, Measure.MEDIAN_PLAYS, "224", 100_000),
            Claim("Standard game", _STANDARD, Measure.SD_PLAYS, "234", 100_000),
            Claim("Standard game", _STANDARD, Measure.SWEEPS, "3.1", 0),
        ],
    ),
    Source(
        "kevinabrandon",
        "kbWar",
        "https://github.com/kevinabrandon/kbWar",
        "",
        [Claim("The last card fights", _LAST_CARD, Measure.MEAN_ROUNDS, "270.62", 1_000_000)],
    ),
    Source(
        "zaporter",
        "war_simulator",
        "https://github.com/zaporter/war_simulator",
        "It counts every tie as a war, so we count ties here. Elsewhere a chain is one war. "
        "When a game ends between rounds, as about half do, it counts one more, empty round. "
        "We add that here, and not on our other pages.",
        [
            Claim("Own cards first", _MINE_FIRST, Measure.ROUNDS_BEGUN, "178.0", 10_000),
            Claim("Own cards first", _MINE_FIRST, Measure.SD_ROUNDS, "136", 10_000),
            Claim("Own cards first", _MINE_FIRST, Measure.MEAN_TIES, "13.3", 10_000),
        ],
    ),
    Source(
        "sambecker",
        "rustwar",
        "https://github.com/sambecker/rustwar",
        "It leaves out a last round that is cut short, so we do too. Our other pages count that "
        "round, which makes their mean less than one round higher.",
        [
            Claim("First run", _SIDE_PILE, Measure.WHOLE_ROUNDS, "233.32", 100_000),
            Claim("Second run", _SIDE_PILE, Measure.WHOLE_ROUNDS, "232.75", 100_000),
        ],
    ),
    Source(
        "hectorpefo",
        "Card Wars, an answer to a FiveThirtyEight Riddler (2017)",
        "https://hectorpefo.github.io/2017-09-13-Card-Wars",
        "Player 1 holds the four aces and nothing else. Player 2 holds the other 48, shuffled.",
        [_four_aces(1, "80.9"), _four_aces(2, "71.7"), _four_aces(3, "65.5")],
    ),
    Source(
        "Steciuk, Prugarewicz and Slojewski",
        "PBAD-cardgame-strategy",
        "https://github.com/steciuk/PBAD-cardgame-strategy",
        "",
        [Claim("Own cards first", _BALANCED, Measure.WIN_RATE, "66.03", 1_000_000)],
    ),
    Source(
        "squaaawk",
        "war",
        "https://github.com/squaaawk/war",
        "It counts one more round whenever a game ends between rounds, so we do too, here only.",
        [
            Claim("Honorable", _HONORABLE, Measure.ROUNDS_BEGUN, "132.05", 400_000),
            Claim("Honorable", _HONORABLE, Measure.SD_ROUNDS, "59.88", 400_000),
            Claim("Shuffled side piles", _SIDE_LAST_CARD, Measure.ROUNDS_BEGUN, "268.42", 300_000),
            Claim("Shuffled side piles", _SIDE_LAST_CARD, Measure.SD_ROUNDS, "218.16", 300_000),
        ],
    ),
    Source(
        "The OEIS",
        "Sequence A400411",
        "https://oeis.org/A400411",
        "Every deal of one suit is played once, so the counts must match exactly.",
        [_one_suit(5, "30"), _one_suit(6, "0"), _one_suit(7, "2304")],
    ),
    Source(
        "Delahaye and Mathieu",
        "bataille",
        "https://github.com/cristal-smac/bataille",
        "Every deal is played once. They count 360 endless deals up to swapping the seats, which "
        "is 720 of the 34,650.",
        [
            _every_deal(*_SMALL_BATAILLE, Measure.ENDLESS_DEALS, "720"),
            _every_deal(*_SMALL_BATAILLE, Measure.LONGEST_GAME, "37"),
        ],
    ),
)
CLAIMS = tuple(claim for source in SOURCES for claim in source.claims)
