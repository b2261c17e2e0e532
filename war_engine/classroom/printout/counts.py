"""Each slot of numbers keeps the meanings that have fitted it so far."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, product, takewhile
from operator import eq

from war_engine.classroom.comparison import (
    strays_in_counts,
)
from war_engine.classroom.printout.cards import CardMatcher
from war_engine.classroom.printout.facts import Fact, Kind, lays_its_cards
from war_engine.classroom.printout.place import DiffersError, Place
from war_engine.classroom.printout.round_views import MOMENTS, Meaning, RoundView, Shown


def _in_sets(facts: Sequence[Fact], players: int) -> Iterator[list[Fact]]:
    """Numbers that stand together, one for each player."""
    for is_number, found in groupby(facts, lambda fact: fact.kind == Kind.NUMBER):
        block = list(found) if is_number else []
        lines = [list(line) for _, line in groupby(block, lambda fact: fact.line)]
        yield from (
            each for each in (lines if block[players:] else [block]) if len(each) == players
        )


def _slots_that_move_as_counts(facts: Sequence[Fact], players: int, cards: int) -> set[str]:
    """Unlike tallies, counts fall. They add up to about the deck, and mostly to the same total."""
    histories = defaultdict(list)
    for numbers in _in_sets(facts, players):
        histories[tuple(each.slot for each in numbers)].append([each.number for each in numbers])
    found: set[str] = set()
    for slots, rows in histories.items():
        steps = [[b - a for a, b in zip(*pair, strict=True)] for pair in pairwise(rows)]
        totals = [sum(step) for step in steps]
        is_kept = 2 * totals.count(0) > len(totals) or max(totals, default=0) <= 0
        if (
            is_kept
            and any(min(step) < 0 for step in steps)
            and abs(sum(rows[0]) - cards) <= cards / 2
        ):
            found.update(slots)
    return found


class CountMatcher:
    def __init__(self, place: Place, cards: CardMatcher) -> None:
        self.place, self._cards, settings = place, cards, place.game.settings
        self.meanings: dict[tuple[str, int], list[Meaning]] = {}
        self.fitted: dict[tuple[str, int], set[int]] = defaultdict(set)  # the values so far
        self.unplaced: set[int] = set()  # lines
        self.doubtful: set[int] = set()  # those of them that may well be wrong counts
        # These are counts even if their first value fits nothing.
        self._count_slots = _slots_that_move_as_counts(
            place.facts, settings.rules.players, len(settings.deck.cards)
        )

    def _fitting(self, fact: Fact, key: tuple[str, int], view: RoundView) -> list[Meaning]:
        place = self.place
        seat = self.place.seat_of(fact)
        if (meanings := self.meanings.get(key)) is None:
            seats = [seat] if seat in view.seats else view.seats
            parts = range(1 if place.game.settings.rules.winnings == "under" else 3)
            moments = MOMENTS[:1] if place.form.shown == Shown.NONE else MOMENTS
            meanings = [Meaning(*each) for each in product(seats, moments, parts)]
        if view is place.view and not place.is_covered:
            return [each for each in meanings if view.passes_through(each, fact.number)]
        return [each for each in meanings if view.count(each) == fact.number]

    def _key(self, fact: Fact) -> tuple[str, int]:
        """Players may share a slot, and then take turns in it."""
        return fact.slot, 0 if fact.who else self.place.uses[fact.slot] % len(self.place.view.seats)

    def _has_proved_a_count(self, key: tuple[str, int]) -> bool:
        """A tally or a pot may fit by chance while it is small."""
        return sum(self.fitted[key]) > 2

    def match(self, fact: Fact) -> None:
        place = self.place
        is_count = fact.is_sure or fact.slot in self._count_slots
        is_count |= self._has_proved_a_count(self._key(fact))
        if place.form.shown == Shown.NONE:
            if is_count or self.fitted[fact.slot, 0]:
                place.begin_if_repeated(fact.slot)
            key, is_deal = self._key(fact), not place.view.number
            first = (
                place.following if is_deal and not self._fitting(fact, key, place.view) else None
            )
            if first and (self._fitting(fact, key, first) or (is_count and fact.number)):
                place.advance()
        key, view = self._key(fact), place.view
        place.uses[fact.slot] += 1
        if fitting := self._fitting(fact, key, view):
            self.meanings[key] = fitting
            self.fitted[key].add(fact.number)
            self.place.counts[fitting[0].seat] = fact.number
            place.note("count", fact)
        elif self._is_loose_count(fact) or not view.number or self._is_before_a_card(fact, key):
            place.unread.discard(fact.line)
        elif is_count:
            raise self._other_count(fact, key)
        else:
            if key not in self.meanings and self._is_half_right(fact):
                self.doubtful.add(fact.line)
            self.meanings[key] = []
            self.unplaced.add(fact.line)

    def _is_half_right(self, fact: Fact) -> bool:
        """A number for each player, of which one is their count, and which no tally would total."""
        place, view = self.place, self.place.view
        near = place.facts[max(0, place.at - len(view.seats)) : place.at + len(view.seats)]
        row = [it.number for it in near if it.line == fact.line and it.kind == Kind.NUMBER]
        ours = [view.count(Meaning(seat, "after", 0)) for seat in view.seats]
        is_tally = sum(row) <= view.number or sum(row) == len(view.pot)
        return len(row) == len(ours) and any(map(eq, row, ours)) and not is_tally

    def _is_loose_count(self, fact: Fact) -> bool:
        """When a war cannot be finished, a program may stop anywhere, or hand over the pot."""
        place = self.place
        if not place.view.ran_out:
            return False
        view, cards = place.view, len(place.game.settings.deck.cards)
        beside = place.facts[place.at - 1]
        is_laying = beside.line == fact.line and lays_its_cards(beside)
        if is_laying and beside.cards[0] in place.mentioned:  # So nothing is in doubt yet.
            seats = [seat] if (seat := place.seat_of(fact)) in view.seats else view.seats
            steps = (piles for seat in seats for piles in view.during[seat][1:])
            return any(fact.number in map(len, piles) for piles in steps)
        held = {len(pile) for steps in view.during.values() for piles in steps for pile in piles}
        reach = range(place.game.settings.rules.face_down + 2)
        return any(
            count in held for more in reach for count in (fact.number + more, cards - fact.number)
        )

    def _is_before_a_card(self, fact: Fact, key: tuple[str, int]) -> bool:
        """A count may be printed once the next card is taken up, but before that card is."""
        place = self.place
        following = place.following if place.is_covered and place.form.shown != Shown.NONE else None
        is_beside = any(
            each.cards and each.line == fact.line
            for each in place.facts[place.at : place.at + 1 + len(place.view.seats)]
        )
        seats = {each.seat for each in self.meanings.get(key, ())} or set(place.view.seats)
        return bool(
            following
            and is_beside
            and any(following.passes_through(Meaning(seat, "", 0), fact.number) for seat in seats)
        )

    def _other_count(self, fact: Fact, key: tuple[str, int]) -> DiffersError:
        place = self.place
        view, seats = place.view, len(place.view.seats)
        meaning = next(iter(self.meanings.get(key) or ()), Meaning(0, "after", 0))
        ours = [view.count(meaning._replace(seat=seat)) for seat in view.seats]
        seat = meaning.seat or self.place.seat_of(fact)
        theirs = [count for other, count in self.place.counts.items() if other < seat]
        rest = takewhile(
            lambda each: each.kind == Kind.NUMBER, place.facts[place.at : place.at + seats]
        )
        theirs += [each.number for each in rest][: seats - len(theirs)]
        is_whole = len(theirs) == seats and meaning[1:] == ("after", 0) and place.is_covered
        strays = strays_in_counts(view.round, sum(theirs) - sum(ours)) if is_whole else None
        held = ", ".join(f"P{seat} holds {count}" for seat, count in enumerate(ours, start=1))
        return DiffersError(
            "count", f"{place.laid_text()}; {held}", self._cards.strays_in_piles() or strays
        )
