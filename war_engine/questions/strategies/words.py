"""A comparison of strategies, in sentences and in tables of text."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from war_engine.answers.names import short_labels
from war_engine.answers.numbers import (
    exact_count,
    number,
    quantile_text,
    spoken_count,
    spoken_percent,
    spoken_points,
    table_percent,
)
from war_engine.answers.sources import of_both_seats
from war_engine.game.words import counted
from war_engine.questions.strategies.duels import DuelResult
from war_engine.questions.strategies.league import LeagueResult
from war_engine.questions.winners.words import as_opponent
from war_engine.results.entrants import Failure
from war_engine.results.estimates import Estimate, estimate, estimates, share_of
from war_engine.results.lineup import NO_WINNER, Scores
from war_engine.results.pairings import SEATS
from war_engine.results.sums import Sums

_MOST_NAMED = 6
_MOST_STEPS = 11
_WIDEST_HEADINGS = 60
_NOTABLE_SHARE = 0.02  # of games with no winner: enough to move a ranking by wins


def points(gap: Estimate) -> str:
    return f"{number(gap.scaled(100))} points"


def edge_word(row: Any) -> str:
    """For a row of a table with an `edge`."""
    if not row["edge_is_real"]:
        return "level" if row["edge_low"] == row["edge_high"] else "too close to call"
    return "ahead" if row["edge"] > 0 else "behind"


def unwon_share(sums: Sums) -> str:
    """'49% draws', or nothing if nearly all had a winner. A deal's two games count as one."""
    unwon = sums["games"] - sums["wins"] - sums["losses"]
    share = share_of(unwon / SEATS, sums.deals, sums.is_exact)
    kinds = " or ".join(name for name in NO_WINNER if name in sums.names and sums[name])
    said = f"{spoken_percent(share)} {kinds or 'won by nobody'}"
    return said if share.value >= _NOTABLE_SHARE else ""


def wins_text(result: Scores, name: Any) -> str:
    """A win rate, which alone would pass off the games that nobody won as losses."""
    sums = result.sums[name]
    rate, unwon = spoken_percent(sums.win_rate), unwon_share(sums)
    if sums.is_exact:
        rate = f"{exact_count(sums['wins'], sums['games'])} games, or {rate}"
    return rate + (f", with {unwon}" if unwon else "")


def _lead(result: Scores, verb: str, field: str, figure: str) -> str:
    """It names a leader only if every other is clearly behind."""
    said, best = short_labels(result), result.ranked[0]
    close = [said[name] for name in result.gaps.close_to(best)]
    if not close:
        return f"{said[best]} {verb} most against {field}: {figure}."
    rivals = f"{len(close)} of the others" if len(close) > 2 else ""
    if result.is_exact:
        rivals = f"level with {rivals or ' and '.join(close)}"
    else:
        rivals = f"but these deals cannot tell it from {rivals or ' or '.join(close)}"
    return f"No strategy is clearly best against {field}: {said[best]} {verb} {figure}, {rivals}."


def losing_caveat(result: DuelResult, name: str) -> str:
    return " It loses more often than it wins." * (result.edge(name).high < 0)


def against_sentence(result: DuelResult) -> str:
    best, opponent = result.ranked[0], as_opponent(result.rival)
    if not result.win_rate(best).value:
        return f"None of these strategies won a game against {opponent}."
    return _lead(result, "wins", opponent, wins_text(result, best)) + losing_caveat(result, best)


def league_sentence(result: LeagueResult) -> str:
    ranking = result.ranking()
    if not ranking["wins"].any():
        return "None of these games had a winner."
    best = ranking.iloc[0]
    sentence = _lead(result, "scores", "the whole field", spoken_percent(estimate(best, "score")))
    has_halves = best[list(NO_WINNER)].sum() >= _NOTABLE_SHARE * best["games"]
    return sentence + " A game that nobody won counts as half a win." * bool(has_halves)


def aces_sentence(result: DuelResult) -> str:
    table, best = result.by_aces(), result.ranked[0]
    rows = table[table[result.job.column] == best]
    ends = {*rows["aces"].iloc[[0, -1]]}
    said = (
        f"{spoken_percent(rate)} with {counted(aces, 'ace')}"
        for aces, rate in zip(rows["aces"], estimates(rows), strict=True)
        if aces in ends
    )
    return f"{short_labels(result)[best]} wins {', and '.join(said)}."


def lengths_sentence(result: DuelResult) -> str:
    table = result.ranking().dropna(subset="median_rounds").sort_values("median_rounds")
    said = (
        f"{spoken_count(estimate(row, 'median_rounds'), 'round')} for "
        + short_labels(result)[row[result.job.column]]
        for row in table.iloc[sorted({0, len(table) - 1})].to_dict("records")
    )
    return f"A typical game that ends takes {', and '.join(said)}."


def beaten_sentence(result: LeagueResult) -> str:
    table, best = result.pairings(), result.ranked[0]
    rows = table[table["strategy"] == best]
    beaten = (rows["edge_is_real"] & (rows["edge"] > 0)).sum()
    return f"{short_labels(result)[best]} clearly beats {beaten} of {counted(len(rows), 'rival')}."


