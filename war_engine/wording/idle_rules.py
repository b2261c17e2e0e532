"""Notes on rules that were asked for but can have no effect."""

from war_engine.game.deals import WAR_RANKS
from war_engine.game.rules import RULE_OPTIONS, Winnings
from war_engine.game.settings import Settings
from war_engine.strategies.orders import OrderKind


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
    is_ordering = any(each.order.kind != OrderKind.SHUFFLED for each in settings.strategies)
    if rules.winnings == Winnings.KEPT and is_ordering:
        notes.append("Won cards are never played again, so no strategy can matter.")
    return notes
