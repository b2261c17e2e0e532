"""Game lengths, binned and summed for display."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil, log10, sqrt

import numpy as np
import pandas as pd

from war_engine.results.estimates import Estimate, Histogram, exactly, mean_length
from war_engine.results.result import Result, with_rates
from war_engine.running.bridge.batches import Counts, play_batch
from war_engine.running.runner import Resources, call
from war_engine.running.stop import Stop
from war_engine.settings import Settings

_BINS, _SINGLES = 50, 60
_NEVER = 2**53
SHOWN_SHARE = 0.995


def binned(histogram: Histogram, edges: Counts) -> pd.DataFrame:
    """Each bin holds the lengths above one edge, up to and including the next."""
    games = np.diff(histogram.at_most(edges))
    table = {"first": edges[:-1] + 1, "last": edges[1:], "games": games}
    return with_rates(table, games, histogram.size, histogram.is_exact)


def linear_edges(histogram: Histogram, multiple: int = 2) -> Counts:
    """Of bins up to the far tail. An even width holds as many odd lengths as even ones.

    Even lengths are much the commoner, so any other width would draw a comb that is not there.
    """
    top = int(histogram.quantile(SHOWN_SHARE).value)
    width = multiple * ceil(top / _BINS / multiple)
    return np.arange(0, top + width, width)


def log_bins(histogram: Histogram, multiple: int = 2) -> pd.DataFrame:
    """Bins of about equal ratio. Widths are rounded, so `density` is the share per tenfold."""
    ends = histogram.values[0], histogram.values[-1]
    edges = np.geomspace(max(multiple, ends[0]), max(multiple, ends[1]), _BINS)
    edges = np.unique(multiple * np.ceil(edges.round(6) / multiple)).astype(np.int64)
    table = binned(histogram, np.append(edges[0] - multiple, edges))
    tenfolds = np.log10((table["last"] + 0.5) / (table["first"] - 0.5))
    return table.assign(density=table["rate"] / tenfolds)


def count_bins(histogram: Histogram) -> pd.DataFrame:
    """Bins from zero, for a count such as wars a game."""
    top = int(histogram.quantile(SHOWN_SHARE).value)
    width = top // (2 * _BINS) + 1
    return binned(histogram, np.arange(-1, top + width, width))


def single_edges(histogram: Histogram) -> Counts:
    """Of one bin a length, around the lower quartile, where games are thickest."""
    start = max(0, int(histogram.quantile(0.25).value) - _SINGLES // 2)
    return np.arange(start, start + _SINGLES + 1)


def recounted_rounds(result: Result, if_cut_short: int, if_whole: int) -> Estimate:
    """The mean, with so many rounds added where the last is cut short in a war, and where not."""
    rounds, cut_short = result.tally.rounds, result.tally.cut_short
    added = if_cut_short * cut_short + if_whole * (rounds.size - cut_short)
    return Estimate(*(each + added / rounds.size for each in rounds.mean))


def mean_ties(result: Result) -> Estimate:
    """A game's ties are the sum of its wars' depths, which are as good as independent."""
    wars, depths = result.tally.wars, result.tally.depths
    if not depths.size:
        return wars.mean
    if result.is_exact:
        return exactly(depths.total / wars.size)
    variance = (wars.sd * depths.mean.value) ** 2 + wars.mean.value * depths.sd**2
    return mean_length(depths.total / wars.size, sqrt(variance / wars.size), wars.size)


def quantile_of_all(result: Result, share: float, measure: str) -> Estimate:
    """Games with no end count as the longest. It is NaN if this share of the games never ended."""
    ended: Histogram = getattr(result.tally, measure)
    no_end = Histogram(np.array([_NEVER]), np.array([result.games - ended.size]))
    lengths = replace(ended + no_end, is_exact=result.is_exact).quantile(share)
    return Estimate(*(np.nan if length == _NEVER else length for length in lengths))


def in_time(result: Result, minutes: int, seconds_a_play: int) -> Estimate:
    """The share of all games that are over within so many minutes."""
    over = result.tally.plays.at_most(np.array([60 * minutes // seconds_a_play]))[0]
    return result.share(over)


def even_share(lengths: Histogram) -> Estimate:
    return lengths.share(int(lengths.counts[lengths.values % 2 == 0].sum()))


def tie_again(result: Result) -> Estimate:
    """The share of wars with more than one tie."""
    depths = result.tally.depths
    return depths.share(int(depths.counts[depths.values > 1].sum()))


def share_not_ended(result: Result, measure: str, length: int) -> Estimate:
    ended = getattr(result.tally, measure).at_most(np.array([length]))[0]
    return result.share(result.games - ended)


def still_playing(result: Result, measure: str, lengths: Counts) -> pd.DataFrame:
    """The share of all games still going after each length. Those that never ended count too."""
    histogram: Histogram = getattr(result.tally, measure)
    going = result.games - histogram.at_most(lengths)
    return with_rates({"length": lengths}, going, result.games, result.is_exact)


@dataclass(frozen=True)
class ExampleGame:
    """The job of finding the first game that ended with a length from `shortest` to `longest`.

    It needs no budget: it looks only among `games` that a run has already afforded.
    """

    settings: Settings
    games: int
    measure: str
    shortest: int
    longest: int

    def snapshots(self, resources: Resources) -> Iterator[int | None]:
        start, found = 0, None
        while start < self.games and found is None:
            count = min(10 ** min(4, ceil(log10(start + 2))), self.games - start)
            found = call(resources, self._first_among, start, count)
            start += count
        yield found

    def _first_among(self, start: int, count: int, stop: Stop | None) -> int | None:
        batch = play_batch(self.settings, start, count, stop)
        lengths = batch.records[self.measure]
        fits = batch.ended & (self.shortest <= lengths) & (lengths <= self.longest)
        return start + int(fits.argmax()) if fits.any() else None