def heat_key(result: LeagueResult) -> str:
    table = result.pairings()
    return (
        "Blue is ahead, and orange behind."
        + " Brackets mean too close to call." * (not table["edge_is_real"].all())
        + " With a star, some games had no winner." * bool(table[list(NO_WINNER)].any(axis=None))
    )


def method_sentence(result: Scores) -> str:
    if result.is_exact:
        return (
            f"Every pairing played all {counted(result.games, 'deal')}, once from each seat. "
            "Nothing is left to chance, so the figures are exact."
        )
    return (
        f"Every pairing played the same {counted(result.games, 'deal')}, once from each seat. "
        "Rates have 95% intervals. Gaps are measured deal by deal, and their intervals are wider: "
        "all the gaps hold together with 99% confidence, and so do all the edges over an opponent."
    )


def _is_step(gaps: pd.DataFrame, ranked: Sequence[str]) -> "pd.Series[bool]":
    return gaps["behind"].map(ranked.index) - gaps["ahead"].map(ranked.index) == 1


def readable_gaps(result: Scores) -> pd.DataFrame:
    """Each step down the ranking, with the interval that `gap_lines` leaves out."""
    table, said = result.differences(), short_labels(result)
    steps = table[_is_step(table, result.ranked)].itertuples(index=False)
    return pd.DataFrame(
        {"Ahead": said[ahead], "Behind": said[behind], "Gap": points(Estimate(*gap))}
        for ahead, behind, *gap, _ in steps
    )


def gap_lines(result: Scores) -> list[str]:
    """Each step down the ranking, then the noise among all the other gaps."""
    table, ranked, said = result.differences(), result.ranked, short_labels(result)
    is_step = _is_step(table, ranked)
    clear = "{} leads {} by {}."
    close = "{} and {} are level." if result.is_exact else "{} and {} are too close to call."
    lines = [
        (clear if real else close).format(said[ahead], said[behind], spoken_points(Estimate(*gap)))
        for ahead, behind, *gap, real in table[is_step].itertuples(index=False)
    ]
    if len(lines) > _MOST_STEPS:
        lower = table[is_step]["real"].iloc[_MOST_NAMED:]
        lines[_MOST_NAMED:] = [
            f"Of the {len(lower)} steps further down, {(~lower).sum()} "
            + ("are level." if result.is_exact else "could be luck.")
        ]
    others = table[~is_step & (not result.is_exact)]
    noise = [
        f"{said[ahead]} and {said[behind]}"
        for ahead, behind in others[~others["real"]][["ahead", "behind"]].to_numpy()
    ]
    if len(noise) > _MOST_NAMED:
        lines.append(f"{len(noise):,} other pairs are too close to call.")
    elif noise:
        lines.append(f"Other pairs too close to call: {'; '.join(noise)}.")
    unwon = {
        name: unwon_share(result.sums[name]) for name in ranked if isinstance(result, DuelResult)
    }
    if shares := [f"{said[name]} has {text}" for name, text in unwon.items() if text]:
        if len(shares) > _MOST_STEPS + 1:
            shares[_MOST_NAMED:] = [f"so have {len(shares) - _MOST_NAMED} more"]
        named = "; ".join(shares)
        lines.append(f"This order counts only wins, and some games have no winner: {named}.")
    return lines


def failure_line(failure: Failure) -> str:
    return f"Withdrawn: {failure.message.removesuffix('.')}."


def no_winner_text(row: Any) -> str:
    """For a row of a table with counts of games: '3,210 endless, 4 draws', or nothing."""
    return ", ".join(
        counted(row[name], "draw") if name == "draws" else f"{row[name]:,} {name}"
        for name in NO_WINNER
        if row[name]
    )


def readable(result: DuelResult) -> pd.DataFrame:
    return pd.DataFrame(
        {
            result.job.column.capitalize(): result.label(row[result.job.column]),
            "Wins": table_percent(estimate(row, "win_rate")),
            "Verdict": edge_word(row),
            "Points an ace adds": number(estimate(row, "per_ace").scaled(100)),
            "Median rounds (games that ended)": quantile_text(estimate(row, "median_rounds")),
            "No winner": no_winner_text(row) or "none",
        }
        for row in result.ranking().to_dict("records")
    )


def readable_league(result: LeagueResult) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Strategy": result.label(row["strategy"]),
            "Score": table_percent(estimate(row, "score")),
            "Won": f"{row['wins']:,}",
            "Lost": f"{row['losses']:,}",
            "No winner": no_winner_text(row) or "none",
        }
        for row in result.ranking().to_dict("records")
    )


def readable_matrix(result: LeagueResult) -> pd.DataFrame:
    """Long headings would make the lines too wide, so columns then go by their rows' numbers."""
    names = columns = result.ranked
    if sum(map(len, names)) > _WIDEST_HEADINGS:
        columns = [str(place) for place in range(1, len(names) + 1)]
        names = [f"{place}. {result.label(name)}" for place, name in enumerate(names, start=1)]
    rates = result.matrix().map(lambda rate: "–" if pd.isna(rate) else f"{rate:.1%}")
    return rates.set_axis(columns, axis=1).set_axis(names).reset_index(names="")


def league_source(result: LeagueResult) -> str:
    return of_both_seats(f"{counted(2 * result.games, 'game')} a pairing", result.job.pairings, "")
