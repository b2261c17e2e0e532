"""Cards with no labels or headings: in lines, blocks or columns, or as one deck."""

from war_engine.deal_files.layouts.card_table import is_table
from war_engine.deal_files.layouts.columns import column_hand
from war_engine.deal_files.rows import SheetRow
from war_engine.deal_files.sheet import Sheet, counts_up, label_and_cards, may_be_misspelt
from war_engine.deal_files.words import all_suited
from war_engine.deal_files.written import Written, joined, names_a_deck
from war_engine.game.options import quoted
from war_engine.game.rules import MAX_PLAYERS

LABEL_THEM = "label the lines ('Player 1: A K 10') or head the columns ('Player 1,Player 2')"


def is_titled_a_deck(sheet: Sheet) -> bool:
    """Then its rows are not hands, unless the players are given."""
    title = sheet.titles[-1].text if sheet.titles and not sheet.options.players else ""
    return names_a_deck(title) and (title.endswith(":") or len(sheet.body) > 2)


def check_titles(sheet: Sheet) -> None:
    """Without labels, nothing else would show that a hand was skipped or a name was played."""
    for title in sheet.titles:
        if may_be_misspelt(title):
            raise ValueError(
                f"line {title.line}: {quoted(title.text)} is neither cards nor a title"
            )
    rows = sheet.body
    for letters in (rows[0].words, [row.words[0] for row in rows if row.words]):
        if len(letters) > 1 and letters == list("ABCDEFGH"[: len(letters)]):
            raise _ambiguous(rows[0], "could hold cards, or name the players A and B")
    if sheet.titles and not is_titled_a_deck(sheet) and not _is_long_grid(sheet):
        title, widths = sheet.titles[-1], {len(row.words) for row in rows}
        if widths == {len(title.words)} != {1} and (len(rows) > 2 or title.text.istitle()):
            raise _ambiguous(title, "could be a title, or the names of columns")


def check_values(sheet: Sheet) -> None:
    """Refuse a damaged table of cards and their values, whose values would be played as cards."""
    rows = sheet.body
    labels = sum(bool(label_and_cards(row)[0]) for row in sheet.titles + rows)
    if labels > 1 or is_table(sheet):
        return
    valued = [
        len(row.words) == 2 and all_suited(row.words[0]) and row.words[1].isdecimal()
        for row in rows
    ]
    if len(rows) > 1 and 2 * sum(valued) > len(rows):
        row = rows[0] if all(valued) else rows[valued.index(False)]
        raise ValueError(
            f"line {row.line}, {quoted(row.text)}: most lines look like a card and its value, but "
            f"not all agree; correct or remove the values, or {LABEL_THEM}"
        )


def _ambiguous(row: SheetRow, readings: str) -> ValueError:
    return ValueError(
        f"the file is ambiguous: line {row.line}, {quoted(row.text)}, {readings}; {LABEL_THEM}"
    )


def hand_of(rows: list[SheetRow]) -> Written:
    return joined("", [(row.line, row.text) for row in rows])


def begins_with_count(words: list[str]) -> bool:
    return words[:1] == [str(len(words) - 1)]


def counts_stand_out(rows: list[SheetRow]) -> bool:
    """Whether the first line is a bare number although the cards have suits."""
    cards = [word for row in rows if row.number is None for word in row.words]
    return (
        rows[0].number is not None and len(cards) >= len(rows) / 2 and all_suited(" ".join(cards))
    )


def _is_a_card_a_line(rows: list[SheetRow]) -> bool:
    return len(rows) > 2 and all(len(row.words) == 1 for row in rows)


def lines(sheet: Sheet) -> list[Written]:
    rows, players = sheet.body, sheet.options.players
    if _is_a_card_a_line(rows):
        return []
    hands = [hand_of([row]) for row in rows]
    if players == len(rows):
        return hands
    if rows[0].number is not None and len(rows) > 2:
        return []  # More likely a count than a hand of one card.
    if all(begins_with_count(row.words) for row in rows) and all_suited(
        " ".join(word for row in rows for word in row.words[1:])
    ):
        return []
    size = len(sheet.blocks[0])
    if size > 1 and all(len(block) == size for block in sheet.blocks):
        return [hand._replace(game=at // size) for at, hand in enumerate(hands)]
    return hands


def blocks(sheet: Sheet) -> list[Written]:
    rows = sheet.body
    if counts_stand_out(rows):
        return []
    runs_over = 1 < len(sheet.blocks) < len(rows) and not _is_long_grid(sheet)
    if _is_a_card_a_line(rows) or (runs_over and rows[0].number is None):
        return [hand_of(block) for block in sheet.blocks]
    return []


def _grid(sheet: Sheet) -> list[int]:
    """The columns, if each cell holds one card and they are few enough to be players."""
    columns = sorted({column for row in sheet.body for column in row.cells})
    in_cells = all(len(row.cells) == len(row.words) for row in sheet.body)
    return columns if in_cells and 2 <= len(columns) <= MAX_PLAYERS else []


def _is_long_grid(sheet: Sheet) -> bool:
    """Whether it stands in columns, with too many rows for each to be a hand."""
    return bool(_grid(sheet)) and len(sheet.body) > MAX_PLAYERS


def columns(sheet: Sheet) -> list[Written]:
    rows, grid = sheet.body, _grid(sheet)
    if not grid or len(rows) < (2 if len(grid) == 2 else 3):
        return []
    if rows[0].number is not None and len(rows[1].cells) > 1:
        return []
    if len(rows) > MAX_PLAYERS and counts_up([row.cells.get(grid[0], "") for row in rows]):
        raise _ambiguous(rows[0], "begins a column that could be a hand or row numbers")
    try:
        return [column_hand("", column, rows) for column in grid]
    except ValueError:
        if len(rows) > MAX_PLAYERS and sheet.options.game is None:
            raise
        return []


def deck(sheet: Sheet) -> list[Written]:
    """All the cards in one run, over any number of lines, or else a whole deck on each line."""
    rows = sheet.body
    for decks in ([[row] for row in rows], sheet.blocks):
        held = {tuple(sorted(word for row in run for word in row.words)) for run in decks}
        if len(decks) > 1 and len(held) == 1 and len(next(iter(held))) > 1:
            return [hand_of(run)._replace(game=at) for at, run in enumerate(decks)]
    if sheet.options.game is not None and len(rows) > 1 and all(len(row.words) > 1 for row in rows):
        raise _ambiguous(
            rows[0], "could be a game's deck, or part of one deck, so title each 'Game 1'"
        )
    cards = [word for row in rows[1:] for word in row.words]
    if rows[0].number == len(cards):
        if (
            len(rows[1].words) == 1
            and not counts_stand_out(rows)
            and not _is_above_every_rank(len(cards), cards)
        ):
            raise ValueError(
                f"the file is ambiguous: line {rows[0].line} could be a count of cards or a card; "
                "remove the count, or write the deck on one line"
            )
        return [hand_of(rows[1:])]
    if counts_stand_out(rows):
        raise ValueError(
            f"line {rows[0].line} announces {rows[0].number} cards, but {len(cards)} follow"
        )
    return [hand_of(rows)]


def _is_above_every_rank(count: int, cards: list[str]) -> bool:
    """Whether the number is too high to be one of these cards."""
    return count > 1 + max([13, *(int(card) for card in cards if card.isdecimal())])
