"""What the check of a log and the search for test cases found."""

from collections.abc import Mapping

import pandas as pd

from war_engine.answers.answer import Answer, Note, Table
from war_engine.classroom import handout
from war_engine.classroom.cases import MOST_ROUNDS, CaseSet
from war_engine.classroom.log_check import TableVerdict
from war_engine.classroom.piles.check import Ruling
from war_engine.classroom.piles.lines import Piles, piles_text
from war_engine.classroom.table_check import Difference
from war_engine.game.counts import in_words
from war_engine.game.options import quoted
from war_engine.game.rules import RULE_OPTIONS, Ties
from war_engine.game.words import counted, listed
from war_engine.strategies.built_in import BUILT_IN

MOST_EXPLANATIONS = 8
_LONGEST_CELL = 2500  # room for the largest deck
_KINDS = "war", "double war", "short war"


def verdict(found: Ruling | TableVerdict) -> Answer:
    """Whether a log is right, with a table of its first mistake."""
    if isinstance(found, Ruling):
        headline, table = _ruling_sentence(found), found.mistake and _mistake_table(found)
    else:
        headline, table = _table_sentence(found), found.mistake and _difference_table(found.mistake)
    return Answer((table,), headline, played=(found.settings,))


def explanations(found: Ruling | TableVerdict) -> Answer:
    """For a log with a mistake: a sentence, and a row for each of the first `found.fits`."""
    if not (fits := found.fits):
        return Answer(("No rules and strategy that we tried explain your whole log.",))
    size = len(fits[0])
    if len(fits) == 1:
        verb = "explains" if size == 1 else "together explain"
        sentence = f"{in_words(size, 'change').capitalize()} {verb} your whole log:"
    else:
        sentence = (
            f"{len(fits)} {'changes' if size == 1 else 'sets of changes'} each explain your whole "
            "log. A longer log may tell them apart."
        ) + f" The first {MOST_EXPLANATIONS}:" * (len(fits) > MOST_EXPLANATIONS)
    rows = [
        [" ".join(each.flags for each in changes), " ".join(each.sentence for each in changes)]
        for changes in fits[:MOST_EXPLANATIONS]
    ]
    return Answer((sentence, Table(pd.DataFrame(rows, columns=["Flags", "Change"]))))


def remarks(found: Ruling | TableVerdict) -> Answer:
    """How the log was read, and what it left unchecked."""
    if isinstance(found, Ruling):
        return Answer((Note(_ruling_notes(found)),))
    return Answer((*_cautions(found), Note(found.comparison.reading)))


def cases(found: CaseSet) -> tuple[Answer, Answer]:
    """What they catch, and then the cases themselves."""
    caught = {change for case in found.cases for change in case.catches}
    headline = (
        f"These {counted(len(found.cases), 'deal')} catch {len(caught)} mistakes in the rules or "
        "the strategy, from the result alone."
    )
    rows = []
    for name, (_, game, catches) in zip(handout.names(found), found.cases, strict=True):
        outcome = f"player {game.winner} wins" if game.winner else str(game.outcome)
        result = f"{outcome}, {counted(game.rounds, 'round')}"
        rows.append([name.capitalize(), result, len(catches), " | ".join(game.hand_texts)])
    table = pd.DataFrame(rows, columns=["Case", "Right result", "Mistakes caught", "Hands"])
    summary = Answer(headline=headline, played=(found.settings,))
    return summary, Answer((Table(table), *map(Note, _gaps(found))))


def _that_apply(notes: Mapping[str, object]) -> list[str]:
    return [note for note, applies in notes.items() if applies]


def _ruling_sentence(ruling: Ruling) -> str:
    if mistake := ruling.mistake:
        place = f"line {mistake.line.number:,}, in round {mistake.round_number:,}"
        game = f" of game {ruling.seen['game']:,}" * (ruling.seen["game"] > 1)
        return f"The first mistake is on {place}{game}. {ruling.cause}"
    seen = ruling.seen
    counts = [counted(seen[name], name) for name in ("round", *_KINDS) if seen[name]]
    games = f" in {counted(seen['game'], 'game')}" * (seen["game"] > 1)
    said = f"Every line follows: {listed(counts)}{games}."
    has_wars = ruling.settings.rules.ties == Ties.WAR
    if unseen := [f"no {name}" for name in _KINDS if has_wars and not seen[name]]:
        said += f" It shows {listed(unseen)}, so a mistake there would be missed."
    return said


def _ruling_notes(ruling: Ruling) -> str:
    is_top_last, point_for = ruling.conventions
    notes = {
        f"The top card of a pile is read as the {'last' if is_top_last else 'first'}.": True,
        "Under Random, any order of a pot is right.": (
            ruling.mistake and any(each.uses_chance for each in ruling.settings.strategies)
        ),
        f"A score is read as a point for each {point_for}.": point_for,
        f"Line {ruling.cut_off:,} looks cut off, and is left out.": ruling.cut_off,
        "The log's deal is not the hands that you gave, and is checked as it stands.": (
            ruling.is_other_deal
        ),
        "The log stops before the end of the game.": ruling.agrees and not ruling.is_over,
        "The winner is right.": ruling.agrees and ruling.seen["winner"],
    }
    return " ".join(_that_apply(notes))


