"""Each label begins a hand, which runs to the next label."""

from war_engine.deal_files.layouts.bare import begins_with_count
from war_engine.deal_files.layouts.card_table import is_table
from war_engine.deal_files.sheet import Sheet, is_bare_name, label_and_cards
from war_engine.deal_files.words import all_suited, words_in
from war_engine.deal_files.written import PLAYER, Written, joined
from war_engine.game.options import quoted

_SUMS = {"total", "totals", "sum", "count", "average", "mean"}


def labelled(sheet: Sheet) -> list[Written]:
    if not sheet.has_labels or is_table(sheet):
        return []
    titles, body = sheet.titles, sheet.body
    rows = titles + body
    labels = {row.line: label_and_cards(row) for row in rows}
    labels |= {row.line: (row.text, "") for row in rows if is_bare_name(row)}
    players = [at for at, row in enumerate(rows) if PLAYER.match(labels[row.line][0])]
    if len(players) > 1 and all(labels[row.line][0] for row in rows[len(titles) : players[0]]):
        start = players[0]  # Before the first player, even 'Game: 7' is a title.
        if any(len(words_in(labels[row.line][1])) > 1 for row in rows[len(titles) : start]):
            start = len(titles)
    else:
        start = len(titles) - (bool(titles) and not labels[body[0].line][0])
        while start > 0 and _is_short_hand(*labels[rows[start - 1].line]):
            start -= 1
    blocks: list[tuple[str, list[tuple[int, str]]]] = []
    for row in rows[start:]:
        label, cards = labels[row.line]
        if label.lower() in _SUMS:
            raise ValueError(f"line {row.line}, {quoted(row.text)}, is not a hand: remove it")
        if label:
            blocks.append((label, []))
        elif not blocks:
            raise ValueError(
                f"line {row.line}, {quoted(row.text)}, belongs to no player: label every hand"
            )
        blocks[-1][1].append((row.line, cards))
    return _without_counts([joined(label, lines) for label, lines in blocks])


def _without_counts(hands: list[Written]) -> list[Written]:
    """In 'Alice: 3 AS KH 2D', the 3 is no card."""
    words = [words_in(hand.text) for hand in hands]
    if not all(len(held) > 1 and begins_with_count(held) for held in words):
        return hands
    rests = [" ".join(held[1:]) for held in words]
    if all(map(all_suited, rests)):
        return [hand._replace(text=rest) for hand, rest in zip(hands, rests, strict=True)]
    if min(map(len, words)) > 3:
        raise ValueError(
            f"the file is ambiguous: {hands[0].where} begins with {words[0][0]}, which could be a "
            f"count of cards or a card; remove the counts, or write that card as 0{words[0][0]}"
        )
    return hands


def _is_short_hand(label: str, cards: str) -> bool:
    """Whether a labelled line is a hand with every card misspelt, and no title."""
    return bool(label and cards) and all(len(word) <= 3 for word in words_in(cards))
