"""What a file cannot say about itself, and so has to be asked."""

from dataclasses import dataclass

from war_engine.game.options import Option
from war_engine.game.rules import MAX_PLAYERS

LAST_GAME = 9999

DEAL_OUT = Option(
    "deal_out",
    "Deal out a deck",
    "Deal a file of one deck: a card to each player in turn, or an equal run of cards to each.",
    None,
    labels={"alternate": "Alternately", "halves": "In halves"},
)
ONE_IS_ACE = Option("one_is_ace", "1 is an ace", "Read a 1 in the file as an ace.", False)
BOTTOM_FIRST = Option(
    "bottom_first",
    "The last card is on top",
    "Each hand of the file, after any dealing, lists its bottom card first.",
    False,
)
PLAYERS = Option(
    "players",
    "Players a game",
    "How many players a deck is dealt to, or how many hands make one game.",
    None,
    (2, MAX_PLAYERS),
)
GAME = Option(
    "game",
    "Which game",
    "The game to take from a file of several. The first is 0.",
    None,
    (0, LAST_GAME),
)


@dataclass(frozen=True)
class FileOptions:
    deal_out: str | None = None
    one_is_ace: bool = False
    bottom_first: bool = False
    players: int | None = None
    game: int | None = None

    def __post_init__(self) -> None:
        for option in (DEAL_OUT, ONE_IS_ACE, BOTTOM_FIRST, PLAYERS):
            option.check(getattr(self, option.name))