def mistake_rows(ruling: Ruling) -> dict[str, tuple[Piles, ...]]:
    """The cards that show a mistake, top card first, by what they are."""
    if not (mistake := ruling.mistake):
        return {}
    if not (round := mistake.round):
        shown = {} if mistake.named is not None else {"Your line": mistake.line.piles}
        return {"Before": mistake.before} | shown
    laid = (
        Piles(tuple(each.card for each in round.pot if each.player == player))
        for player in range(1, len(mistake.before) + 1)
    )
    return {
        "Before": mistake.before,
        "Laid": tuple(laid),
        "Should follow": mistake.after,
        "Your line": mistake.line.piles,
    }


def _mistake_table(ruling: Ruling) -> Table:
    numbered, players = ruling.settings.deck.numbered, range(1, ruling.settings.rules.players + 1)
    rows = [
        [name, *(piles_text((each,), numbered).strip() or "none" for each in piles)]
        for name, piles in mistake_rows(ruling).items()
    ]
    return Table(pd.DataFrame(rows, columns=["Top card first", *(f"Player {n}" for n in players)]))


def _table_sentence(found: TableVerdict) -> str:
    game, comparison = found.game, found.comparison
    last = comparison.rounds
    if difference := comparison.difference:
        line = f"line {difference.line:,} of your log"
        if difference.runs_on:
            return (
                f"Your log runs on to round {difference.round:,} ({line}), "
                f"but our game is over after {counted(game.rounds, 'round')}."
            )
        place = f"round {difference.round:,}" if difference.round else "the deal"
        what = ", ".join(cell.column for cell in difference.cells if cell.ours is not None)
        return f"The first difference is in {place} ({line}): {what}. {difference.strays}".strip()
    if comparison.is_cut:
        return (
            f"Only the first {counted(last, 'round')} could be checked within this server's "
            "limit, with no difference so far."
        )
    if last < game.rounds:
        return (
            f"Your log agrees with ours as far as it goes, but it stops after round {last:,} "
            f"and our game goes on to round {game.rounds:,}."
        )
    if game.period:
        return (
            f"Your log agrees with ours up to its last round, {last:,}. The game never ends: "
            f"we stop at its first repeated position, after round {game.rounds:,}."
        )
    ending = f"Your log agrees with ours to the end of the game, in round {game.rounds:,}."
    return f"{ending} {game.summary}"


def _difference_table(difference: Difference) -> Table:
    """Yours above ours, so that the cards line up. An arrow marks what differs."""
    rows = []
    for column, text, ours in difference.cells:
        theirs = quoted(text, _LONGEST_CELL)[1:-1] or "(empty)"
        if ours is None:
            rows.append([column, "yours" if difference.runs_on else "both", theirs])
        else:
            rows += [[f"> {column}", "yours", theirs], ["", "ours", ours or "(empty)"]]
    return Table(pd.DataFrame(rows, columns=["Column", "Whose", "Value"]))


def _cautions(found: TableVerdict) -> list[str]:
    comparison, game = found.comparison, found.game
    difference = comparison.difference
    if difference is None:
        is_untested = not comparison.has_order and game.plays <= min(map(len, game.hands))
        untested = "No won card came round again, and no piles are shown, so the order is untested."
        return [untested] * is_untested
    if found.fits:
        return []
    is_placed = bool(difference.strays) or comparison.has_order
    notes = {
        "Check that both games start from the same hands, top card first.": (
            difference.round <= 1 and not difference.strays
        ),
        "Our game shuffles during play, and your program cannot shuffle the same way. Give both a "
        "strategy without chance and no shuffled pile.": found.settings.has_chance_in_play,
        "A mistake with won cards shows only when they come round again. Print both piles after "
        "each round to catch it where it happens.": difference.round > 1 and not is_placed,
        "This server's limit came before every change was tried.": found.is_search_cut,
    }
    return _that_apply(notes)


def _gaps(found: CaseSet) -> list[str]:
    """What the set lacks."""
    by_kind: dict[str, list[str]] = {}
    for change in found.uncaught:
        whose = f" for player {change.players[0]}" if len(change.players) == 1 else ""
        rule, value = change.rule, change.value
        label = RULE_OPTIONS[rule].label_of(value) if rule else BUILT_IN[value].label
        by_kind.setdefault(change.kind, []).append(label.lower() + whose)
    uncaught = "; ".join(f"{kind} ({', '.join(values)})" for kind, values in by_kind.items())
    notes = {
        "Missing, because it cannot happen under these rules or was not found within "
        f"{MOST_ROUNDS} rounds: {', '.join(found.missing)}.": found.missing,
        f"Not caught, because no game of up to {MOST_ROUNDS} rounds that we tried ends "
        f"differently: {uncaught}.": uncaught,
        "The work limit ended the search early.": found.is_cut,
    }
    return _that_apply(notes)
