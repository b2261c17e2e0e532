"""Who wins and what aces do, in plain words."""

from collections.abc import Callable, Sequence
from functools import partial
from math import isfinite
from typing import Any

from war_engine.answers.names import shortened
from war_engine.answers.numbers import exact_count, spoken_percent, table_percent
from war_engine.answers.settings_words import CHANCE_REMAINS
from war_engine.game.counts import in_words
from war_engine.game.deals import Deal
from war_engine.game.words import capitalised, counted, listed
from war_engine.results.estimates import (
    SURE_DOUBT,
    Z_SURE,
    Estimate,
    bonferroni_z,
    exactly,
    share_of,
)
from war_engine.results.gaps import Measurement, gap, is_real
from war_engine.results.like_seats import like_seats
from war_engine.results.pooled import AceHand, Pooled
from war_engine.results.remembering import remembered
from war_engine.results.result import Result
from war_engine.results.solution import Solution
from war_engine.results.sums import ACE_ADVANTAGE, Sums
from war_engine.settings import Settings
from war_engine.strategies.strategy import Strategy

_CONVINCING_RUN = 20  # wins out of as many games
_FAIR_MARGIN = 0.025  # With a wider interval, finding no edge says little.
_NEARLY_ALL, _NEARLY_ALL_HANDS = 0.999, 0.99  # shares with a winner that need no remark
_WIDEST_QUOTED = 0.15  # interval of a rate
_LARGE = 0.25  # gap between two rates


def spoken_share(result: Result, games: int) -> str:
    """'exactly 720 of 34,650' where that is known, and otherwise 'about 2%'."""
    if result.is_exact:
        return exact_count(games, result.games)
    return spoken_percent(result.share(games))


def spoken_win_rate(result: Result, player: int) -> str:
    pooled = Pooled.of(result)
    return spoken_percent(pooled.win_rate(player), pooled.equal_share)


def _players(settings: Settings, seats: Sequence[int]) -> str:
    if seats[1:] and not settings.names:
        return f"players {listed(str(seat + 1) for seat in seats)}"
    return listed(settings.player(seat + 1) for seat in seats)


def _who_wins(settings: Settings, seats: Sequence[int]) -> str:
    return f"{capitalised(_players(settings, seats))} {'each win' if seats[1:] else 'wins'}"


@remembered
def edge_sentence(result: Result) -> str:
    """Who wins. An edge is more than an equal share of the games that somebody won."""
    pooled, players, won = Pooled.of(result), result.settings.deck.players_in, sum(result.wins)
    leaders, *others = pooled.groups
    leader, even, name = leaders[0] + 1, 1 / players, result.settings.player
    if result.settings.has_no_chance:
        ending = f"{name(leader)} wins" if won else "nobody wins"
        return f"Nothing is left to chance, so every game is the same: {ending}."
    if result.is_exact:
        return _exact_edge_sentence(result)
    if not won:
        return f"Nobody won any of these {counted(result.games, 'game')}."
    rate = spoken_win_rate(result, leader)
    if not others:
        who = "each player still in" if players < len(result.wins) else "each player"
        return f"It is a fair game: {who} wins {rate}."
    if not leaders[1:] and result.wins[leader - 1] == result.games >= _CONVINCING_RUN:
        return f"{capitalised(name(leader))} won all {result.games:,} games: a real edge."
    remedy = "it takes more games"
    if result.settings.deck.deals:
        remedy = "chance remains in the play, so it takes shuffled deals"
    # Any seat could have led, so the test allows for as many comparisons as there are unlike seats.
    sure, likely = (
        pooled.share_of_wins(leader, bonferroni_z(1 + len(others), doubt, sides=1)).low > even
        for doubt in (SURE_DOUBT, 0.05)
    )
    if not likely:
        first = min(pooled.groups)[0] + 1
        wins = f"{name(first)} wins {spoken_win_rate(result, first)}"
        if pooled.share_of_wins(first).margin > _FAIR_MARGIN:
            return f"{capitalised(wins)}: {remedy} to find an edge."
        return f"It looks like a fair game: {wins}."
    verdict = "a real edge" if sure else f"perhaps an edge, but {remedy} to tell"
    if won < _NEARLY_ALL * result.games:
        share = spoken_percent(pooled.share_of_wins(leader), even)
        rate += f", or {share} of the games with a winner"
    if sure and len(result.wins) > 2:
        verdict += f" over an equal share of {spoken_percent(exactly(even))}"
    if (
        sure
        and players == 2
        and result.settings.deal == Deal()
        and not len(result.settings.deck.cards) % 2
    ):
        winner, loser = (result.settings.strategies[at] for at in (leader - 1, 2 - leader))
        if (
            winner.label != loser.label
            and not result.settings.names
            and won >= _NEARLY_ALL * result.games
        ):
            return f"{shortened(winner.label)} beats {as_opponent(loser)} in {rate} of games."
    return f"{_who_wins(result.settings, leaders)} {rate}: {verdict}."


