"""Tells the games of a file apart, and deals out a deck."""

from itertools import groupby, pairwise

from war_engine.deal_files.options import FileOptions
from war_engine.deal_files.words import all_suited, words_in
from war_engine.deal_files.written import Written, names_a_deck, player_key
from war_engine.game.deals import REST
from war_engine.game.rules import MAX_PLAYERS

Games = list[list[Written]]


def players_in_each(hands: list[Written]) -> int:
    return len((_marked_games(hands) or _games_of_one_deck(hands) or [hands])[0])


def games_in(hands: list[Written], options: FileOptions) -> Games:
    if games := _marked_games(hands):
        return games
    if players := options.players:
        is_unlabelled = not any(hand.label for hand in hands)
        return _cut(hands, players) if is_unlabelled and len(hands) % players == 0 else [hands]
    if games := _games_of_one_deck(hands):
        each = len(games[0])
        group = "pair of" if each == 2 else f"group of {each}"
        one_game = f", or {len(hands)} players (--players {len(hands)})" * (
            len(hands) <= MAX_PLAYERS
        )
        raise ValueError(
            f"each {group} lines holds the same cards: that is {len(games)} games (choose one with "
            f"--players {each} --game 0 to {len(games) - 1}){one_game}"
        )
    return [hands]


def choose(games: Games, game: int | None) -> list[Written]:
    if len(games) == 1:
        return games[0]
    if game is None or game >= len(games):
        raise ValueError(
            f"the file holds {len(games):,} games: choose one, from 0 to {len(games) - 1} (--game)"
        )
    return games[game]


def _cut(hands: list[Written], each: int) -> Games:
    return [hands[start : start + each] for start in range(0, len(hands), each)]


def _marked_games(hands: list[Written]) -> Games:
    """The games, if the file marks them off or names the same players again and again."""
    if len(games := [list(game) for _, game in groupby(hands, lambda hand: hand.game)]) > 1:
        return games
    names = [player_key(hand.label) for hand in hands]
    each = len(set(names))
    if 1 < each < len(hands) and all(names):
        games = _cut(hands, each)
        if all(len({player_key(hand.label) for hand in game}) == each for game in games):
            return games
    return []


def _games_of_one_deck(hands: list[Written]) -> Games:
    """The games, if unlabelled hands fall into groups that each hold the same cards."""

    def cards(game: list[Written]) -> tuple[str, ...]:
        return tuple(sorted(word.lower() for hand in game for word in words_in(hand.text)))

    if len(hands) < 4 or any(hand.label for hand in hands):
        return []
    if len({cards([hand]) for hand in hands}) == 1 and not all_suited(hands[0].text):
        return []  # a balanced deal
    for each in range(2, min(MAX_PLAYERS, len(hands) // 2) + 1):
        if len(hands) % each == 0 and len(set(map(cards, games := _cut(hands, each)))) == 1:
            return games
    return []


def dealt(hands: list[Written], options: FileOptions) -> list[Written]:
    """A deck shared out as asked. Where it does not divide, the first players get a card more."""
    decks = [hand for hand in hands if names_a_deck(hand.label)]
    if len(decks) > 1 and len({tuple(sorted(deck.text.split())) for deck in decks}) == 1:
        raise ValueError(
            f"{decks[0].where} and {decks[1].where} are two decks of the same cards, not two "
            "players: keep one and deal it (--deal-out), or label them 'Player 1' and 'Player 2'"
        )
    if len(hands) != 1:
        if options.deal_out and hands:
            raise ValueError(f"the file holds {len(hands)} hands, not a deck to deal (--deal-out)")
        return hands
    cards, players = hands[0].text.split(), options.players or 2
    if len(cards) < players or REST in hands[0].text.lower():
        return hands
    if options.deal_out is None:
        raise ValueError(
            f"the file holds only one hand, of {len(cards):,} cards. If it is one deck, deal it "
            "alternately or in halves (--deal-out alternate or halves); or else give each player "
            "a line, such as 'Player 1: A K 10' and 'Player 2: rest'"
        )
    shares = [cards[seat::players] for seat in range(players)]
    if options.deal_out == "halves":
        ends = [sum(map(len, shares[:seat])) for seat in range(players + 1)]
        shares = [cards[start:end] for start, end in pairwise(ends)]
    return [Written("", " ".join(share), f"dealt from {hands[0].where}") for share in shares]
