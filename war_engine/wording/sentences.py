"""Settings and results in plain words, shared by the pages and the command line."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from math import isfinite
from typing import Any

from war_engine.game.counts import Holding, by_seat
from war_engine.game.deals import CARDS, COUNTS, ORDINARY_RANKS
from war_engine.game.options import Option
from war_engine.game.presets import Preset
from war_engine.game.rules import DECK_RULES, MAX_PLAYERS, RULE_OPTIONS, Rules
from war_engine.game.settings import Settings
from war_engine.questions.lengths import quantile_of_all
from war_engine.results.estimates import (
    SURE_DOUBT,
    Estimate,
    Histogram,
    bonferroni_z,
    exactly,
    share_of,
)
from war_engine.results.gaps import Reading, gap, is_real
from war_engine.results.like_seats import like_seats
from war_engine.results.pooled import Pooled
from war_engine.results.remembering import remembered
from war_engine.results.result import Result
from war_engine.results.sums import ACE_ADVANTAGE
from war_engine.strategies.strategy import Strategy
from war_engine.wording.idle_rules import idle_rule_notes
from war_engine.wording.names import shortened, told_apart
from war_engine.wording.numbers import (
    counted,
    exact_count,
    listed,
    spoken_count,
    spoken_percent,
    table_percent,
)

_IN_THE_OPENING = "players", *DECK_RULES, "ace_high"
_MOST_VARIED = 3  # rules that are named as varied
_CONVINCING_RUN = 20  # wins out of as many games
_FAIR_MARGIN = 0.025  # With a wider interval, finding no edge says little.
_NEARLY_ALL, _NEARLY_ALL_HANDS = 0.999, 0.99  # shares with a winner that need no remark
_WIDEST_QUOTED = 0.15  # interval of a rate
CHANCE_REMAINS = (
    "Chance remains in the play, so these are estimates. Each deal is played only once, however "
    "many games you ask for: shuffled deals can give closer figures."
)
RECORD_TITLES = {
    "longest": "Longest game",
    "shortest": "Shortest game",
    "deepest_war": "Deepest war",
    "biggest_comeback": "Biggest comeback",
}


def varied_rules(played: Iterable[Rules]) -> list[str]:
    distinct = set(played)
    return [name for name in RULE_OPTIONS if len({getattr(each, name) for each in distinct}) > 1]


def _shared_rules(played: Sequence[Rules]) -> Iterator[tuple[Option, Any, str]]:
    """Each rule that all share and that has an effect, with its value and any reservation."""
    varied = varied_rules(played)
    for name, option in RULE_OPTIONS.items():
        if name not in varied and any(map(option.applies, played)):
            reservation = "" if all(map(option.applies, played)) else " (where that applies)"
            yield option, getattr(played[0], name), reservation


def _opening(settings: Settings) -> str:
    rules, deck = settings.rules, counted(len(settings.deck.cards), "card")
    if settings.deal.hands is None and rules.ranks > ORDINARY_RANKS:
        deck += f" numbered 1 to {rules.ranks}"
    if settings.deal.hands is None and rules.jokers:
        deck += f" ({counted(rules.jokers, 'joker')})"
    return (
        f"{rules.players} players share {deck}, {RULE_OPTIONS['ace_high'].phrase(rules.ace_high)}"
    )


def rules_sentence(*played: Settings) -> str:
    """Of several settings, only what is true of them all."""
    shared = list(_shared_rules([each.rules for each in played]))
    opening, *others = {*map(_opening, played)}
    if others:
        opening = ", ".join(
            each.phrase(at) for each, at, _ in shared if each.name in _IN_THE_OPENING
        )
    clauses = (
        option.clause(value) + reservation
        for option, value, reservation in shared
        if option.name not in _IN_THE_OPENING and (value != option.default or option.is_always_said)
    )
    sentence = "; ".join(filter(None, [opening, *clauses]))
    return sentence and f"{sentence[0].upper()}{sentence[1:]}."


def preset_sentence(preset: Preset, *played: Rules) -> str:
    """The preset's name, and how these rules depart from it, the number of players aside."""
    varied = [f"“{RULE_OPTIONS[name].label}”" for name in varied_rules(played)]
    changes = dict.fromkeys(
        _change_clause(option, played) + reservation
        for option, value, reservation in _shared_rules(played)
        if option.name != "players" and value != getattr(preset.rules, option.name)
    )
    if len(varied) > _MOST_VARIED:
        return f"Several sets of rules{'. In all, ' if changes else ''}{'; '.join(changes)}."
    sentence = f"Rules: {preset.label}{', but ' if changes else ''}{'; '.join(changes)}."
    return sentence + f" Varied: {', '.join(varied)}." * bool(varied)


