"""Each run of cards must be some of the round's cards, or a player's pile."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, takewhile

from war_engine.classroom.comparison import (
    Strays,
    same_cards,
    strays_in_piles,
    without,
)
from war_engine.classroom.printout.facts import (
    Fact,
    Kind,
    holds_its_cards,
    is_worded_as_pile,
    lays_its_cards,
)
from war_engine.classroom.printout.place import DiffersError, Place
from war_engine.classroom.printout.round_views import Shown
from war_engine.game.cards import Card, Hand


def _are_in(cards: Hand, others: Iterable[Card]) -> bool:
    return not without(cards, others)


def _lines_that_make(pile: Hand, lines: list[Fact]) -> list[Fact]:
    cards: Hand = ()
    for used, line in enumerate(lines, start=1):
        cards += line.cards
        if same_cards(cards, pile[: len(cards)] if lines[0].is_abridged else pile):
            return lines[:used]
        if len(cards) >= len(pile):
            break
    return []


class CardMatcher:
    def __init__(self, place: Place) -> None:
        self.place = place
        # What each slot has held so far. An opening slot has held a round's first card.
        self.pile_slots: set[str] = set()
        self.laid_slots: set[str] = set()
        self._opening_slots: set[str] = set()
        self._dealt_to: dict[str, set[int]] = defaultdict(set)  # the seats of a slot's first piles

    def match(self, fact: Fact) -> None:
        if self.place.form.shown == Shown.NONE:
            self._match_with_only_piles(fact)
            return
        is_pile_slot = fact.slot in self.pile_slots or (
            len(fact.cards) > 1 and fact.slot not in self.laid_slots and is_worded_as_pile(fact)
        )
        is_dealt = not self.place.view.number and len(fact.cards) > 1 and not fact.is_played
        if (is_pile_slot or is_dealt) and not self._opens_next(fact) and self._take_pile(fact):
            return
        if is_dealt and self._is_a_hand(fact):
            raise self._other_pile(fact)
        if is_pile_slot and fact.slot not in self.laid_slots and len(fact.cards) > 1:
            if not (
                self._is_loose_end(fact) or (self._is_one_players(fact) and self._take_laid(fact))
            ):
                raise self._other_pile(fact)
        elif not (self._take_laid(fact) or self._take_pile(fact) or self._is_loose_end(fact)):
            self._refuse(fact)

    def _match_with_only_piles(self, fact: Fact) -> None:
        place, has_words = self.place, bool(fact.slot.strip("# "))
        if has_words:
            place.begin_if_repeated(fact.slot)
        if self._take_pile(fact):
            return
        if place.view.number and (has_words or len(place.piles) < 2):
            raise self._other_pile(fact)
        place.advance()
        if not self._take_pile(fact):
            raise self._other_pile(fact)

    def _opens_next(self, fact: Fact) -> bool:
        place = self.place
        is_due = fact.slot in self._opening_slots and place.is_covered
        following = place.following if is_due else None
        return bool(following and place.is_announced_over and _are_in(fact.cards, following.pot))

    def _is_a_hand(self, fact: Fact) -> bool:
        """In any order. A short hand may all lie in the first pot."""
        hands = self.place.view.round.after.hands
        return any(len(hand) == len(fact.cards) and _are_in(fact.cards, hand) for hand in hands)

    def _is_one_players(self, fact: Fact) -> bool:
        """A pile that has lost cards may still be made of the pot's."""
        views = filter(None, (self.place.view, self.place.following))
        return any(_are_in(fact.cards, view.by(seat)) for view in views for seat in view.seats)

    def _cards_left(self, fact: Fact, cards: Hand) -> Hand:
        """The words that open a round lay no card twice in it, and none once the pot is taken."""
        place = self.place
        laid = place.laid_in[fact.slot]
        if fact.slot not in self._opening_slots or not laid or len(laid[0]) != len(fact.cards):
            return cards
        return () if place.has_taker else without(cards, chain(*laid))

    def _take_laid(self, fact: Fact) -> bool:
        """As cards of this round, or as the first of the next."""
        place = self.place
        is_stuck = place.uses[fact.slot] >= 2 * len(place.view.pot)
        is_here = _are_in(fact.cards, self._cards_left(fact, place.view.pot)) and not is_stuck
        if self._belongs_to_next(fact, is_here):
            may_be_pile = not fact.is_played and (len(fact.cards) > 1 or place.view.number)
            if may_be_pile and fact.slot not in self.laid_slots and self._take_pile(fact):
                return True
            place.advance()
            self._opening_slots.add(fact.slot)
        elif not is_here:
            return False
        self._match_owner(fact)
        place.mentioned += fact.cards
        place.laid_in[fact.slot].append(fact.cards)
        place.uses[fact.slot] += 1
        place.piles = []
        place.note("card", fact, len(fact.cards))
        self.laid_slots.add(fact.slot)
        return True

    def _belongs_to_next(self, fact: Fact, is_here: bool) -> bool:
        """Cards that fit this round too must be worded as a new round's, and open the next."""
        place, view = self.place, self.place.view
        if not place.is_covered:
            return False
        if is_here:
            # Where face-down cards are shown, one may have passed for the last face-up card.
            shows_down = len(place.mentioned) > len(view.needed(Shown.FACE_UP))
            is_awaited = shows_down and _are_in(fact.cards, without(view.pot, place.mentioned))
            is_new_round = fact.slot in self._opening_slots or place.is_announced_over
            if not is_new_round or (is_awaited and not place.has_taker):
                return False
        if not (following := place.following):
            return False
        first = following.needed(Shown.FIRST) if is_here else ()
        return _are_in(fact.cards[:1], first or following.pot) and _are_in(
            fact.cards, following.pot
        )

    def _match_owner(self, fact: Fact) -> None:
        """A name goes with the seat whose card it first lays."""
        place = self.place
        owners = [seat for seat in place.view.seats if _are_in(fact.cards, place.view.by(seat))]
        if isinstance(fact.who, str) and len(owners) == 1:
            is_labelled = fact.is_played or fact.slot.endswith((":", "card", fact.who))
            if lays_its_cards(fact) or (is_labelled and not place.mentioned[1:]):
                place.seats.setdefault(fact.who, owners[0])
        seat, is_new = place.seat_of(fact), not _are_in(fact.cards, place.mentioned)
        if seat and owners and seat not in owners and is_new and lays_its_cards(fact):
            raise DiffersError("player", place.laid_text())

    def _holders(self, fact: Fact) -> Iterable[int]:
        """The seats whose pile this may be."""
        place = self.place
        if not place.view.number or not holds_its_cards(fact):
            return place.view.seats
        if (seat := place.seat_of(fact)) in place.view.seats:
            return [seat]
        return sorted(self._dealt_to[fact.slot]) or place.view.seats

    def _possible_piles(self, seat: int) -> list[Hand]:
        place, view = self.place, self.place.view
        shows_laid = place.form.shown != Shown.NONE
        moments = [view.piles(seat, "after")] if place.is_covered else []
        if (shows_laid and not place.has_taker) or view.ran_out:
            moments += view.during[seat]
        # A pile may be shuffled, or lose its top card, before that card is printed.
        following = place.following if place.is_covered and shows_laid else None
        if following and (place.is_announced_over or not view.number):
            moments += following.during[seat][1:2]
        found = dict.fromkeys([*chain(*moments), *(following.shuffles if following else ())])
        return [pile[::-1] if place.form.bottom_first else pile for pile in found]

    def _take_pile(self, fact: Fact) -> bool:
        """A pile may run over several lines, all of which are then used up."""
        place = self.place
        rest = place.facts[place.at + 1 : place.at + len(place.game.settings.deck.cards)]
        lines = [fact, *takewhile(lambda each: each.runs_on and each.cards, rest)]
        fits = [
            (seat, used)
            for seat in self._holders(fact)
            for pile in self._possible_piles(seat)
            if (used := _lines_that_make(pile, lines))
        ]
        if not fits:
            return False
        used, seats = fits[0][1], {seat for seat, _ in fits}
        if not place.view.number and fact.slot.strip("# "):
            self._dealt_to[fact.slot] |= seats
            if isinstance(fact.who, str) and len(seats) == 1:
                place.seats.setdefault(fact.who, min(seats))
        place.unread -= {each.line for each in used}
        place.at += len(used) - 1
        place.uses[fact.slot] += 1
        place.piles.append(tuple(card for each in used for card in each.cards))
        place.note("pile", fact)
        self.pile_slots.add(fact.slot)
        return True

    def _is_loose_end(self, fact: Fact) -> bool:
        """In a war that a player cannot finish, the others may turn up or gather more or less."""
        place = self.place
        view = place.view
        if not (view.ran_out and place.is_last and place.is_covered):
            return False
        reach = place.game.settings.rules.face_down + 1
        next_up = (card for seat in view.seats for card in view.piles(seat, "laid")[0][:reach])
        is_pile = fact.slot in self.pile_slots or len(fact.cards) > reach
        cards = place.game.settings.deck.cards if is_pile else (*view.pot, *next_up)
        if not _are_in(fact.cards, self._cards_left(fact, cards)):
            return False
        held = [view.piles(seat, "before")[0] for seat in view.seats]
        is_gathered = not any(_are_in(fact.cards, pile) for pile in held)
        place.has_taker |= fact.slot in self.pile_slots and is_gathered
        return True

    def _refuse(self, fact: Fact) -> None:
        place = self.place
        is_long = len(fact.cards) > 1 and not fact.is_played
        if fact.slot not in self.laid_slots and is_long and place.is_covered:
            piles = [place.view.piles(seat, "after")[0] for seat in place.view.seats]
            if not place.view.number or any(
                2 * len(without(fact.cards, pile)) < len(fact.cards) for pile in piles
            ):
                raise self._other_pile(fact)
        if place.is_covered and (
            place.has_taker or fact.slot in self._opening_slots or not place.view.round.depth
        ):
            place.advance()
        raise place.other_cards(place.missing())

    def strays_in_piles(self) -> Strays | None:
        """In the piles that have been printed together with the fact at hand."""
        place = self.place
        view, theirs, slots = place.view, [*place.piles], set()
        for each in place.facts[place.at : place.at + len(place.game.settings.deck.cards)]:
            is_new = (
                each.slot not in slots and each.slot not in self.laid_slots and not each.is_played
            )
            if each.kind != Kind.NUMBER and not (each.runs_on or (each.cards and is_new)):
                break
            slots |= {each.slot} if each.cards else set()
            theirs.append(each.cards)
        ours = [view.piles(seat, "after")[0] for seat in view.seats]
        return strays_in_piles(view.round, tuple(chain(*theirs)), tuple(chain(*ours)))

    def _other_pile(self, fact: Fact) -> DiffersError:
        place = self.place
        ours = [place.view.piles(seat, "after")[0] for seat in place.view.seats]
        seat = min(
            self._holders(fact),
            key=lambda at: len(
                without(fact.cards, ours[at - 1]) + without(ours[at - 1], fact.cards)
            ),
        )
        shown = place.text(ours[seat - 1][:: -1 if place.form.bottom_first else 1])
        return DiffersError("pile", f"P{seat} holds {shown}", self.strays_in_piles())
