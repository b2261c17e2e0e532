"""Settings in plain words."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from war_engine.answers.names import shortened
from war_engine.game.counts import Holding, by_seat
from war_engine.game.deals import CARDS, COUNTS, ORDINARY_RANKS, WAR_RANKS
from war_engine.game.options import Option
from war_engine.game.presets import Preset
from war_engine.game.rules import DECK_RULES, MAX_PLAYERS, RULE_OPTIONS, Rules
from war_engine.game.words import capitalised, counted, listed
from war_engine.settings import Settings
from war_engine.strategies.orders import OrderKind
from war_engine.strategies.strategy import Strategy

_IN_THE_OPENING = "players", *DECK_RULES, "ace_high"
_MOST_VARIED = 3  # rules that are named as varied
CHANCE_REMAINS = (
    "Chance remains in the play, so these are estimates. Each deal is played only once, however "
    "many games you ask for: shuffled deals can give closer figures."
)


def idle_rule_notes(settings: Settings) -> list[str]:
    rules, deck = settings.rules, settings.deck
    notes = [
        f"“{option.label}” has no effect under the other rules."
        for name, option in RULE_OPTIONS.items()
        if getattr(rules, name) != option.default and not option.applies(rules)
    ]
    if rules.war_card in WAR_RANKS and WAR_RANKS[rules.war_card] not in deck.copies:
        notes.append(f"A {rules.war_card} would make war, but there is none in this deck.")
    if not rules.ace_high and deck.ace not in deck.copies:
        notes.append("Aces are low, but there is none in this deck.")
    return notes


def strategy_note(played: Sequence[Settings], is_about_strategies: bool = False) -> str:
    """Where the rules change what every strategy means."""
    orders = [order for each in played for it in each.strategies for order in it.orders]
    if all(each.rules.is_one_pass for each in played):
        is_ordering = is_about_strategies or any(it.kind != OrderKind.SHUFFLED for it in orders)
        return "Won cards are never played again, so no strategy can matter." * is_ordering
    is_sorting = is_about_strategies or any(order.weights["power"] for order in orders)
    said = "The lower card wins, so to a strategy “high” means strong: a 2 is higher than a 9."
    return said * (is_sorting and all(each.rules.low_wins for each in played))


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
    return sentence and f"{capitalised(sentence)}."


def preset_sentence(preset: Preset, *played: Rules, opening: str = "Rules") -> str:
    """The preset's name, and how these rules depart from it, the number of players aside."""
    varied = [f"“{RULE_OPTIONS[name].label}”" for name in varied_rules(played)]
    changes = dict.fromkeys(
        _change_clause(option, played) + reservation
        for option, value, reservation in _shared_rules(played)
        if option.name != "players" and value != getattr(preset.rules, option.name)
    )
    if len(varied) > _MOST_VARIED:
        return f"Several sets of rules{'. In all, ' if changes else ''}{'; '.join(changes)}."
    sentence = f"{opening}: {preset.label}{', but ' if changes else ''}{'; '.join(changes)}."
    return sentence + f" Varied: {', '.join(varied)}." * bool(varied)


def _change_clause(option: Option, played: Sequence[Rules]) -> str:
    rules = played[0]
    if option.name not in DECK_RULES or {*DECK_RULES} & {*varied_rules(played)}:
        return option.clause(getattr(rules, option.name))
    jokers = f" and {counted(rules.jokers, 'joker')}" if rules.jokers else ""
    return f"the deck has {counted(rules.suits, 'suit')} of {rules.ranks} ranks{jokers}"


def _name_and_play(strategy: Strategy) -> str:
    """A name says nothing of how it plays. A recipe is too long to add to its name."""
    if strategy.clauses or strategy.label == strategy.usual_label:
        return strategy.label
    return f"{strategy.name} ({strategy.usual_label})"


def strategies_sentence(settings: Settings, longest: int = sys.maxsize) -> str:
    labels = [shortened(_name_and_play(strategy), longest) for strategy in settings.strategies]
    if len({strategy.text for strategy in settings.strategies}) == 1:
        return f"Everyone's strategy is {labels[0]}."
    if len({strategy.body for strategy in settings.strategies}) == 1:  # Only their names differ.
        return f"Everyone's strategy is {shortened(settings.strategies[0].usual_label, longest)}."
    if settings.names:
        plays = (f"{settings.player(seat)} plays {it}" for seat, it in enumerate(labels, start=1))
        return f"{capitalised(listed(plays))}."
    if len(labels) == 2:
        return f"Strategies: {labels[0]} against {labels[1]}."
    return f"Strategies in seat order: {', '.join(labels)}."


def player_names(settings: Settings) -> list[str]:
    """Anyone's words, so never markup."""
    return [capitalised(settings.player(seat + 1)) for seat in range(settings.rules.players)]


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


def _under_way(settings: Settings, names: Sequence[str]) -> Iterator[str]:
    deck = settings.deck
    for counts, noun in (deck.wars_won, "war"), (deck.cards_won, "card"):
        won = zip(names, counts, strict=False)
        yield from (f"{name} has won {counted(count, noun)}." for name, count in won if count)
    if deck.cards_out:
        yield f"The box holds {counted(deck.cards_out, 'card')}."


def deal_sentence(settings: Settings) -> str | None:
    """None for an ordinary shuffle."""
    deal = settings.deal
    if deal.counts:
        names, dealt = player_names(settings), dealt_words(settings).items()
        piles = settings.deck.hand_sizes
        hands = [f"{names[at]} is {f'dealt {it}' if piles[at] else 'out'}." for at, it in dealt]
        return " ".join([*hands, *_under_way(settings, names)]) or None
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
        who = f"{settings.player(2)} starts" if lucky == 1 else f"players 2 to {lucky + 1} start"
        return f"The other cards do not divide evenly, so {who} with one more than the last player."
    who = f"{settings.player()} starts" if lucky == 1 else f"the first {lucky} players start"
    return f"The cards do not divide evenly, so {who} with one more."


def settings_text(settings: Settings) -> str:
    parts = rules_sentence(settings), strategies_sentence(settings), deal_sentence(settings)
    return "\n".join(filter(None, [*parts, *idle_rule_notes(settings), strategy_note([settings])]))


def counter_condition(rules: Rules, strategies: Iterable[Strategy]) -> str | None:
    """What a card counter's figures depend on, if one plays and can see."""
    if rules.hide_pots or not any(strategy.has_memory for strategy in strategies):
        return None
    return (
        "Counting cards works only by seeing the order in which the other player puts two won "
        f"cards under. The house rule “{RULE_OPTIONS['hide_pots'].label}” takes that away."
    )


def swapped_deal_sentence(settings: Settings) -> str | None:
    """The deal, where strategies play it from both seats. None for an ordinary shuffle."""
    deal = settings.deal
    won = _under_way(settings, ["One seat", "The other seat"])
    if dealt := "; the other ".join(dealt_words(settings).values()):
        seat = f"One seat is dealt {dealt}, and each strategy has that seat in half of its games."
        return " ".join([seat, *won])
    if deal.hands is not None:
        return f"{deal_sentence(settings)} Each strategy holds each hand in half of its games."
    return deal_sentence(settings)
