"""A family's answers, in their words. None is markup, because each may hold a name."""

from math import isfinite

from war_engine.answers.numbers import pace, spoken_minutes, spoken_percent
from war_engine.answers.settings_words import player_names
from war_engine.game.cards import JOKER, rank_text
from war_engine.game.counts import in_words
from war_engine.game.rules import RULE_OPTIONS, Rules
from war_engine.game.words import counted, listed
from war_engine.questions.lengths import in_time, quantile_of_all
from war_engine.questions.lengths.words import no_end_reason
from war_engine.questions.our_game.bedtime import ENOUGH, Advice, Change
from war_engine.questions.our_game.fair_starts import NEAR_ENOUGH, Gift, Start
from war_engine.questions.winners.words import spoken_win_rate
from war_engine.results.estimates import bonferroni_z, share_of
from war_engine.results.gaps import Reading, gap, is_real
from war_engine.results.pooled import Pooled
from war_engine.results.result import Result
from war_engine.settings import Settings


def _chances(result: Result) -> list[str]:
    seats = enumerate(player_names(result.settings), start=1)
    return [f"{spoken_win_rate(result, seat)} for {name}" for seat, name in seats]


def odds_sentence(result: Result) -> str:
    if not sum(result.wins):
        return f"Nobody won any of {counted(result.games, 'game')} from here."
    return f"{_who_is_ahead(Pooled.of(result))}. Chances: {', '.join(_chances(result))}."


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


def fresh_deal_sentence(settings: Settings) -> str:
    """How far a fresh deal can stand for a game in progress."""
    rules, doubts = settings.rules, []
    if any(strategy.body != "random" for strategy in settings.strategies):
        doubts.append("these strategies leave an order in the piles that a shuffle loses")
    if rules != Rules(players=rules.players, jokers=rules.jokers):
        doubts.append(
            "all the cards are in play, with no side piles, and no wars or rounds counted yet"
        )
    if not doubts:
        return (
            "They are fresh deals that fit the table. When won cards go under in random order, as "
            "here, a game in progress has nearly the same odds and length."
        )
    return (
        "They are fresh deals that fit the table, so they are only a guide to a game in progress: "
        f"{'; '.join(doubts)}."
    )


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
        return f"For {name} to win {wanted} of games, start in {_ways(len(starts))}."
    if first.share.margin > NEAR_ENOUGH / 2:
        return f"These are too few games to be sure of {wanted} for {name}. This came nearest."
    return f"No start that we tried gives {name} {wanted}. This comes nearest."


def _ways(count: int) -> str:
    return "this way" if count == 1 else "one of these ways"


def start_chances(start: Start, seat: int) -> str:
    result = start.result
    said = f"Chances: {', '.join(_chances(result))}."
    if sum(result.wins) < 0.999 * result.games:
        name = player_names(result.settings)[seat]
        said += f" Of the games with a winner, {name} wins {spoken_percent(start.share)}."
    return said


def change_label(change: Change) -> str:
    if not change.rule:
        return "Your rules now"
    return RULE_OPTIONS[change.rule].phrase(change.value).capitalize()


def rule_sentence(change: Change) -> str:
    told, deck = RULE_OPTIONS[change.rule].told(change.value), change.result.settings.deck
    if change.rule == "ranks" and not deck.numbered:
        told = f"{told[:-1]}: {rank_text(min(deck.copies.keys() - {JOKER}))} to ace."
    return f"“{told}”"


def bedtime_sentence(advice: Advice, minutes: int, seconds: int) -> str:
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


def chances_sentence(result: Result, before: Result | None, rules_shown: int) -> str:
    """Each player's chance, with the chance before wherever the change is more than noise."""
    said, players = _chances(result), len(result.wins)
    if before is None:
        return f"Chances: {', '.join(said)}."
    is_any_changed = False
    for seat in range(players):
        now, was = (Pooled.of(each).win_rate(seat + 1) for each in (result, before))
        if is_real(gap(Reading.unpaired(now), Reading.unpaired(was), players * rules_shown)):
            said[seat] += f" (was {spoken_win_rate(before, seat + 1)})"
            is_any_changed = True
    return f"{'Chances' if is_any_changed else 'Chances stay much the same'}: {', '.join(said)}."
