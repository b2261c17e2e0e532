"""Whether our games agree with a published figure."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from math import sqrt
from typing import NamedTuple

from war_engine.questions.lengths import mean_ties, recounted_rounds
from war_engine.questions.published.claims import CLAIMS, Claim, Measure
from war_engine.results.estimates import Estimate, Z, around, bonferroni_z, exactly
from war_engine.results.result import Result
from war_engine.results.sweep import sweep_chance
from war_engine.results.tally import Simulation
from war_engine.running.runner import Resources, last, run
from war_engine.settings import Settings

# If every claim is right, this is the chance that any of them shows as a disagreement.
FALSE_ALARM = 0.01
# Game lengths are so skewed that a spread taken from fewer games cannot be trusted.
FEWEST_GAMES = 2000


class Agreement(StrEnum):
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
    def verdict(self) -> Agreement:
        if self.games < FEWEST_GAMES and not self.claim.is_exact:
            return Agreement.TOO_FEW_GAMES
        agrees = self.lowest <= self.claim.value <= self.highest
        return Agreement.AGREES if agrees else Agreement.DISAGREES


def check(claim: Claim, result: Result) -> Check:
    """Judge the claim by games played under `claim.to_play(seed)`."""
    if result.settings != claim.to_play(result.settings.seed):
        raise ValueError(f"these games were not played under the settings of '{claim.subject}'")
    ours, lowest, highest = _ours_and_range(claim, result)
    return Check(claim, result.games, ours, lowest - claim.rounding, highest + claim.rounding)


def _ours_and_range(claim: Claim, result: Result) -> tuple[Estimate, float, float]:
    """Our figure, and the range in which a sample of the claim's size should have landed."""
    measure, tally = claim.measure, result.tally
    if measure == Measure.SWEEPS:
        sweeps = float(10**9 * sweep_chance(claim.settings))
        return exactly(sweeps), sweeps, sweeps
    if measure in (Measure.ENDLESS_DEALS, Measure.LONGEST_GAME):
        is_endless = measure == Measure.ENDLESS_DEALS
        count = result.endless if is_endless else tally.records["longest"].value
        return Estimate(count, count, count), count, count
    lengths = tally.plays if measure.counts_plays else tally.rounds
    games = result.games if measure.is_rate else lengths.size
    sds_allowed = bonferroni_z(len(CLAIMS), FALSE_ALARM) * sqrt(1 / games + 1 / claim.games)
    match measure:
        case Measure.MEDIAN_PLAYS:
            slack = min(0.5, sds_allowed / 2)
            lowest, highest = (lengths.quantile(0.5 + side * slack).value for side in (-1, 1))
            return lengths.quantile(0.5), lowest, highest
        case Measure.WIN_RATE:
            ours = result.win_rate(1)
            slack = sds_allowed * sqrt(ours.value * (1 - ours.value))
            return ours, ours.value - slack, ours.value + slack
        case Measure.SD_ROUNDS | Measure.SD_PLAYS:
            ours = lengths.spread
        case Measure.MEAN_TIES:
            ours = mean_ties(result)
        case Measure.WHOLE_ROUNDS:
            ours = recounted_rounds(result, -1, 0)
        case Measure.ROUNDS_BEGUN:
            ours = recounted_rounds(result, 0, 1)
        case _:
            ours = around(lengths.mean.value, lengths.sd / sqrt(games))
    error = ours.margin / Z
    slack = sds_allowed * error * sqrt(games)
    return around(ours.value, error), ours.value - slack, ours.value + slack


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
