"""What the check of a log found. Only `reading_text` and `both_rows` hold the log's own text."""

from war_engine.game.options import quoted, written
from war_engine.game.rules import RULE_OPTIONS, Winnings
from war_engine.links.flat_settings import flag
from war_engine.single_game.log_check import Change, Difference, Reading, Verdict
from war_engine.strategies.built_in import BUILT_IN
from war_engine.wording.numbers import counted

_MOST_NAMED = 8
_LONGEST_CELL = 2500  # room for the largest deck


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")


def reading_text(reading: Reading) -> str:
    skipped = [str(line) for line in reading.skipped_lines]
    notes = {
        f"Read {counted(reading.rows, 'row')}. Columns used: {', '.join(reading.columns)}.": True,
        f"Columns ignored: {_some([*map(quoted, reading.ignored)])}.": reading.ignored,
        f"Lines outside the table, skipped: {_some(skipped)}.": skipped,
        "With no round column, each row is taken as the next round.": not reading.is_numbered,
        "The first row is taken as the deal.": reading.opens_with_deal,
        "Your round 0 is taken as our round 1.": reading.rounds_from_zero,
        "Your taker 0 is taken as our player 1.": reading.players_from_zero,
        "Your taker 0 is taken as nobody.": reading.zero_is_nobody,
        f"The log leaves out {counted(reading.missing_rounds, 'round')}.": reading.missing_rounds,
    }
    return " ".join(note for note, applies in notes.items() if applies)


def headline(verdict: Verdict) -> str:
    game, last, comparison = verdict.game, verdict.reading.last_round, verdict.comparison
    if difference := comparison.difference:
        line = f"line {difference.row.line:,} of your log"
        if difference.ours is None:
            return (
                f"Your log runs on to round {difference.round:,} ({line}), "
                f"but our game is over after {counted(game.rounds, 'round')}."
            )
        place = f"round {difference.round:,}" if difference.round else "the deal"
        return f"The first difference is in {place} ({line}): {', '.join(difference.columns)}."
    if comparison.is_cut:
        return (
            f"Only the first {counted(comparison.agreed, 'row')} could be checked within this "
            "server's limit, with no difference so far."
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
    return f"Your log agrees with ours to the end of the game, in round {last:,}."


def both_rows(difference: Difference) -> str:
    """Yours above ours, so that the cards line up. An arrow marks what differs."""
    lines = []
    for column in difference.row.values:
        theirs = quoted(difference.row.texts[column], _LONGEST_CELL)[1:-1] or "(empty)"
        if difference.ours is None:
            lines.append(f"  {column:<8} yours  {theirs}")
        elif column in difference.columns:
            lines.append(f"> {column:<8} yours  {theirs}")
            lines.append(f"  {'':<8} ours   {difference.ours[column] or '(empty)'}")
        else:
            lines.append(f"  {column:<8} both   {theirs}")
    return "\n".join(lines)


def change_text(change: Change) -> str:
    if change.rule is None:
        who = "Every player" if len(change.players) > 1 else f"Player {change.players[0]}"
        strategy = BUILT_IN[change.value]
        return f"{who} picks up by “{strategy.label}”. {strategy.description}"
    option = RULE_OPTIONS[change.rule]
    return f"{option.label}: {option.label_of(change.value)}."


def change_flags(change: Change) -> str:
    return " ".join(
        flag(key if value else f"no_{key}")
        if isinstance(value, bool)
        else f"{flag(key)} {written(value)}"
        for key, value in change.flat.items()
    )


def suggestions(verdict: Verdict) -> tuple[str, tuple[Change, ...]]:
    """A sentence, and the changes that it introduces."""
    fits = verdict.fits
    if len(fits) == 1:
        return "One change explains your whole log:", fits
    if fits:
        first = f" The first {_MOST_NAMED}:" if len(fits) > _MOST_NAMED else ""
        return (
            f"{len(fits)} changes each explain your whole log. A longer log, or one with the "
            f"piles, may tell them apart.{first}"
        ), fits[:_MOST_NAMED]
    none = "No single rule or pick-up order that we tried explains your whole log."
    if verdict.nearest:
        change, round = verdict.nearest
        return f"{none} This one goes furthest, and first differs in round {round:,}:", (change,)
    return none, ()


def cautions(verdict: Verdict) -> list[str]:
    difference, settings = verdict.comparison.difference, verdict.game.settings
    if difference is None:
        return []
    has_chance = settings.rules.winnings == Winnings.SIDE_PILE_SHUFFLED or any(
        strategy.uses_chance and not strategy.function for strategy in settings.strategies
    )
    has_order = any(name.endswith(("order", "pile")) for name in verdict.reading.columns)
    notes = {
        "Check that both games start from the same hands, top card first.": (
            difference.round <= 1 and not verdict.fits
        ),
        "Our game has chance in it: it shuffles during play, and your program cannot shuffle the "
        "same way. Give both a fixed pick-up order and no shuffled pile.": has_chance,
        "A wrong pick-up order shows only when those cards come round again. Log p1_pile and "
        "p2_pile to catch it in the round where it happens.": (
            difference.round > 1 and not has_order and not verdict.fits
        ),
        "This server's limit came before every change was tried.": verdict.is_search_cut,
    }
    return [note for note, applies in notes.items() if applies]
