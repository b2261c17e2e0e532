"""A row a card, in columns such as player, card, suit and value."""

from difflib import get_close_matches

from war_engine.deal_files.rows import SheetRow
from war_engine.deal_files.sheet import TABLE_HEADINGS, Sheet, counts_up
from war_engine.deal_files.words import all_suited, english, is_card, is_suit, pieces, read_words
from war_engine.deal_files.written import Written, joined, player_key, player_number
from war_engine.game.options import quoted

_VALUES = {"J": (10, 11), "Q": (10, 12), "K": (10, 13), "A": (1, 11, 14)}
_KNOWN_HEADINGS = {"name", "id", "index", "#"}.union(*TABLE_HEADINGS.values())


def named_columns(sheet: Sheet) -> dict[str, int]:
    """Where the player, card, suit and position stand, if the headings name them."""
    if not sheet.titles:
        return {}
    named = {name.lower(): column for column, name in sheet.titles[-1].cells.items()}
    found = {
        role: next(named[name] for name in names if name in named)
        for role, names in TABLE_HEADINGS.items()
        if named.keys() & set(names)
    }
    if "card" not in found:
        return {}
    if "player" not in found and "name" in named:
        cells = [row.cells.get(named["name"], "") for row in sheet.body]
        is_cards = all(word.rank for cell in cells for word in read_words(cell))
        found["card" if is_cards else "player"] = named["name"]
    all_known = len(named) > 1 and named.keys() <= _KNOWN_HEADINGS
    return found if "player" in found or "suit" in found or all_known else {}


def is_table(sheet: Sheet) -> bool:
    """Whether its columns have meanings, which headings or the cards' values show."""
    return bool(sheet.header or named_columns(sheet) or with_values(sheet))


def headed(sheet: Sheet) -> list[Written]:
    if not (columns := named_columns(sheet)):
        return []
    hands: dict[str, tuple[str, list[SheetRow]]] = {}
    for row in sheet.body:
        if row.cells == sheet.titles[-1].cells:
            continue
        if "player" in columns and not {columns["player"], columns["card"]} <= row.cells.keys():
            raise ValueError(f"line {row.line} needs both a player and a card")
        name = row.cells[columns["player"]] if "player" in columns else ""
        hands.setdefault(player_key(name), (name, []))[1].append(row)
    if len(hands) != sheet.options.players:
        _refuse_misspelt_name(hands)
    runs_on = max(sheet.titles[-1].cells) == columns["card"]  # past its heading
    return [
        joined(name, [(row.line, _cards(row, columns, runs_on)) for row in _ordered(rows, columns)])
        for name, rows in hands.values()
    ]


def _ordered(rows: list[SheetRow], columns: dict[str, int]) -> list[SheetRow]:
    places = [row.cells.get(columns.get("position", -1), "") for row in rows]
    if not all(place.isdecimal() and len(place) < 9 for place in places):
        return rows
    return sorted(rows, key=lambda row: int(row.cells[columns["position"]]))


def _cards(row: SheetRow, columns: dict[str, int], runs_on: bool) -> str:
    first = columns["card"]
    if first not in row.cells:
        raise ValueError(f"line {row.line} has no card")
    text = " ".join(
        cell for at, cell in row.cells.items() if at == first or (runs_on and at > first)
    )
    suit, words = row.cells.get(columns.get("suit", -1), ""), read_words(text)
    if is_suit(suit) and len(words) == 1 and not words[0].suit:
        return f"{text}_{suit}"
    return text


def _refuse_misspelt_name(hands: dict[str, tuple[str, list[SheetRow]]]) -> None:
    if not 2 < len(hands) < 50:
        return
    for key, (name, rows) in hands.items():
        usual = [other for other, (_, held) in hands.items() if len(held) >= 2 * len(rows)]
        if player_number(name) is None and (close := get_close_matches(key, usual, cutoff=0.75)):
            raise ValueError(
                f"line {rows[0].line}: {quoted(name)} could be {quoted(hands[close[0]][0])} or "
                f"another player: correct the name, or give the players (--players {len(hands)})"
            )


def with_values(sheet: Sheet) -> list[Written]:
    """One deck without headings, each card beside its value or its number: 'King, Club, 13'."""
    if named_columns(sheet) or sheet.header or len(sheet.body) < 2:
        return []
    rows = [pieces(row.text) for row in sheet.body]
    for number, card in ((-1, slice(-1)), (0, slice(1, None))):
        if not all(
            len(row) > 1 and row[number].isdecimal() and len(row[number]) < 4 for row in rows
        ):
            continue
        words = [read_words(" ".join(row[card])) for row in rows]
        if not all(len(held) == 1 and is_card(held[0].text) for held in words):
            continue
        cards, numbers = [held[0] for held in words], [row[number] for row in rows]
        ranks = [english(card.rank) for card in cards]
        suited = all_suited(" ".join(card.text for card in cards))
        are_values = all(
            value == rank or int(value) in _VALUES.get(rank, ()) or rank == "joker"
            for rank, value in zip(ranks, numbers, strict=True)
        )
        follow_ranks = len(set(zip(ranks, numbers, strict=True))) == len(set(ranks))
        is_long = len(rows) > 2  # Two rows could follow either pattern by chance.
        if (are_values and ranks != numbers and (is_long or suited)) or (
            suited and is_long and (follow_ranks or counts_up(numbers))
        ):
            lines = zip(sheet.body, cards, strict=True)
            return [joined("", [(row.line, card.text) for row, card in lines])]
    return []
