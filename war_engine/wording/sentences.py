"""Settings and results in plain words, shared by the pages and the command line."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from war_engine.game.counts import Holding, by_seat
from war_engine.game.deals import CARDS, COUNTS, ORDINARY_RANKS
from war_engine.game.options import Option
from war_engine.game.presets import Preset
from war_engine.game.rules import DECK_RULES, MAX_PLAYERS, RULE_OPTIONS, Rules
from war_engine.game.settings import Settings
from war_engine.results.estimates import SURE_DOUBT, Estimate, bonferroni_z, share_of, wilson
from war_engine.results.remembering import remembered
from war_engine.results.result import Result
from war_engine.strategies.strategy import Strategy
from war_engine.wording.idle_rules import idle_rule_notes
from war_engine.wording.names import shortened, told_apart
from war_engine.wording.numbers import (
    counted,
    exact_count,
    listed,
    percent,
    spoken_number,
    spoken_percent,
)

_IN_THE_OPENING = "players", *DECK_RULES, "ace_high"
_MOST_VARIED = 3  # rules that are named as varied
_CONVINCING_RUN = 20  # wins out of as many games
_FAIR_MARGIN = 0.025  # With a wider interval, finding no edge says little.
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


@remembered
def edge_sentence(result: Result) -> str:
    """Who wins. An edge is more than an equal share of the games that somebody won."""
    players, won = len(result.wins), sum(result.wins)
    leader = result.wins.index(max(result.wins)) + 1
    if result.settings.has_no_chance:
        ending = f"player {leader} wins" if won else "nobody wins"
        return f"Nothing is left to chance, so every game is the same: {ending}."
    if result.is_exact:
        return _exact_edge_sentence(result)
    if not won:
        return f"Nobody won any of these {counted(result.games, 'game')}."
    if result.wins[leader - 1] == result.games >= _CONVINCING_RUN:
        return f"Player {leader} won all {result.games:,} games: a real edge."
    remedy = "it takes more games"
    if result.settings.deck.deals:
        remedy = "chance remains in the play, so it takes shuffled deals"
    # Any seat could have led, so the test allows for as many comparisons as there are seats.
    sure, likely = (
        wilson(max(result.wins), won, bonferroni_z(players, doubt, sides=1)).low > 1 / players
        for doubt in (SURE_DOUBT, 0.05)
    )
    if not likely:
        first = result.win_rate(1)
        if wilson(result.wins[0], won).margin > _FAIR_MARGIN:
            return f"Player 1 wins {spoken_percent(first)}: {remedy} to find an edge."
        return f"It looks like a fair game: player 1 wins {spoken_percent(first)}."
    even = 1 / players
    verdict = "a real edge" if sure else f"perhaps an edge, but {remedy} to tell"
    rate = spoken_percent(result.win_rate(leader), even)
    if won < 0.999 * result.games:
        rate += (
            f", or {spoken_percent(wilson(max(result.wins), won), even)} of the games with a winner"
        )
    if sure and players > 2:
        verdict += f" over an equal share of {spoken_percent(Estimate(even, even, even))}"
    return f"Player {leader} wins {rate}: {verdict}."


def _exact_edge_sentence(result: Result) -> str:
    most, players = max(result.wins), len(result.wins)
    if not most:
        return f"Nobody wins any of the {counted(result.games, 'deal')}."
    leader = result.wins.index(most) + 1
    rate = spoken_percent(result.win_rate(leader))
    count = f"{exact_count(most, result.games)} deals ({rate})"
    if min(result.wins) == most:
        return f"A fair game: each player wins {count}."
    runner_up = sorted(result.wins)[-2]
    rival = f"player {3 - leader}" if players == 2 else "the next best"
    return f"Player {leader} wins {count}, and {rival} wins {runner_up:,}."


def decided_sentence(result: Result) -> str:
    """The interval of the second rate in `edge_sentence`, if it can have one."""
    won, most = sum(result.wins), max(result.wins)
    if result.is_exact or result.settings.has_no_chance or not 0 < won < 0.999 * result.games:
        return ""
    return (
        f"Of the {counted(won, 'game')} with a winner, player {result.wins.index(most) + 1} wins "
        f"{percent(wilson(most, won))}."
    )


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
    counts, fewest = result.tally.by_hand.sum(axis=1), result.aces_for_advantage()
    if len(dealt := counts.any(axis=1).nonzero()[0]) == 1:
        return f"Player 1 holds {counted(int(dealt[0]), 'ace')} in every one of these games."
    if fewest is None and result.is_exact:
        return "No number of aces gives player 1 an advantage."
    if fewest is None:
        return "No number of aces gives player 1 an advantage that these games can show."
    rate = spoken_percent(
        share_of(counts[fewest, 1], counts[fewest].sum(), result.is_exact),
        1 / len(result.wins),
    )
    if fewest == 0:
        return f"Player 1 has the advantage even with no aces, winning {rate}."
    return (
        f"It takes {counted(fewest, 'ace')} to give player 1 an advantage: that hand wins {rate}."
    )


@remembered
def length_sentence(result: Result) -> str:
    if not result.tally.rounds.size:
        return "None of these games ended, so there is no length to show."
    if len(lengths := result.tally.rounds.values) == 1:
        return f"Every game that ended took {counted(lengths[0], 'round')}."
    half, most = (spoken_number(result.quantile(share)) for share in (0.5, 0.95))
    return (
        f"A typical game{ending_clause(result)} takes {half} rounds. "
        f"A long one (1 in 20) takes {most}."
    )


def ending_clause(result: Result) -> str:
    """Lengths leave out the games with no end, which a sentence must say if there are any."""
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
