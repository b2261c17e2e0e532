"""The sentences of a family's answers."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import isfinite

from war_engine.answers.numbers import pace, spoken_minutes, spoken_percent
from war_engine.game.cards import JOKER, rank_text
from war_engine.game.counts import in_words
from war_engine.game.rules import RULE_OPTIONS
from war_engine.game.words import capitalised, counted, listed
from war_engine.questions.lengths import in_time, quantile_of_all
from war_engine.questions.lengths.words import no_end_reason
from war_engine.questions.our_game.bedtime import ENOUGH, TIMER, BedtimeAdvice
from war_engine.questions.our_game.fair_starts import NEAR_ENOUGH, Gift, Start
from war_engine.questions.our_game.under_way import certain_winner
from war_engine.questions.winners.words import spoken_win_rate
from war_engine.results.estimates import bonferroni_z, share_of
from war_engine.results.gaps import Measurement, gap, is_real
from war_engine.results.pooled import Pooled
from war_engine.results.result import Result
from war_engine.settings import Settings


def odds_sentence(result: Result, conditions: Sequence[str] = ()) -> str:
    if winner := certain_winner(result.settings):
        name = capitalised(result.settings.player(winner))
        return f"{name} has won already: too few cards are left to play for anyone to catch up."
    if not sum(result.wins):
        return f"Nobody won any of {counted(result.games, 'game')} from here."
    opening = f"if {listed(conditions)}, " if conditions else ""
    return f"{capitalised(opening + _who_is_ahead(Pooled.of(result)))}. {chances_sentence(result)}"


def _who_is_ahead(result: Pooled) -> str:
    """Those above the first clear gap."""
    groups, leaders = result.groups, list[int]()
    for upper, lower in pairwise(groups):
        most, second = result.won_by(upper), result.won_by(lower)
        share = share_of(most, most + second, result.is_exact, bonferroni_z(len(groups)))
        leaders += upper
        if share.low > len(upper) / len(upper + lower):
            names = listed(result.settings.player(seat + 1) for seat in sorted(leaders))
            return f"{names} {'are' if leaders[1:] else 'is'} ahead"
    return "nobody is clearly ahead" if groups[1:] else "nobody is ahead"


def _minutes(result: Result, share: float, seconds: int) -> str | None:
    plays = quantile_of_all(result, share, "plays")
    return spoken_minutes(plays.scaled(seconds / 60)) if isfinite(plays.value) else None


def time_left_sentence(result: Result, seconds: int) -> str:
    half, most = (_minutes(result, share, seconds) for share in (0.5, 0.95))
    if not half:
        return f"Most of these games {no_end_reason(result)}."
    if half == most:
        return f"Time left: {half}, {pace(seconds)}."
    tail = f"19 in 20 within {most}" if most else f"over 1 in 20 {no_end_reason(result, 0.05)}"
    return f"Time left: half of games end within {half}, and {tail}, {pace(seconds)}."


def _some(count: int, gift: Gift, noun: str) -> str:
    if count < gift.in_deck:
        return in_words(count, noun)
    return {1: f"the {noun}", 2: f"both {noun}s"}.get(count, f"all {in_words(count, noun)}")


def start_steps(start: Start, seat: int) -> list[str]:
    """They account for every card."""
    settings, deck = start.result.settings, start.result.settings.deck
    names, sizes = [*map(settings.player, range(1, len(deck.hand_sizes) + 1))], [*deck.hand_sizes]

    def gifts(count: Callable[[Gift], int]) -> list[str]:
        return [_some(count(it), it, deck.nouns[it.name]) for it in start.gifts if count(it)]

    def shares() -> str:
        return listed(f"{size} to {name}" for name, size in zip(names, sizes, strict=True) if size)

    given, aside = gifts(lambda it: it.given), gifts(lambda it: it.in_deck - it.given)
    others = len(deck.cards) - sum(gift.in_deck for gift in start.gifts)
    sizes[seat] -= sum(gift.given for gift in start.gifts)
    steps = [f"Give {names[seat]} {listed(given)}."] if given else []
    if aside:
        steps.append(f"Set {listed(aside)} aside.")
        if own := sizes[seat]:
            steps.append(
                f"Shuffle the other {counted(others, 'card')}, and deal {own} to {names[seat]}."
            )
        sizes[seat] = 0
        left = counted(others - own, "card")
        steps.append(f"Shuffle what you set aside in with the {left} left, and deal {shares()}.")
    else:
        pile = f"the other {counted(others, 'card')}" if given else f"all {others} cards"
        steps.append(f"Shuffle {pile}, and deal {shares()}.")
    return steps + ["Everyone shuffles their own pile."] * bool(start.gifts)


def starts_sentence(starts: list[Start], seat: int, chance: float) -> str:
    first = starts[0]
    name, wanted = first.result.settings.player(seat + 1), f"{chance:.0%}"
    if first.is_near and first.is_usual and not first.gifts:
        return f"{capitalised(name)} needs no help to win {wanted} of games."
    if first.is_near:
        ways = "one of these ways" if starts[1:] else "this way"
        is_drawn = sum(first.result.wins) < (1 - NEAR_ENOUGH) * first.result.games
        games = "the games that somebody wins" if is_drawn else "games"
        return f"For {name} to win {wanted} of {games}, start in {ways}."
    if first.share.margin > NEAR_ENOUGH / 2:
        return f"These are too few games to be sure of {wanted} for {name}. This came nearest."
    return f"No start that we tried gives {name} {wanted}. This comes nearest."


def rule_sentence(rule: str, settings: Settings, minutes: int) -> str:
    """The rule as these settings have it, put to a child."""
    if rule == TIMER:
        return f"“Play for {in_words(minutes, 'more minute')}; most cards wins.”"
    told, deck = RULE_OPTIONS[rule].told(getattr(settings.rules, rule)), settings.deck
    if rule == "ranks" and not deck.numbered:
        told = f"{told[:-1]}: {rank_text(min(deck.copies.keys() - {JOKER}))} to ace."
    return f"“{told}”"


def bedtime_sentence(
    advice: BedtimeAdvice, minutes: int, seconds: int, has_added: bool = False
) -> str:
    time = counted(minutes, "minute")
    if advice.now and advice.now.is_enough:
        opening = "With your extra rule," if has_added else "Nothing needs changing:"
        return f"{opening} at least 19 games in 20 end within {time}."
    if any(change.is_enough for change in advice.changes):
        return f"A timer, or one more rule, ends 19 games in 20 within {time}."
    tried = filter(None, [advice.now, *advice.changes])
    if any(in_time(change.result, minutes, seconds).high >= ENOUGH for change in tried):
        return f"These games are too few to be sure of anything but a timer for {time}."
    return f"Of all that we tried, only a timer ends 19 games in 20 within {time}."


def timing_sentence(result: Result, minutes: int, seconds: int) -> str:
    share, half = in_time(result, minutes, seconds), _minutes(result, 0.5, seconds)
    typical = f"A typical game takes {half}" if half else f"Most games {no_end_reason(result)}"
    return f"{typical}, and {spoken_percent(share)} end within {counted(minutes, 'minute')}."


def chances_sentence(result: Result, before: Result | None = None, rules_shown: int = 1) -> str:
    """Each player's chance, with the chance before wherever the change is more than noise."""
    opening, said, out = "Chances stay much the same" if before else "Chances", [], []
    for seat, cards in enumerate(result.settings.deck.hand_sizes, start=1):
        name = result.settings.player(seat)
        if not cards:
            out.append(name)
            continue
        said.append(f"{spoken_win_rate(result, seat)} for {name}")
        if before:
            now, was = (
                Measurement.unpaired(Pooled.of(it).win_rate(seat)) for it in (result, before)
            )
            if is_real(gap(now, was, len(result.wins) * rules_shown)):
                opening = "Chances"
                said[-1] += f" (was {spoken_win_rate(before, seat)})"
    gone = f" {capitalised(listed(out))} {'are' if out[1:] else 'is'} out." if out else ""
    return f"{opening}: {', '.join(said)}.{gone}"