def _change_clause(option: Option, played: Sequence[Rules]) -> str:
    rules = played[0]
    if option.name not in DECK_RULES or {*DECK_RULES} & {*varied_rules(played)}:
        return option.clause(getattr(rules, option.name))
    jokers = f" and {counted(rules.jokers, 'joker')}" if rules.jokers else ""
    return f"the deck has {counted(rules.suits, 'suit')} of {rules.ranks} ranks{jokers}"


def _name_and_play(strategy: Strategy) -> str:
    """A player's name says nothing of how they play. A recipe is too long to add to its name."""
    if strategy.clauses or strategy.label == strategy.usual_label:
        return strategy.label
    return f"{strategy.name} ({strategy.usual_label})"


def strategies_sentence(settings: Settings, longest: int = sys.maxsize) -> str:
    labels = [shortened(_name_and_play(strategy), longest) for strategy in settings.strategies]
    if len({strategy.text for strategy in settings.strategies}) == 1:
        return f"Everyone's strategy is {labels[0]}."
    if len({strategy.body for strategy in settings.strategies}) == 1:  # Only their names differ.
        return f"Everyone's strategy is {shortened(settings.strategies[0].usual_label, longest)}."
    if len(labels) == 2:
        return f"Strategies: {labels[0]} against {labels[1]}."
    return f"Strategies in seat order: {', '.join(labels)}."


def player_names(settings: Settings) -> list[str]:
    """Anyone's words, so never markup."""
    seats = enumerate(settings.strategies, start=1)
    return told_apart([strategy.name or f"Player {seat}" for seat, strategy in seats])


def hands_in_words(
    counts: Mapping[str, Holding], nouns: Mapping[str, str] = COUNTS
) -> dict[int, str]:
    """'14 cards and 2 aces', for each seat of which anything is set."""
    known = {name: by_seat(counts.get(name), MAX_PLAYERS) for name in COUNTS}
    hands = (
        [counted(held, nouns[name]) for name in COUNTS if (held := known[name][seat]) is not None]
        for seat in range(MAX_PLAYERS)
    )
    return {seat: listed(hand) for seat, hand in enumerate(hands) if hand}


def dealt_words(settings: Settings) -> dict[int, str]:
    """The same, as '14 cards, including exactly 2 aces'."""
    counts, nouns = settings.deal.counts, settings.deck.nouns
    cards = hands_in_words({CARDS.name: counts.pop(CARDS.name, None)})
    among = {seat: f"exactly {hand}" for seat, hand in hands_in_words(counts, nouns).items()}
    return {
        seat: ", including ".join(filter(None, (cards.get(seat), among.get(seat))))
        for seat in sorted(cards | among)
    }


def deal_sentence(settings: Settings) -> str | None:
    """None for an ordinary shuffle."""
    deal = settings.deal
    if dealt := dealt_words(settings):
        names = player_names(settings)
        return " ".join(f"{names[seat]} is dealt {hand}." for seat, hand in dealt.items())
    if deal.hands is not None:
        sizes = listed(map(str, settings.deck.hand_sizes))
        order = "shuffled before each game" if deal.shuffle_hands else "in the order written"
        if None in deal.hands and not deal.shuffle_hands:
            order += " (the rest is shuffled)"
        return f"Set hands of {sizes} cards, {order}."
    if deals := settings.deck.deals:
        return f"Every deal is played once: {deals:,} in all."
    return "Every player is dealt the same ranks." if deal.deal == "balanced" else None


def uneven_deal_sentence(settings: Settings) -> str | None:
    """Explains the edge of the first seats when a deck does not divide evenly."""
    if isinstance(settings.deal.cards, tuple):
        return None  # The deal's own sentence gives the piles.
    is_first_set = settings.deal.cards is not None
    sizes = settings.deck.hand_sizes[is_first_set:]
    if settings.deal.hands is not None or min(sizes) == max(sizes):
        return None
    lucky = sizes.count(max(sizes))
    if is_first_set:
        who = "player 2 starts" if lucky == 1 else f"players 2 to {lucky + 1} start"
        return f"The other cards do not divide evenly, so {who} with one more than the last player."
    who = "player 1 starts" if lucky == 1 else f"the first {lucky} players start"
    return f"The cards do not divide evenly, so {who} with one more."


def settings_text(settings: Settings) -> str:
    parts = rules_sentence(settings), strategies_sentence(settings), deal_sentence(settings)
    return "\n".join([*filter(None, parts), *idle_rule_notes(settings)])


