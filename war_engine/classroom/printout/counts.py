"""Each slot of numbers keeps the meanings that have fitted it so far."""

from itertools import product, takewhile

from war_engine.classroom.comparison import (
    strays_in_counts,
)
from war_engine.classroom.printout.cards import CardMatching
from war_engine.classroom.printout.facts import Fact, Kind
from war_engine.classroom.printout.place import DiffersError
from war_engine.classroom.printout.round_views import MOMENTS, Meaning, RoundView, Shown


class CountMatching(CardMatching):
    def _fitting(self, fact: Fact, key: tuple[str, int], view: RoundView) -> list[Meaning]:
        seat = self._seat_of(fact)
        if (meanings := self.meanings.get(key)) is None:
            seats = [seat] if seat in view.seats else view.seats
            parts = range(1 if self.game.settings.rules.winnings == "under" else 3)
            moments = MOMENTS[:1] if self.form.shown == Shown.NONE else MOMENTS
            meanings = [Meaning(*each) for each in product(seats, moments, parts)]
        if view is self.view and not self._is_covered:
            return [each for each in meanings if view.passes_through(each, fact.number)]
        return [each for each in meanings if view.count(each) == fact.number]

    def _seat_of(self, fact: Fact) -> int:
        """0 if it is not known."""
        return fact.who if isinstance(fact.who, int) else self.seats.get(fact.who, 0)

    def _key(self, fact: Fact) -> tuple[str, int]:
        """Players may share a slot, and then take turns in it."""
        return fact.slot, 0 if fact.who else self.uses[fact.slot] % len(self.view.seats)

    def _has_proved_a_count(self, key: tuple[str, int]) -> bool:
        """A tally or a pot may fit by chance while it is small."""
        return sum(self.fitted[key]) > 2

    def _number(self, fact: Fact) -> None:
        is_count = fact.is_sure or self._has_proved_a_count(self._key(fact))
        if self.form.shown == Shown.NONE:
            if is_count or self.fitted[fact.slot, 0]:
                self._begin_if_repeated(fact.slot)
            key, is_deal = self._key(fact), not self.view.number
            first = self.following if is_deal and not self._fitting(fact, key, self.view) else None
            if first and (self._fitting(fact, key, first) or (is_count and fact.number)):
                self._advance()
        key, view = self._key(fact), self.view
        self.uses[fact.slot] += 1
        if fitting := self._fitting(fact, key, view):
            self.meanings[key] = fitting
            self.fitted[key].add(fact.number)
            self.counts[fitting[0].seat] = fact.number
            self._note("count", fact)
        elif self._is_loose_count(fact) or not view.number or self._is_before_a_card(fact, key):
            self.unread.discard(fact.line)
        elif is_count:
            raise self._other_count(fact, key)
        else:
            self.meanings[key] = []

    def _is_loose_count(self, fact: Fact) -> bool:
        """When a war cannot be finished, a program may stop anywhere, or hand over the pot."""
        if not self.view.ran_out:
            return False
        view, cards = self.view, len(self.game.settings.deck.cards)
        held = {len(pile) for steps in view.during.values() for piles in steps for pile in piles}
        reach = range(self.game.settings.rules.face_down + 2)
        return any(
            count in held for more in reach for count in (fact.number + more, cards - fact.number)
        )

    def _is_before_a_card(self, fact: Fact, key: tuple[str, int]) -> bool:
        """A count may be printed once the next card is taken up, but before that card is."""
        following = self.following if self._is_covered and self.form.shown != Shown.NONE else None
        is_beside = any(
            each.cards and each.line == fact.line
            for each in self.facts[self.at : self.at + 1 + len(self.view.seats)]
        )
        seats = {each.seat for each in self.meanings.get(key, ())} or set(self.view.seats)
        return bool(
            following
            and is_beside
            and any(following.passes_through(Meaning(seat, "", 0), fact.number) for seat in seats)
        )

    def _other_count(self, fact: Fact, key: tuple[str, int]) -> DiffersError:
        view, seats = self.view, len(self.view.seats)
        meaning = next(iter(self.meanings.get(key) or ()), Meaning(0, "after", 0))
        ours = [view.count(meaning._replace(seat=seat)) for seat in view.seats]
        seat = meaning.seat or self._seat_of(fact)
        theirs = [count for other, count in self.counts.items() if other < seat]
        rest = takewhile(
            lambda each: each.kind == Kind.NUMBER, self.facts[self.at : self.at + seats]
        )
        theirs += [each.number for each in rest][: seats - len(theirs)]
        is_whole = len(theirs) == seats and meaning[1:] == ("after", 0) and self._is_covered
        strays = strays_in_counts(view.round, sum(theirs) - sum(ours)) if is_whole else None
        held = ", ".join(f"P{seat} holds {count}" for seat, count in enumerate(ours, start=1))
        return DiffersError(
            "count", f"{self._laid_text()}; {held}", self._strays_in_piles() or strays
        )
