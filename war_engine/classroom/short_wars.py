"""Who has too few cards for a war."""

from war_engine.game.deals import face_down_after
from war_engine.game.events import ForcedTie, Play, Round, Tie
from war_engine.settings import Settings


def short_players(round: Round, settings: Settings) -> int:
    """How many of the tied players are short, at the first tie that any is."""
    rules, before = settings.rules, round.before
    left = [*map(len, before.hands)] if rules.is_one_pass else before.held
    showing: dict[int, int] = {}
    forcing: tuple[int, ...] = ()
    for event in round.events:
        if isinstance(event, Play):
            for laid in event.cards:
                left[laid.player - 1] -= 1
                showing[laid.player] = laid.card.rank
        elif isinstance(event, ForcedTie):
            forcing = event.players
        elif isinstance(event, Tie):
            rank, forcing = showing[(forcing or event.players)[0]], ()
            needed = 1 + face_down_after(rank, settings.deck.ace, rules)
            if short := sum(left[player - 1] < needed for player in event.players):
                return short
    return 0
