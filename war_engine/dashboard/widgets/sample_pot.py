"""Small pots, and how each strategy puts them away. The kernel plays them, so this is true."""

from dataclasses import replace
from functools import lru_cache
from itertools import count

from war_engine.game.cards import Hand, parse_hands
from war_engine.game.events import Round
from war_engine.game.rules import Rules
from war_engine.single_game.replays import replay
from war_engine.strategies.strategy import Strategy

WINNERS_SUIT = "S"
_HANDS = ("7S 3S KS", "7H AH 9H")
_PLAIN_HANDS = ("QS", "5H")
_RULES = Rules(face_down=1)
_DECK = 52
MOST_HELD = _DECK - 7  # which leaves the war pot, and one card for the loser

# The sevens tie, two cards go face down, and the king beats the nine.
AS_LAID: Hand = tuple(
    card
    for play in zip(*parse_hands([("sample", hand) for hand in _HANDS]), strict=True)
    for card in play
)
PLAIN_POT: Hand = parse_hands([("sample", " ".join(_PLAIN_HANDS))])[0]


@lru_cache(maxsize=256)
def put_away(strategy: Strategy) -> Hand:
    """The pot as player 1 puts it under, first card first."""
    # A shuffler mixes its hand before the round, so it needs a few games to lay this very pot.
    games = (replay(_RULES, [strategy, "as_laid"], game=game, hands=_HANDS) for game in count())
    rounds = (next(iter(game)) for game in games)
    return next(
        round.took.cards
        for round in rounds
        if round.took and tuple(laid.card for laid in round.pot) == AS_LAID
    )


@lru_cache(maxsize=256)
def sample_round(recipe: Strategy, is_war: bool, held: int) -> Round:
    """Player 1 wins the war pot or a plain one, holding so many more cards of a whole deck."""
    mine, theirs = _HANDS if is_war else _PLAIN_HANDS
    rest = _DECK - held - 2 * len(mine.split())
    hands = mine + " 2" * held, theirs + " 2" * rest
    rules = replace(_RULES, round_limit=1)
    return next(iter(replay(rules, [recipe, "as_laid"], hands=hands)))
