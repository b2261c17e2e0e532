"""What the check of a log found. Only its reading and `both_lines` hold the log's own text."""

from war_engine.classroom.comparison import Difference
from war_engine.classroom.log_check import Explanation, Verdict
from war_engine.classroom.mistakes import Change
from war_engine.game.cards import Hand, hand_text
from war_engine.game.counts import in_words
from war_engine.game.options import quoted, written
from war_engine.game.rules import RULE_OPTIONS
from war_engine.links.flat_settings import flag
from war_engine.strategies.built_in import BUILT_IN
from war_engine.wording.numbers import counted

_MOST_NAMED = 8
_LONGEST_CELL = 2500  # room for the largest deck
_IN_WORDS = {
    "cards": "the cards that are laid",
    "player": "who lays a card",
    "pile": "a player's pile",
    "count": "how many cards a player holds",
    "taker": "who takes the pot",
    "result": "how the game ends",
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
        what = ", ".join(_IN_WORDS.get(name, name) for name in names)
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


def suggestions(verdict: Verdict) -> tuple[str, tuple[Explanation, ...]]:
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
        f"A longer log, or one with the piles, may tell them apart.{first}"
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
