"""Game lengths, binned and summed for display."""

from math import ceil, log10

import numpy as np
import pandas as pd

from war_engine.results.estimates import Histogram
from war_engine.results.result import Result, with_rates
from war_engine.running.batches import Counts, Stop, play_batch

_BINS = 50
_SHOWN_SHARE = 0.995


def _binned(histogram: Histogram, edges: Counts) -> pd.DataFrame:
    """Each bin holds the lengths above one edge, up to and including the next."""
    games = np.diff(histogram.at_most(edges))
    table = pd.DataFrame({"first": edges[:-1] + 1, "last": edges[1:], "games": games})
    return with_rates(table, games, histogram.size)


def linear_bins(histogram: Histogram, multiple: int = 2) -> pd.DataFrame:
    """Bins up to the far tail. An even width holds as many odd lengths as even ones.

    Even lengths are much the commoner, so any other width would draw a comb that is not there.
    """
    top = int(histogram.quantile(_SHOWN_SHARE).value)
    width = multiple * ceil(top / _BINS / multiple)
    return _binned(histogram, np.arange(0, top + width, width))


def log_bins(histogram: Histogram, multiple: int = 2) -> pd.DataFrame:
    """Bins of about equal ratio. `density` is the share a tenfold, as their widths are rounded."""
    ends = histogram.values[0], histogram.values[-1]
    edges = np.geomspace(max(multiple, ends[0]), max(multiple, ends[1]), _BINS)
    edges = np.unique(multiple * np.ceil(edges.round(6) / multiple)).astype(np.int64)
    table = _binned(histogram, np.append(edges[0] - multiple, edges))
    tenfolds = np.log10((table["last"] + 0.5) / (table["first"] - 0.5))
    return table.assign(density=table["rate"] / tenfolds)


def count_bins(histogram: Histogram) -> pd.DataFrame:
    """Bins from zero, for a count such as wars a game."""
    top = int(histogram.quantile(_SHOWN_SHARE).value)
    width = top // (2 * _BINS) + 1
    return _binned(histogram, np.arange(-1, top + width, width))


def single_lengths(histogram: Histogram, count: int = 60) -> pd.DataFrame:
    """One bin a length, around the lower quartile, where games are thickest."""
    start = max(0, int(histogram.quantile(0.25).value) - count // 2)
    return _binned(histogram, np.arange(start, start + count + 1))


def even_games(histogram: Histogram) -> int:
    return int(histogram.counts[histogram.values % 2 == 0].sum())


def still_playing(result: Result, measure: str, lengths: Counts | None = None) -> pd.DataFrame:
    """The share of all games still going after each length. Those that never ended count too."""
    histogram: Histogram = getattr(result.tally, measure)
    if lengths is None:
        top = histogram.quantile(_SHOWN_SHARE).value
        lengths = np.unique(np.linspace(0, top, 200).round()).astype(np.int64)
    going = result.games - histogram.at_most(lengths)
    return with_rates(pd.DataFrame({"length": lengths}), going, result.games)


def example_game(result: Result, measure: str, first: int, last: int, stop: Stop) -> int | None:
    """The first of the result's games that ended with a length from `first` to `last`."""
    start = 0
    while start < result.games:
        count = min(10 ** min(4, ceil(log10(start + 2))), result.games - start)
        batch = play_batch(result.settings, start, count, stop)
        fits = batch.ended & (first <= batch.records[measure]) & (batch.records[measure] <= last)
        if fits.any():
            return start + int(fits.argmax())
        start += count
    return None
