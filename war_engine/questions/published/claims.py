"""What other people have published about War, and whether our games agree."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial
from math import sqrt
from operator import attrgetter
from typing import NamedTuple

from war_engine.game.presets import PRESETS
from war_engine.game.rules import RULE_OPTIONS, Rules
from war_engine.game.words import listed
from war_engine.questions.lengths import mean_ties, recounted_rounds
from war_engine.results.estimates import Estimate, Histogram, Z, around, bonferroni_z
from war_engine.results.result import Result
from war_engine.results.tally import Simulation
from war_engine.running.runner import Resources, last, run
from war_engine.settings import Settings, make_settings

# If every claim is right, this is the chance that any of them shows as a disagreement.
FALSE_ALARM = 0.01
# Game lengths are so skewed that a spread taken from fewer games cannot be trusted.
FEWEST_GAMES = 2000


class Reading(NamedTuple):
    """Our figure, and the range in which a sample of the claim's size should have landed."""

    estimate: Estimate
    lowest: float
    highest: float


class Measure(NamedTuple):
    name: str
    read: Callable[[Result, int, float], Reading]  # our games, their number of games, and z
    is_rate: bool = False


def _reading(value: float, sd: float, ours: int, theirs: int, z: float) -> Reading:
    """For a figure whose standard error is sd / sqrt(games)."""
    slack = z * sd * sqrt(1 / ours + 1 / theirs)
    return Reading(around(value, sd / sqrt(ours)), value - slack, value + slack)


def _estimated(ours: Estimate, games: int, theirs: int, z: float) -> Reading:
    return _reading(ours.value, ours.margin / Z * sqrt(games), games, theirs, z)


def _win_rate(result: Result, theirs: int, z: float) -> Reading:
    rate = result.win_rate(1)
    sd = sqrt(rate.value * (1 - rate.value))
    return _reading(rate.value, sd, result.games, theirs, z)._replace(estimate=rate)


def _mean(lengths: Histogram, theirs: int, z: float) -> Reading:
    return _reading(lengths.mean.value, lengths.sd, lengths.size, theirs, z)


def _median(lengths: Histogram, theirs: int, z: float) -> Reading:
    slack = min(0.5, z * sqrt(1 / lengths.size + 1 / theirs) / 2)
    lowest, highest = (lengths.quantile(0.5 + side * slack).value for side in (-1, 1))
    return Reading(lengths.quantile(0.5), lowest, highest)


def _sd(lengths: Histogram, theirs: int, z: float) -> Reading:
    return _estimated(lengths.spread, lengths.size, theirs, z)


def _ties(result: Result, theirs: int, z: float) -> Reading:
    return _estimated(mean_ties(result), result.tally.wars.size, theirs, z)


def _recounted(if_cut_short: int, if_whole: int, result: Result, theirs: int, z: float) -> Reading:
    """Mean rounds for a program that counts a game's end in its own way."""
    ours = recounted_rounds(result, if_cut_short, if_whole)
    return _estimated(ours, result.tally.rounds.size, theirs, z)


def _exactly(count: Callable[[Result], int], result: Result, theirs: int, z: float) -> Reading:
    return Reading(Estimate(*[count(result)] * 3), count(result), count(result))


def _longest(result: Result) -> int:
    return result.tally.records["longest"].value


def _of(
    lengths: str,
    read: Callable[[Histogram, int, float], Reading],
    result: Result,
    theirs: int,
    z: float,
) -> Reading:
    return read(getattr(result.tally, lengths), theirs, z)


