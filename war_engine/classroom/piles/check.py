"""A whole log of piles: how to read it, its first mistake, and the rules that it does follow."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from war_engine.classroom.comparison import SETUP_WORK, same_cards, without
from war_engine.classroom.mistakes import Explanation, mistakes
from war_engine.classroom.piles.causes import UNEXPLAINED, cause
from war_engine.classroom.piles.lines import Line, LoggedGame, PilesLog
from war_engine.classroom.piles.referee import Mistake, Reading, Referee, all_cards
from war_engine.game.cards import hand_text
from war_engine.running.bridge.stop import Stop, StoppedError
from war_engine.running.runner import WorkLimitError
from war_engine.settings import Settings

_LINE_WORK = 150_000
_MOST_CHANGES = 2
_COUNTED_RULES = "wars_to_win", "round_limit", "at_limit"  # They depend on all the rounds before.


class Ruling(NamedTuple):
    settings: Settings  # with the log's own players and cards
    reading: Reading
    seen: Counter[str]  # games, winners, rounds and kinds of war
    settled_line: int
    is_over: bool
    is_scored: bool
    mistake: Mistake | None = None
    cause: str = ""
    fits: tuple[Explanation, ...] = ()  # Each explains every line.
    cut_off: int = 0  # the line that was left out
    is_other_deal: bool = False  # than the set hands


class PilesCheck:
    def __init__(self, log: PilesLog, budget: float, stop: Stop | None) -> None:
        self._log, self._left, self._stop = log, budget, stop

    def ruling(self, settings: Settings) -> Ruling:
        """Raises a ValueError if the log shows too little for one."""
        if any(strategy.shuffles_hand for strategy in settings.strategies):
            raise ValueError("a Shuffler's piles show nothing of a round: choose another strategy")
        if settings.rules.is_one_pass and not self._log.shows_winnings:
            raise ValueError(
                "in one pass, the hands do not show who won a round. Add each player's won cards "
                "or score, as in: piles: 4 K + 9 2 | 8 +   or   piles: 4 K score 1 | 8 2 score 0"
            )
        found = self._best(settings, self._log.games)
        if given := settings.deal.hands:
            deal = self._log.games[0].lines[0].piles
            dealt = (each.hand[:: -1 if found.reading.is_top_last else 1] for each in deal)
            pairs = zip(given, dealt, strict=False)
            is_same = all(hand is None or same_cards(theirs, hand) for hand, theirs in pairs)
            found = found._replace(is_other_deal=not (is_same or settings.deal.shuffle_hands))
        if found.mistake and self._is_cut_off(found.mistake):
            found = found._replace(mistake=None, cause="", cut_off=self._log.unended)
        if found.mistake:
            fits: list[Explanation] = []
            with suppress(WorkLimitError):
                fits += self._explanations(found.settings, found, ())
            fewest = min(map(len, fits), default=0)
            return found._replace(fits=tuple(each for each in fits if len(each) == fewest))
        if not found.seen["round"]:
            raise ValueError("it shows no whole round. Print the piles after every round too")
        return found

    def _is_cut_off(self, mistake: Mistake) -> bool:
        """Whether the last line only lacks the end of what the last player should have."""
        (*shown, last), (*ours, our_last) = mistake.line.piles, mistake.after
        sizes = [[len(all_cards((each,))) for each in piles] for piles in (shown, ours)]
        if mistake.line.number != self._log.unended or sizes[0] != sizes[1]:
            return False
        cards, our_cards = all_cards((last,)), all_cards((our_last,))
        new = hand_text(without(cards, our_cards), numbered=True)
        gone = hand_text(without(our_cards, cards), numbered=True)
        if last.score != our_last.score:
            return f"{our_last.score}".startswith(f"{last.score or ''}")
        is_half_a_card = bool(new) and " " not in gone and gone.startswith(new)  # 1 of 10
        return len(cards) < len(our_cards) or is_half_a_card

    def _best(self, settings: Settings, games: list[LoggedGame]) -> Ruling:
        """By the reading that agrees longest."""
        rulings = []
        for reading in product((False, True), (False, True)[: 1 + _is_scored(settings, games)]):
            rulings.append(self._followed(settings, Reading(*reading), games))
            if not rulings[-1].mistake:
                return rulings[-1]
        return max(rulings, key=lambda each: (_reach(each), each.cause != UNEXPLAINED))

    def _followed(self, settings: Settings, reading: Reading, games: list[LoggedGame]) -> Ruling:
        seen, mistake = Counter[str](), None
        for game in games:
            self._spend(SETUP_WORK // 10)
            referee = Referee(settings, reading, game.lines[0])
            for mistake in referee.follow(game):  # noqa: B007 (the last is the one that matters)
                self._spend(_LINE_WORK)
            seen += referee.seen + Counter({"game": 1, "winner": game.winner is not None})
            if mistake:
                break
        played = replace(referee.settings, rules=referee.rules)
        said = cause(mistake, played) if mistake else ""
        state = referee.settled_line, referee.is_over, _is_scored(settings, games)
        return Ruling(played, reading, seen, *state, mistake, said)

    def _spend(self, work: int) -> None:
        if self._stop and self._stop.is_set:
            raise StoppedError
        self._left -= work
        if self._left < 0:
            raise WorkLimitError

    def _explanations(
        self, settings: Settings, found: Ruling, made: Explanation
    ) -> Iterator[Explanation]:
        """A change is tried on the whole log only if it explains the round of the mistake."""
        assert found.mistake
        line, is_ending = found.mistake.line.number, found.mistake.round is None
        rounds = found.mistake.round_number
        window = [LoggedGame(self._lines_between(found.settled_line, line))]
        is_a_deal = all(each.hand for each in window[0].lines[0].piles)
        for change, changed in mistakes(settings, (max(1, rounds - 1), rounds)).items():
            if any(change.flat.keys() & each.flat.keys() for each in made):
                continue
            self._spend(SETUP_WORK)
            if change.rule in _COUNTED_RULES and not is_ending:
                continue
            if is_a_deal and not is_ending and self._best(changed, window).mistake:
                continue
            tried = self._best(changed, self._log.games)
            if not tried.mistake and (tried.settled_line >= line or tried.is_over):
                yield (*made, change)
            elif tried.mistake and _reach(tried) > line and len(made) + 1 < _MOST_CHANGES:
                yield from self._explanations(changed, tried, (*made, change))

    def _lines_between(self, first: int, last: int) -> list[Line]:
        lines = (line for game in self._log.games for line in game.lines)
        return [line for line in lines if first <= line.number <= last]


def _is_scored(settings: Settings, games: list[LoggedGame]) -> bool:
    return settings.rules.is_one_pass and games[0].lines[0].piles[0].score is not None


def _reach(ruling: Ruling) -> int:
    return ruling.mistake.line.number if ruling.mistake else 0
