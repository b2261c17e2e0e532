"""A deal from a file: find the hands, choose the game, read the spellings, deal and check."""

from dataclasses import dataclass

from war_engine.deal_files.decoding import decode
from war_engine.deal_files.games import choose, dealt, games_in
from war_engine.deal_files.json_hands import hands_in_json, is_export, load_assigned_json, load_json
from war_engine.deal_files.layouts import hands_in_text
from war_engine.deal_files.options import GAME, FileOptions
from war_engine.deal_files.spellings import in_plain_cards
from war_engine.deal_files.written import Written, in_seat_order
from war_engine.game.cards import parse_hands, tidy_text
from war_engine.game.deals import Deal, read_hands
from war_engine.game.rules import MAX_CARDS, MAX_PLAYERS

MOST_BYTES = 1_000_000

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class FileDeal:
    """The hands of game `game`, out of the `games` that the file holds."""

    hands: list[str]
    game: int
    games: int


def read_deal(
    data: bytes,
    *,
    deal_out: str | None = None,
    one_is_ace: bool = False,
    bottom_first: bool = False,
    players: int | None = None,
    game: int | None = None,
) -> list[str]:
    """One hand a player, ready for `hands=`, or a ValueError with the cause and its position.

    `deal_out` ("alternate" or "halves") deals a file of one deck to `players`, or else to two.
    `game` picks one of several games, from 0, each of `players` hands. `bottom_first` turns each
    hand over, after any dealing.
    """
    options = FileOptions(deal_out, one_is_ace, bottom_first, players, GAME.check(game))
    return read_with(data, options).hands


def read_with(data: bytes, options: FileOptions, *, game_may_be_shuffle: bool = False) -> FileDeal:
    """With `game_may_be_shuffle`, a file of one game is read whatever the game's number."""
    text = _text(data)
    if (document := load_json(text)) is None:
        document = load_assigned_json(text)
    written = (
        hands_in_text(tidy_text(text), options) if document is None else hands_in_json(document)
    )
    if is_export(document):  # Its cards are ours, so nothing about them is in doubt.
        games, hands = [written], written
    else:
        games = games_in(written, options)
        hands = in_plain_cards(choose(games, options.game), options.one_is_ace)
    if options.game and len(games) == 1 and not game_may_be_shuffle:
        raise ValueError(f"the file holds one game, so it has no game {options.game} (--game)")
    if options.deal_out and len(hands) == 1:
        parse_hands([(hands[0].where, hands[0].text)])  # A fault is cited by its place in the deck.
    hands = dealt(hands, options)
    _check_players(hands, options.players)
    hands = in_seat_order(hands)
    read = read_hands([hand.text for hand in hands], [hand.where for hand in hands]) or ()
    if options.bottom_first:
        read = tuple(hand and hand[::-1] for hand in read)
    game = options.game or 0 if len(games) > 1 else 0
    return FileDeal(Deal(hands=read).hand_texts() or [], game, len(games))


def _check_players(hands: list[Written], players: int | None) -> None:
    found = "only one hand" if len(hands) == 1 else f"{len(hands):,} hands"
    if not 2 <= len(hands) <= MAX_PLAYERS:
        advice = (
            "for several games give the players and the game (--players, --game), and for one "
            "deck the way to deal it (--deal-out)"
            if len(hands) > MAX_PLAYERS
            else "give each player a line of their own, such as 'Player 1: A K 10' and "
            "'Player 2: rest'"
        )
        raise ValueError(f"the file holds {found}, but a deal needs 2 to {MAX_PLAYERS}: {advice}")
    if players not in (None, len(hands)):
        raise ValueError(f"the file holds {found}, but there are {players} players")


def is_exported_game(data: bytes) -> bool:
    try:
        return is_export(load_json(_text(data)))
    except ValueError:
        return False


def _text(data: bytes) -> str:
    if len(data) > MOST_BYTES:
        raise ValueError(f"the file is over 1 MB, and a deal holds at most {MAX_CARDS} cards")
    if data.startswith(_WORKBOOKS):
        raise ValueError("the file is a workbook or an archive: save the deal as CSV or plain text")
    return decode(data)