WIN_RATE = Measure("win rate", _win_rate, is_rate=True)
MEAN_ROUNDS = Measure("mean rounds", partial(_of, "rounds", _mean))
SD_ROUNDS = Measure("SD of rounds", partial(_of, "rounds", _sd))
MEAN_PLAYS = Measure("mean plays", partial(_of, "plays", _mean))
MEDIAN_PLAYS = Measure("median plays", partial(_of, "plays", _median))
SD_PLAYS = Measure("SD of plays", partial(_of, "plays", _sd))
ENDLESS_DEALS = Measure("endless deals", partial(_exactly, attrgetter("endless")))
LONGEST_GAME = Measure("most rounds", partial(_exactly, _longest))
MEAN_TIES = Measure("mean ties", _ties)
MEAN_WHOLE_ROUNDS = Measure("mean rounds, less a last one cut short", partial(_recounted, -1, 0))
MEAN_ROUNDS_BEGUN = Measure("mean rounds, plus one if the last is whole", partial(_recounted, 0, 1))


@dataclass(frozen=True)
class Claim:
    """`figure` is as published, with a rate as a percentage: its last digit gives the rounding."""

    subject: str
    settings: Settings
    measure: Measure
    figure: str
    games: int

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
        return self.settings.deck.deals is not None


class Source(NamedTuple):
    author: str
    title: str
    url: str
    note: str
    claims: Sequence[Claim]


class Verdict(StrEnum):
    AGREES = "agrees"
    DISAGREES = "disagrees"
    TOO_FEW_GAMES = "too few games"


class Check(NamedTuple):
    """The claim agrees if it lies from `lowest` to `highest`."""

    claim: Claim
    games: int
    ours: Estimate
    lowest: float
    highest: float

    @property
    def verdict(self) -> Verdict:
        if self.games < FEWEST_GAMES and not self.claim.is_exact:
            return Verdict.TOO_FEW_GAMES
        agrees = self.lowest <= self.claim.value <= self.highest
        return Verdict.AGREES if agrees else Verdict.DISAGREES


def check(claim: Claim, result: Result) -> Check:
    """Judge the claim by games played under `claim.to_play(seed)`."""
    if result.settings != claim.to_play(result.settings.seed):
        raise ValueError(f"these games were not played under the settings of '{claim.subject}'")
    z = bonferroni_z(len(CLAIMS), FALSE_ALARM)
    ours, lowest, highest = claim.measure.read(result, claim.games, z)
    return Check(claim, result.games, ours, lowest - claim.rounding, highest + claim.rounding)


def verdict_sentence(checks: Sequence[Check]) -> str:
    verdicts = [check.verdict for check in checks]
    if Verdict.TOO_FEW_GAMES in verdicts:
        return f"Too few games to say: it takes at least {FEWEST_GAMES:,} for each figure."
    if wrong := verdicts.count(Verdict.DISAGREES):
        return f"Not quite: our games disagree with {wrong} of {len(checks)} published figures."
    return f"Yes: our games agree with all {len(checks)} published figures."


@dataclass(frozen=True)
class AllChecks:
    """The job of checking these claims. Claims with the same settings share a run."""

    claims: tuple[Claim, ...]
    games: int
    seed: int

    def snapshots(self, resources: Resources) -> Iterator[dict[Claim, Check]]:
        """The checks so far, after each run."""
        runs: dict[Settings, list[Claim]] = {}
        for claim in self.claims:
            runs.setdefault(claim.to_play(self.seed), []).append(claim)
        share = resources.one_of(len(runs))
        checks: dict[Claim, Check] = {}
        for settings, claims in runs.items():
            # The decks with every deal played are small, and a part of them would prove nothing.
            deals = settings.deck.deals
            allowed = replace(share, budget=None) if deals else share
            total = last(run(Simulation(settings), deals or self.games, allowed)).total
            result = Result(settings, total)
            checks = checks | {claim: check(claim, result) for claim in claims}
            yield checks


def _template(template: str, wins: int, games: int = 100_000) -> Claim:
    settings = make_settings(PRESETS["two_down"].rules, [template, "random"])
    places = len(str(games)) - 3
    return Claim(template, settings, WIN_RATE, f"{100 * wins / games:.{places}f}", games)


