"""A whole log of piles: how to read it, its first mistake, and the rules that it does follow."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from war_engine.classroom.explanations import ChangedGame, Explanation, fewest_changes
from war_engine.classroom.matching import same_cards, without
from war_engine.classroom.piles.causes import UNEXPLAINED, cause
from war_engine.classroom.piles.lines import LoggedGame, PilesLog
from war_engine.classroom.piles.referee import Conventions, Mistake, Referee, all_cards
from war_engine.classroom.work import SETUP_WORK, WorkMeter
from war_engine.game.cards import hand_text
from war_engine.running.runner import WorkLimitError
from war_engine.running.stop import Stop
from war_engine.settings import Settings

_LINE_WORK = 150_000
_MOST_CHANGES = 2
_COUNTED_RULES = "wars_to_win", "round_limit", "at_limit"  # They depend on all the rounds before.


class Ruling(NamedTuple):
    """What the referee found in a whole log."""

    settings: Settings  # with the log's own players and cards
    conventions: Conventions
    seen: Counter[str]  # games, winners, rounds and kinds of war
    settled_line: int  # the last that showed a round's end
    is_over: bool
    mistake: Mistake | None = None
    cause: str = ""
    fits: tuple[Explanation, ...] = ()  # Each explains every line.
    cut_off: int = 0  # the line that was left out
    is_other_deal: bool = False  # than the set hands

    @property
    def agrees(self) -> bool:
        return not self.mistake

    @property
    def progress(self) -> int:
        return self.mistake.line.number if self.mistake else 0

    @property
    def round_limits(self) -> tuple[int, ...]:
        rounds = self.mistake.round_number if self.mistake else 1
        return max(1, rounds - 1), rounds


class PilesCheck:
    def __init__(self, log: PilesLog, budget: float, stop: Stop | None) -> None:
        self._log, self._meter = log, WorkMeter(budget, stop)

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
        if (given := settings.deal.hands) and not settings.deal.shuffle_hands:
            deal = self._log.games[0].lines[0].piles
            dealt = (each.hand[:: -1 if found.conventions.is_top_last else 1] for each in deal)
            pairs = zip(given, dealt, strict=False)
            is_same = all(hand is None or same_cards(theirs, hand) for hand, theirs in pairs)
            found = found._replace(is_other_deal=not is_same)
        if found.mistake and self._is_cut_off(found.mistake):
            found = found._replace(mistake=None, cause="", cut_off=self._log.unended)
        if found.mistake:
            fits = fewest_changes(found.settings, found, self._check_changes, _MOST_CHANGES)
            return found._replace(fits=fits)
        if not found.seen["round"]:
            raise ValueError("the log shows no whole round: print the piles after each round too")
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
        """By the conventions that agree longest."""
        is_scored = settings.rules.is_one_pass and games[0].lines[0].piles[0].score is not None
        rulings = []
        for conventions in product((False, True), ("round", "card") if is_scored else ("",)):
            rulings.append(self._followed(settings, Conventions(*conventions), games))
            if not rulings[-1].mistake:
                return rulings[-1]
        return max(rulings, key=lambda each: (each.progress, each.cause != UNEXPLAINED))

    def _followed(
        self, settings: Settings, conventions: Conventions, games: list[LoggedGame]
    ) -> Ruling:
        seen, mistake = Counter[str](), None
        for game in games:
            self._meter.spend(SETUP_WORK // 10)
            referee = Referee(settings, conventions, game.lines[0])
            for mistake in referee.follow(game):  # noqa: B007 (the last is the one that matters)
                self._meter.spend(_LINE_WORK)
            seen += referee.seen + Counter({"game": 1, "winner": game.winner is not None})
            if mistake:
                break
        played = replace(referee.settings, rules=referee.rules)
        said = cause(mistake, played) if mistake else ""
        state = referee.settled_line, referee.tracer.is_over
        return Ruling(played, conventions, seen, *state, mistake, said)

    def _check_changes(self, games: list[ChangedGame]) -> Iterator[tuple[ChangedGame, Ruling]]:
        """Those that get past the mistake, for as long as the work limit allows."""
        with suppress(WorkLimitError):
            for game in games:
                self._meter.spend(SETUP_WORK)
                if self._may_explain(game):
                    tried, line = self._best(game.settings, self._log.games), game.before.progress
                    is_past = tried.settled_line >= line or tried.is_over
                    if is_past if tried.agrees else tried.progress > line:
                        yield game, tried

    def _may_explain(self, game: ChangedGame) -> bool:
        """A quick trial, on the round of the mistake alone."""
        found: Ruling = game.before
        if not (found.mistake and found.mistake.round):  # An ending depends on the whole game.
            return True
        if game.changes[-1].rule in _COUNTED_RULES:
            return False
        lines = (line for each in self._log.games for line in each.lines)
        window = [line for line in lines if found.settled_line <= line.number <= found.progress]
        is_a_deal = all(each.hand for each in window[0].piles)
        return not is_a_deal or self._best(game.settings, [LoggedGame(window)]).agrees
