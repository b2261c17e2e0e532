"""The layouts of a text file. Each is tried on its own, and exactly one reading must remain.

A layout returns the hands, or nothing if the file is not of its kind. It raises a ValueError only
if the file is plainly of its kind and is damaged.
"""

from collections.abc import Callable

from war_engine.deal_files.games import players_in_each
from war_engine.deal_files.layouts import bare, card_table, columns, counted, labelled
from war_engine.deal_files.options import FileOptions
from war_engine.deal_files.rows import read_rows
from war_engine.deal_files.sheet import Sheet, sheets
from war_engine.deal_files.words import words_in
from war_engine.deal_files.written import Written
from war_engine.game.options import quoted
from war_engine.game.rules import MAX_PLAYERS

Layouts = dict[str, Callable[[Sheet], list[Written]]]
Readings = dict[str, list[Written]]

_MARKED: Layouts = {
    "a row a card": card_table.headed,
    "a card and its value a row": card_table.with_values,
    "a headed column a player": columns.headed,
    "labelled hands": labelled.labelled,
}
_BARE: Layouts = {
    "a hand a line": bare.lines,
    "a column a player": bare.columns,
    "hands between blank lines": bare.blocks,
    "each hand under its count": counted.blocks,
    "a count and a hand a line": counted.lines,
    "a line of counts, then a hand a line": counted.after_sizes,
}
_DECK: Layouts = {"one deck": bare.deck}


def hands_in_text(text: str, options: FileOptions) -> list[Written]:
    games = [_hands(sheet) for sheet in sheets(read_rows(text), options)]
    if len(games) == 1:
        return games[0]
    return [hand._replace(game=game) for game, hands in enumerate(games) for hand in hands]


def _hands(sheet: Sheet) -> list[Written]:
    layouts, first = _MARKED, sheet.body[0]
    if not (sheet.has_labels or card_table.is_table(sheet)):
        bare.check_titles(sheet)
        layouts = _DECK if sheet.options.deal_out or bare.is_titled_a_deck(sheet) else _BARE
    bare.check_values(sheet)
    readings: Readings = {}
    for name, layout in layouts.items():
        if (hands := layout(sheet)) and _cards(hands) not in map(_cards, readings.values()):
            readings[name] = hands
    if not readings:
        if first.number == sum(len(row.words) for row in sheet.body[1:]):
            return [bare.hand_of(sheet.body[1:])]  # one deck, after its size
        raise ValueError(
            f"line {first.line}, {quoted(first.text)}, looks like a count, but the lines below do "
            f"not match it: correct or remove it, or {bare.LABEL_THEM}"
        )
    readings = _playable(readings, sheet.options)
    if len(readings) > 1:
        both = " or as ".join(f"{name} ({_shape(hands)})" for name, hands in readings.items())
        raise ValueError(
            f"the file is ambiguous: line {first.line} onwards reads as {both}; give the players "
            f"(--players), {bare.LABEL_THEM}"
        )
    return next(iter(readings.values()))


def _cards(hands: list[Written]) -> list[list[str]]:
    return [words_in(hand.text) for hand in hands]


def _playable(readings: Readings, options: FileOptions) -> Readings:
    """The readings that can be played as asked, or else the first, whose fault is reported."""

    def suits(hands: list[Written]) -> bool:
        each = players_in_each(hands)
        if options.players is None:
            return 2 <= each <= MAX_PLAYERS
        is_shared_out = options.game is not None and len(hands) % options.players == 0
        return options.players in (each, len(hands)) or is_shared_out

    suited = {name: hands for name, hands in readings.items() if suits(hands)}
    if options.game is not None and options.players:
        several = {name: hands for name, hands in suited.items() if len(hands) > options.players}
        suited = several or suited
    return suited or dict([next(iter(readings.items()))])


def _shape(hands: list[Written]) -> str:
    each, first = players_in_each(hands), quoted(" ".join(hands[0].text.split()), 20)
    games = f"{len(hands) // each} games of " if each < len(hands) else ""
    return f"{games}{each} hands, the first {first}"
