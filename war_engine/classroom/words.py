"""What the check of a log found. Only a table's reading and `both_lines` hold its own text."""

from war_engine.classroom.comparison import Difference
from war_engine.classroom.log_check import Verdict
from war_engine.classroom.mistakes import Change, Explanation
from war_engine.classroom.piles.check import Ruling
from war_engine.classroom.piles.lines import Piles
from war_engine.game.cards import Hand, hand_text
from war_engine.game.counts import in_words
from war_engine.game.options import quoted, written
from war_engine.game.rules import RULE_OPTIONS, Ties
from war_engine.game.words import counted, listed
from war_engine.links.flat_settings import flag
from war_engine.strategies.built_in import BUILT_IN

_MOST_NAMED = 8
_LONGEST_CELL = 2500  # room for the largest deck
_KINDS = "war", "double war", "short war"


def ruling_sentence(ruling: Ruling) -> str:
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


def ruling_notes(ruling: Ruling) -> str:
    """How the log was read, and what it left unchecked."""
    is_right, (is_top_last, scores_cards) = not ruling.mistake, ruling.reading
    point = "card" if scores_cards else "round"
    notes = {
        f"The top card of a pile is read as the {'last' if is_top_last else 'first'}.": True,
        f"A score is read as a point for each {point}.": ruling.is_scored,
        f"Line {ruling.cut_off:,} looks cut off, and is left out.": ruling.cut_off,
        "The log's deal is not the hands that you gave, and is checked as it stands.": (
            ruling.is_other_deal
        ),
        "The log stops before the end of the game.": is_right and not ruling.is_over,
        "The winner is right.": is_right and ruling.seen["winner"],
    }
    return " ".join(note for note, applies in notes.items() if applies)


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


def headline(verdict: Verdict) -> str:
    game, comparison = verdict.game, verdict.comparison
    last = comparison.rounds
    if difference := comparison.difference:
        line = f"line {difference.line:,} of your log"
        if difference.runs_on:
            return (
                f"Your log runs on to round {difference.round:,} ({line}), "
                f"but our game is over after {counted(game.rounds, 'round')}."
            )
        place = f"round {difference.round:,}" if difference.round else "the deal"
        names = [part.name for part in difference.parts if part.ours is not None]
        what = ", ".join(names)
        return f"The first difference is in {place} ({line}): {what}.{_strays(verdict)}"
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


def _strays(verdict: Verdict) -> str:
    difference = verdict.comparison.difference
    if not difference or not (strays := difference.strays):
        return ""

    def told(count: int, cards: Hand, one: str, many: str) -> str:
        named = f": {hand_text(cards, verdict.settings.deck.numbered)}" if cards else ""
        verb = one if count == 1 else many
        return f"{in_words(count, 'card')} {verb} in round {strays.round:,}{named}" * bool(count)

    lost = told(strays.lost, strays.vanished, "vanishes", "vanish")
    gained = told(strays.gained, strays.doubled, "is doubled", "are doubled")
    return f" In your game, {', and '.join(filter(None, [lost, gained]))}."


def both_lines(difference: Difference) -> str:
    """Yours above ours, so that the cards line up. An arrow marks what differs."""
    lines = []
    for name, text, ours in difference.parts:
        theirs = quoted(text, _LONGEST_CELL)[1:-1] or "(empty)"
        if ours is None:
            lines.append(f"  {name:<8} {'yours' if difference.runs_on else 'both '}  {theirs}")
        else:
            lines += [f"> {name:<8} yours  {theirs}", f"  {'':<8} ours   {ours or '(empty)'}"]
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


def suggestions(verdict: Verdict | Ruling) -> tuple[str, tuple[Explanation, ...]]:
    """A sentence, and the explanations that it introduces."""
    if not (fits := verdict.fits):
        return "No rules and pick-up order that we tried explain your whole log.", ()
    size = len(fits[0])
    if len(fits) == 1:
        verb = "explains" if size == 1 else "together explain"
        return f"{in_words(size, 'change').capitalize()} {verb} your whole log:", fits
    first = f" The first {_MOST_NAMED}:" if len(fits) > _MOST_NAMED else ""
    return (
        f"{len(fits)} {'changes' if size == 1 else 'sets of changes'} each explain your whole log. "
        f"A longer log may tell them apart.{first}"
    ), fits[:_MOST_NAMED]


def cautions(verdict: Verdict) -> list[str]:
    comparison, game = verdict.comparison, verdict.game
    difference = comparison.difference
    if difference is None:
        is_untested = not comparison.has_order and game.plays <= min(map(len, game.hands))
        untested = "No won card came round again, and no piles are shown, so the order is untested."
        return [untested] * is_untested
    if verdict.fits:
        return []
    is_placed = bool(difference.strays) or comparison.has_order
    notes = {
        "Check that both games start from the same hands, top card first.": (
            difference.round <= 1 and not difference.strays
        ),
        "Our game shuffles during play, and your program cannot shuffle the same way. Give both a "
        "fixed pick-up order and no shuffled pile.": verdict.settings.has_chance_in_play,
        "A mistake with won cards shows only when they come round again. Print both piles after "
        "each round to catch it where it happens.": difference.round > 1 and not is_placed,
        "This server's limit came before every change was tried.": verdict.is_search_cut,
    }
    return [note for note, applies in notes.items() if applies]