def spoken_share(result: Result, games: int) -> str:
    """'exactly 720 of 34,650' where that is known, and otherwise 'about 2%'."""
    if result.is_exact:
        return exact_count(games, result.games)
    return spoken_percent(result.share(games))


def spoken_win_rate(result: Result, player: int) -> str:
    pooled = Pooled.of(result)
    return spoken_percent(pooled.win_rate(player), pooled.equal_share)


def _who_wins(seats: Sequence[int]) -> str:
    players = listed(str(seat + 1) for seat in seats)
    return f"Players {players} each win" if seats[1:] else f"Player {players} wins"


@remembered
def edge_sentence(result: Result) -> str:
    """Who wins. An edge is more than an equal share of the games that somebody won."""
    pooled, players, won = Pooled.of(result), len(result.wins), sum(result.wins)
    leaders, *others = pooled.groups
    leader, even = leaders[0] + 1, 1 / players
    if result.settings.has_no_chance:
        ending = f"player {leader} wins" if won else "nobody wins"
        return f"Nothing is left to chance, so every game is the same: {ending}."
    if result.is_exact:
        return _exact_edge_sentence(result)
    if not won:
        return f"Nobody won any of these {counted(result.games, 'game')}."
    rate = spoken_win_rate(result, leader)
    if not others:
        return f"It is a fair game: each player wins {rate}."
    if not leaders[1:] and result.wins[leader - 1] == result.games >= _CONVINCING_RUN:
        return f"Player {leader} won all {result.games:,} games: a real edge."
    remedy = "it takes more games"
    if result.settings.deck.deals:
        remedy = "chance remains in the play, so it takes shuffled deals"
    # Any seat could have led, so the test allows for as many comparisons as there are unlike seats.
    sure, likely = (
        pooled.share_of_wins(leader, bonferroni_z(1 + len(others), doubt, sides=1)).low > even
        for doubt in (SURE_DOUBT, 0.05)
    )
    if not likely:
        first = spoken_win_rate(result, 1)
        if pooled.share_of_wins(1).margin > _FAIR_MARGIN:
            return f"Player 1 wins {first}: {remedy} to find an edge."
        return f"It looks like a fair game: player 1 wins {first}."
    verdict = "a real edge" if sure else f"perhaps an edge, but {remedy} to tell"
    if won < _NEARLY_ALL * result.games:
        share = spoken_percent(pooled.share_of_wins(leader), even)
        rate += f", or {share} of the games with a winner"
    if sure and players > 2:
        verdict += f" over an equal share of {spoken_percent(exactly(even))}"
    return f"{_who_wins(leaders)} {rate}: {verdict}."


def _exact_edge_sentence(result: Result) -> str:
    most, players = max(result.wins), len(result.wins)
    if not most:
        return f"Nobody wins any of the {counted(result.games, 'deal')}."
    leaders = [seat for seat, wins in enumerate(result.wins) if wins == most]
    count = f"{exact_count(most, result.games)} deals ({spoken_percent(result.share(most))})"
    if len(leaders) == players:
        return f"A fair game: each player wins {count}."
    runner_up = max(wins for wins in result.wins if wins < most)
    rival = f"player {2 - leaders[0]}" if players == 2 else "the next best"
    return f"{_who_wins(leaders)} {count}, and {rival} wins {runner_up:,}."


def decided_sentence(result: Result) -> str:
    """The interval of the second rate in `edge_sentence`, if it can have one."""
    pooled, won = Pooled.of(result), sum(result.wins)
    leader = pooled.groups[0][0] + 1
    share = pooled.share_of_wins(leader)
    if share.low == share.high or not 0 < won < _NEARLY_ALL * result.games:
        return ""
    rate = table_percent(share, 1 / len(result.wins))
    return f"Of the {counted(won, 'game')} with a winner, player {leader} wins {rate}."


def like_seats_sentence(settings: Settings) -> str:
    """Empty if no two seats are alike."""
    groups = [group for group in like_seats(settings) if group[1:]]
    if not groups:
        return ""
    who = listed(f"players {listed(str(seat + 1) for seat in group)}" for group in groups)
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
    counts = {
        "are draws": result.draws,
        "never end": result.endless,
        "are unfinished at the round limit": result.unfinished,
    }
    parts = [f"{spoken_share(result, count)} {words}" for words, count in counts.items() if count]
    return f"Of all games, {' and '.join(parts)}." if parts else None