def _four_aces(face_down: int, figure: str) -> Claim:
    settings = make_settings(Rules(face_down=face_down), hands=["A A A A", "rest"])
    return Claim(f"Four aces, {face_down} down", settings, WIN_RATE, figure, 10_000_000)


def _every_deal(subject: str, rules: Rules, order: str, measure: Measure, figure: str) -> Claim:
    settings = make_settings(rules, [order] * 2, deal="every")
    return Claim(subject, settings, measure, figure, settings.deck.deals or 0)


def _one_suit(ranks: int, endless: str) -> Claim:
    rules = Rules(ranks=ranks, suits=1, face_down=0)
    return _every_deal(f"{ranks} cards", rules, "mine_first", ENDLESS_DEALS, endless)


_SMALL_BATAILLE = "12 cards", Rules(ranks=3, face_down=0), "last_pair_first"
_HONORABLE = make_settings(PRESETS["honorable"].rules)
_SHUFFLED_LAST_CARD = make_settings(Rules(winnings="side_pile_shuffled", short_war="last_card"))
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
        "standard deviation: how widely the lengths spread.",
        [
            Claim("Standard game", _STANDARD, MEAN_PLAYS, "294", 100_000),
            Claim("Standard game", _STANDARD, MEDIAN_PLAYS, "224", 100_000),
            Claim("Standard game", _STANDARD, SD_PLAYS, "234", 100_000),
        ],
    ),
    Source(
        "kevinabrandon",
        "kbWar",
        "https://github.com/kevinabrandon/kbWar",
        "",
        [Claim("The last card fights", _LAST_CARD, MEAN_ROUNDS, "270.62", 1_000_000)],
    ),
    Source(
        "zaporter",
        "war_simulator",
        "https://github.com/zaporter/war_simulator",
        "It counts every tie as a war, so we count ties here. Elsewhere a chain is one war. "
        "When a game ends between rounds, as about half do, it counts one more, empty round. "
        "We add that here, and not on our other pages.",
        [
            Claim("Own cards first", _MINE_FIRST, MEAN_ROUNDS_BEGUN, "178.0", 10_000),
            Claim("Own cards first", _MINE_FIRST, SD_ROUNDS, "136", 10_000),
            Claim("Own cards first", _MINE_FIRST, MEAN_TIES, "13.3", 10_000),
        ],
    ),
    Source(
        "sambecker",
        "rustwar",
        "https://github.com/sambecker/rustwar",
        "It leaves out a last round that is cut short, so we do too. Our other pages count that "
        "round, which makes their mean less than one round higher.",
        [
            Claim("First run", _SIDE_PILE, MEAN_WHOLE_ROUNDS, "233.32", 100_000),
            Claim("Second run", _SIDE_PILE, MEAN_WHOLE_ROUNDS, "232.75", 100_000),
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
        [Claim("Own cards first", _BALANCED, WIN_RATE, "66.03", 1_000_000)],
    ),
    Source(
        "squaaawk",
        "war",
        "https://github.com/squaaawk/war",
        "It counts one more round whenever a game ends between rounds, so we do too, here only.",
        [
            Claim("Honorable", _HONORABLE, MEAN_ROUNDS_BEGUN, "132.05", 400_000),
            Claim("Honorable", _HONORABLE, SD_ROUNDS, "59.88", 400_000),
            Claim("Shuffled side piles", _SHUFFLED_LAST_CARD, MEAN_ROUNDS_BEGUN, "268.42", 300_000),
            Claim("Shuffled side piles", _SHUFFLED_LAST_CARD, SD_ROUNDS, "218.16", 300_000),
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
            _every_deal(*_SMALL_BATAILLE, ENDLESS_DEALS, "720"),
            _every_deal(*_SMALL_BATAILLE, LONGEST_GAME, "37"),
        ],
    ),
)
CLAIMS = tuple(claim for source in SOURCES for claim in source.claims)