def as_opponent(strategy: Strategy) -> str:
    return "a random player" if strategy.text == "random" else shortened(strategy.label)


@remembered
def headline(result: Result) -> str:
    """The largest effect leads. Each is measured by how far it moves the chance of a usual hand."""
    pooled, edge = Pooled.of(result), edge_sentence(result)
    if result.settings.has_no_chance or not sum(result.wins):
        return edge
    leader, hands = pooled.groups[0][0] + 1, pooled.hands()
    has_edge = pooled.share_of_wins(leader, Z_SURE).low > 1 / result.settings.deck.players_in + 1e-9
    usual, dealt = pooled.win_rate(1).value, sum(hand.games for hand in hands)
    by_aces = sum(abs(hand.rate - usual) * hand.games for hand in hands) / dealt
    sizes = {
        edge: has_edge * (pooled.win_rate(leader).value - pooled.equal_share),
        ace_range_sentence(result): by_aces,
        no_winner_sentence(result): (1 - sum(result.wins) / result.games) / 2,
    }
    first = max(filter(None, sizes), key=sizes.__getitem__)
    return f"{first} {edge}" if has_edge and first != edge else first


@remembered
def ace_range_sentence(result: Result) -> str | None:
    """The win rates with the most aces and the fewest, among hands that came up often enough."""
    known = [hand for hand in Pooled.of(result).hands() if hand.high - hand.low < _WIDEST_QUOTED]
    if not known[1:] or not is_real(slope := _ace_slope(result)):
        return None
    fewest, most = known[0], known[-1]
    if (most.low - fewest.high if slope.value > 0 else fewest.low - most.high) <= 0:
        return None
    verdict = "The deal decides a lot" if most.rate - fewest.rate > _LARGE else "Aces help"
    verdict = verdict if slope.value > 0 else "Here aces hurt"
    who = "a player" if len(like_seats(result.settings)) == 1 else result.settings.player()
    least = in_words(fewest.aces, "ace") if fewest.aces else "none"
    return (
        f"{verdict}: {who} wins {_hand_rate(most)} of games "
        f"with {in_words(most.aces, 'ace')}, and {_hand_rate(fewest)} with {least}."
    )


def ace_points(sums: Sums) -> str:
    """What one more ace adds to player 1's chance, in whole points out of 100."""
    points = 100 * sums.measurement(ACE_ADVANTAGE).value
    return counted(round(points), "point").replace("-", "−") if isfinite(points) else "–"


def _ace_slope(result: Result) -> Estimate:
    return gap(result.tally.sums.measurement(ACE_ADVANTAGE), Measurement.unpaired(exactly(0)))


def _exact_edge_sentence(result: Result) -> str:
    most, players = max(result.wins), len(result.wins)
    if not most:
        return f"Nobody wins any of the {counted(result.games, 'deal')}."
    leaders = [seat for seat, wins in enumerate(result.wins) if wins == most]
    count = f"{exact_count(most, result.games)} deals ({spoken_percent(result.share(most))})"
    if len(leaders) == players:
        return f"A fair game: each player wins {count}."
    runner_up = max(wins for wins in result.wins if wins < most)
    rival = result.settings.player(2 - leaders[0]) if players == 2 else "the next best"
    return f"{_who_wins(result.settings, leaders)} {count}, and {rival} wins {runner_up:,}."


