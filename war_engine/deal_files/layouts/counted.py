"""Hands with counts, as programming puzzles give them."""

from war_engine.deal_files.layouts.bare import begins_with_count, counts_stand_out, hand_of
from war_engine.deal_files.sheet import Sheet
from war_engine.deal_files.written import Written, joined


def blocks(sheet: Sheet) -> list[Written]:
    """CodinGame's form, in which each hand follows a line with its number of cards."""
    rows = sheet.body
    certain = counts_stand_out(rows) and sum(row.number is not None for row in rows) > 1
    hands, waiting = [], rows[::-1]
    while waiting:
        head, block, found = waiting.pop(), [], 0
        if (count := head.number) is None:
            return []
        while waiting and (waiting[-1].number is None if certain else found < count):
            block.append(waiting.pop())
            found += len(block[-1].words)
        if found != count or not block:
            if certain:
                raise ValueError(f"line {head.line} announces {count} cards, but {found} follow")
            return []
        hands.append(hand_of(block))
    return hands if len(hands) > 1 else []


def lines(sheet: Sheet) -> list[Written]:
    """Codeforces' form, in which each line begins with its count, perhaps after a total."""
    total = sheet.body[0].number
    rows = sheet.body[total is not None :]
    sizes = [len(row.words) - 1 for row in rows]
    if len(rows) < 2 or 0 in sizes or not all(begins_with_count(row.words) for row in rows):
        return []
    hands = [joined("", [(row.line, " ".join(row.words[1:]))]) for row in rows]
    return hands if total is None else _announced(total, sizes, hands)


def after_sizes(sheet: Sheet) -> list[Written]:
    """A hand a line, after a line with each hand's size or with one count."""
    first, *rows = sheet.body
    if len(rows) < 2 or any(row.number is not None for row in rows):
        return []
    sizes, hands = [len(row.words) for row in rows], [hand_of([row]) for row in rows]
    if first.number is None:
        each_size, hands_and_size = [*map(str, sizes)], [str(len(rows)), *map(str, set(sizes))]
        return hands if first.words in (each_size, hands_and_size) else []
    return [] if set(sizes) == {1} else _announced(first.number, sizes, hands)


def _announced(count: int, sizes: list[int], hands: list[Written]) -> list[Written]:
    """The hands, if the count is their size, their total, their number or their number of pairs."""
    if set(sizes) == {count} or count in (sum(sizes), len(hands)):
        return hands
    if 2 * count == len(hands):
        return [hand._replace(game=at // 2) for at, hand in enumerate(hands)]
    return []