@remembered
def aces_sentence(result: Result) -> str:
    """Whether aces help or hurt, and how many give more than an equal share of the wins."""
    most = len(result.tally.by_hand) - 1
    hands: list[Any] = [*Pooled.of(result).by_aces(bonferroni_z(most + 1)).itertuples()]
    if len(hands) == 1:
        return f"Player 1 holds {counted(hands[0].aces, 'ace')} in every one of these games."
    if not sum(result.wins):
        return "Nobody won any of these games, with aces or without."
    slope = gap(result.tally.sums.reading(ACE_ADVANTAGE), Reading.unpaired(exactly(0)))
    if not is_real(slope):
        if result.is_exact:
            return "On balance, more aces neither help nor hurt."
        return "These games show no clear effect of aces."
    if slope.value < 0:
        return f"Here aces hurt{_ends_clause(hands)}."
    first = next((at for at, hand in enumerate(hands) if hand.edge > 0), None)
    if first is None:
        shown = "" if result.is_exact else " that these games can show"
        return f"Aces help, but no number of them gives player 1 an advantage{shown}."
    hand, players = hands[first], len(result.wins)
    rate, aces = _hand_rate(hand), counted(hand.aces, "ace")
    if hand.equal * players < _NEARLY_ALL_HANDS:
        rate += f", and nobody wins {spoken_percent(_unwon(hand, players, result.is_exact))}"
    if not hand.aces:
        return f"Player 1 has the advantage even with no aces: that hand wins {rate}."
    if first and hands[first - 1].high < hands[first - 1].equal + _FAIR_MARGIN:
        return f"It takes {aces} to give player 1 an advantage: that hand wins {rate}."
    return f"With {aces}, player 1 has an advantage: that hand wins {rate}."


def _hand_rate(hand: Any) -> str:
    """For a row of `Pooled.by_aces`."""
    return spoken_percent(Estimate(hand.rate, hand.low, hand.high), hand.equal)


def _unwon(hand: Any, players: int, is_exact: bool) -> Estimate:
    return share_of(round((1 - hand.equal * players) * hand.games), hand.games, is_exact)


def _ends_clause(hands: Sequence[Any]) -> str:
    """The fewest aces and the most, among the hands that came up often enough to quote."""
    known = [hand for hand in hands if hand.high - hand.low < _WIDEST_QUOTED]
    if not known[1:] or known[0].low <= known[-1].high:
        return ""
    fewest, most = known[0], known[-1]
    held = counted(fewest.aces, "ace") if fewest.aces else "no aces"
    return (
        f": player 1 wins {_hand_rate(fewest)} with {held}, and {_hand_rate(most)} with {most.aces}"
    )


@remembered
def length_sentence(result: Result) -> str:
    return typical_and_long(result, "rounds", lambda length: spoken_count(length, "round"))


def typical_and_long(result: Result, measure: str, say: Callable[[Estimate], str]) -> str:
    """The median and the 95th percentile among all games. One with no end is the longest."""
    lengths: Histogram = getattr(result.tally, measure)
    if not lengths.size:
        return "None of these games ended, so there is no length to show."
    if len(lengths.values) == 1:
        return f"Every game that ended took {say(exactly(float(lengths.values[0])))}."
    half, most = (quantile_of_all(result, share, measure) for share in (0.5, 0.95))
    if not isfinite(half.value):
        return f"Most games {no_end_reason(result)}."
    if not isfinite(most.value):
        return f"A typical game takes {say(half)}. Over 1 in 20 {no_end_reason(result)}."
    return f"A typical game takes {say(half)}. A long one (1 in 20) takes {say(most)}."


def no_end_reason(result: Result) -> str:
    """Only a proved loop is said never to end."""
    return "reach the round limit" if result.unfinished else "never end"


def ending_clause(result: Result) -> str:
    """A mean leaves out the games with no end, which a sentence must say if there are any."""
    return "" if result.tally.rounds.size == result.games else " that ends"


def record_text(name: str, value: int) -> str:
    if name == "deepest_war":
        return f"{counted(value, 'tie')} in a row"
    if name == "biggest_comeback":
        return f"won from {counted(value, 'card')}"
    return counted(value, "round")


def counter_condition(rules: Rules, strategies: Iterable[Strategy]) -> str | None:
    """What a card counter's figures depend on, if one plays and can see."""
    if rules.hide_pots or not any(strategy.has_memory for strategy in strategies):
        return None
    return (
        "Counting cards works only by seeing the order in which the other player puts two won "
        f"cards under. To play without that, tick “{RULE_OPTIONS['hide_pots'].label}” in the "
        "sidebar."
    )
