"""The sentences of a family's answers."""

from math import isfinite

from war_engine.answers.numbers import pace, spoken_minutes, spoken_percent
from war_engine.answers.settings_words import player_names
from war_engine.game.cards import JOKER, rank_text
from war_engine.game.counts import in_words
from war_engine.game.rules import RULE_OPTIONS
from war_engine.game.words import counted, listed
from war_engine.questions.lengths import in_time, quantile_of_all
from war_engine.questions.lengths.words import no_end_reason
from war_engine.questions.our_game.bedtime import ENOUGH, BedtimeAdvice, RuleTrial
from war_engine.questions.our_game.fair_starts import NEAR_ENOUGH, Gift, Start
from war_engine.questions.winners.words import spoken_win_rate
from war_engine.results.estimates import bonferroni_z, share_of
from war_engine.results.gaps import Measurement, gap, is_real
from war_engine.results.pooled import Pooled
from war_engine.results.result import Result


def odds_sentence(result: Result) -> str:
    if not sum(result.wins):
        return f"Nobody won any of {counted(result.games, 'game')} from here."
    return f"{_who_is_ahead(Pooled.of(result))}. {chances_sentence(result)}"


def _who_is_ahead(result: Pooled) -> str:
    leaders, *others = result.groups
    if not others:
        return "Nobody is ahead"
    most, second = result.won_by(leaders), result.won_by(others[0])
    share = share_of(most, most + second, result.is_exact, bonferroni_z(1 + len(others)))
    if share.low <= len(leaders) / len(leaders + others[0]):
        return "Nobody is clearly ahead"
    names = player_names(result.settings)
    return f"{listed(names[seat] for seat in leaders)} {'are' if leaders[1:] else 'is'} ahead"


def _minutes(result: Result, share: float, seconds: int) -> str | None:
    plays = quantile_of_all(result, share, "plays")
    return spoken_minutes(plays.scaled(seconds / 60)) if isfinite(plays.value) else None


def time_left_sentence(result: Result, seconds: int) -> str:
    half, most = (_minutes(result, share, seconds) for share in (0.5, 0.95))
    if not half:
        return f"Most of these games {no_end_reason(result)}."
    tail = f"19 in 20 within {most}" if most else f"over 1 in 20 {no_end_reason(result)}"
    return f"Time left: half of games end within {half}, and {tail}, {pace(seconds)}."


def _gift(gift: Gift, noun: str) -> str:
    if not gift.is_whole:
        return in_words(gift.given, noun)
    return {1: f"the {noun}", 2: f"both {noun}s"}.get(
        gift.given, f"all {in_words(gift.given, noun)}"
    )


def start_sentence(start: Start, seat: int) -> str:
    settings, gifts = start.result.settings, start.gifts
    names, nouns = player_names(settings), settings.deck.nouns
    name, others = names[seat], names[1 - seat] if len(names) == 2 else "the others"
    given = [_gift(gift, nouns[gift.name]) for gift in gifts if gift.given]
    if start.is_usual:
        return f"Give {name} {listed(given)}, then deal as usual." if given else "Deal as usual."
    more = settings.deck.hand_sizes[seat] - sum(gift.given for gift in gifts)
    given += [counted(more, "other card" if given else "card")] * bool(more)
    rest = f"the rest {'to' if len(names) == 2 else 'round to'} {others}"
    if all(gift.is_whole for gift in gifts):
        return f"Give {name} {listed(given)}, and deal {rest}."
    kinds = listed(f"{nouns[gift.name]}s" for gift in gifts)
    return f"Take out the {kinds}. Give {name} {listed(given)}. Shuffle and deal {rest}."


def starts_sentence(starts: list[Start], seat: int, chance: float) -> str:
    first = starts[0]
    name, wanted = player_names(first.result.settings)[seat], f"{chance:.0%}"
    if first.is_near and first.is_usual and not first.gifts:
        return f"{name} needs no help to win {wanted} of games. To help, ask for a higher chance."
    if first.is_near:
        ways = "one of these ways" if starts[1:] else "this way"
        return f"For {name} to win {wanted} of games, start in {ways}."
    if first.share.margin > NEAR_ENOUGH / 2:
        return f"These are too few games to be sure of {wanted} for {name}. This came nearest."
    return f"No start that we tried gives {name} {wanted}. This comes nearest."


def rule_sentence(change: RuleTrial) -> str:
    told, deck = RULE_OPTIONS[change.rule].told(change.value), change.result.settings.deck
    if change.rule == "ranks" and not deck.numbered:
        told = f"{told[:-1]}: {rank_text(min(deck.copies.keys() - {JOKER}))} to ace."
    return f"“{told}”"


def bedtime_sentence(advice: BedtimeAdvice, minutes: int, seconds: int) -> str:
    time = counted(minutes, "minute")
    if advice.now and advice.now.is_enough:
        return f"Nothing needs changing: at least 19 games in 20 end within {time}."
    if any(change.is_enough for change in advice.changes):
        return f"One more rule ends 19 games in 20 within {time}."
    tried = filter(None, [advice.now, *advice.changes])
    if any(in_time(change.result, minutes, seconds).high >= ENOUGH for change in tried):
        return f"These games are too few to show that any change ends 19 in 20 within {time}."
    return f"No one change that we tried ends 19 games in 20 within {time}."


def timing_sentence(result: Result, minutes: int, seconds: int) -> str:
    share, half = in_time(result, minutes, seconds), _minutes(result, 0.5, seconds)
    typical = f"A typical game takes {half}" if half else f"Most games {no_end_reason(result)}"
    return f"{typical}, and {spoken_percent(share)} end within {counted(minutes, 'minute')}."


def chances_sentence(result: Result, before: Result | None = None, rules_shown: int = 1) -> str:
    """Each player's chance, with the chance before wherever the change is more than noise."""
    opening, said = "Chances stay much the same" if before else "Chances", []
    for seat, name in enumerate(player_names(result.settings), start=1):
        said.append(f"{spoken_win_rate(result, seat)} for {name}")
        if before:
            now, was = (
                Measurement.unpaired(Pooled.of(it).win_rate(seat)) for it in (result, before)
            )
            if is_real(gap(now, was, len(result.wins) * rules_shown)):
                opening = "Chances"
                said[-1] += f" (was {spoken_win_rate(before, seat)})"
    return f"{opening}: {', '.join(said)}."