def decided_sentence(result: Result) -> str:
    """The interval of the second rate in `edge_sentence`, if it can have one."""
    pooled, won = Pooled.of(result), sum(result.wins)
    leader = pooled.groups[0][0] + 1
    share = pooled.share_of_wins(leader)
    if share.low == share.high or not 0 < won < _NEARLY_ALL * result.games:
        return ""
    rate = table_percent(share, 1 / result.settings.deck.players_in)
    name = result.settings.player(leader)
    return f"Of the {counted(won, 'game')} with a winner, {name} wins {rate}."


def like_seats_sentence(settings: Settings) -> str:
    """Empty if no two seats are alike."""
    groups = [group for group in like_seats(settings) if group[1:]]
    if not groups:
        return ""
    who = listed(_players(settings, group) for group in groups)
    who = "the players" if len(groups[0]) == settings.rules.players else who
    return f"Nothing tells {who} apart, so the win rates count each game from each of their seats."


def certainty_sentence(result: Result, otherwise: str) -> str:
    """`otherwise` explains the intervals, where there are any."""
    if result.is_exact:
        return (
            "Nothing is left to chance, so the figures are exact and the records are the "
            "true extremes."
        )
    if result.settings.deck.deals:
        return f"{CHANCE_REMAINS} {otherwise}"
    return otherwise


@remembered
def no_winner_sentence(result: Result) -> str | None:
    return unwon_games(result, partial(spoken_share, result))


def unwon_games(result: Result | Solution, say: Callable[[Any], str]) -> str | None:
    """`say` words a result's count of games, or a solution's chance."""
    counts = {
        "are draws": result.draws,
        "never end": result.endless,
        "are unfinished at the round limit": result.unfinished,
    }
    parts = [f"{say(count)} {words}" for words, count in counts.items() if count]
    return f"Of all games, {listed(parts)}." if parts else None


@remembered
def aces_sentence(result: Result) -> str:
    """Whether aces help or hurt, and how many give more than an equal share of the wins."""
    most, who = len(result.tally.by_hand) - 1, result.settings.player()
    hands = Pooled.of(result).hands(bonferroni_z(most + 1))
    if len(hands) == 1:
        return (
            f"{capitalised(who)} holds {counted(hands[0].aces, 'ace')} in every one of these games."
        )
    if not sum(result.wins):
        return "Nobody won any of these games, with aces or without."
    slope = _ace_slope(result)
    if not is_real(slope):
        if result.is_exact:
            return "On balance, more aces neither help nor hurt."
        return "These games show no clear effect of aces."
    if slope.value < 0:
        return ace_range_sentence(result) or "Here aces hurt."
    first = next((at for at, hand in enumerate(hands) if hand.edge > 0), None)
    if first is None:
        shown = "" if result.is_exact else " that these games can show"
        return f"Aces help, but no number of them gives {who} an advantage{shown}."
    hand, players = hands[first], result.settings.deck.players_in
    rate, aces = _hand_rate(hand), counted(hand.aces, "ace")
    if hand.equal * players < _NEARLY_ALL_HANDS:
        unwon = round((1 - hand.equal * players) * hand.games)
        rate += f", and nobody wins {spoken_percent(share_of(unwon, hand.games, result.is_exact))}"
    if not hand.aces:
        return f"{capitalised(who)} has the advantage even with no aces: that hand wins {rate}."
    if first and hands[first - 1].high < hands[first - 1].equal + _FAIR_MARGIN:
        return f"It takes {aces} to give {who} an advantage: that hand wins {rate}."
    return f"With {aces}, {who} has an advantage: that hand wins {rate}."


def _hand_rate(hand: AceHand) -> str:
    return spoken_percent(Estimate(hand.rate, hand.low, hand.high), hand.equal)
