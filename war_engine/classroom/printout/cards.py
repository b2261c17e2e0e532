"""Each run of cards must be some of the round's cards, or a player's pile."""

from itertools import chain, takewhile

from war_engine.classroom.comparison import (
    Strays,
    same_cards,
    strays_in_piles,
    without,
)
from war_engine.classroom.printout.facts import Fact, Kind
from war_engine.classroom.printout.place import DiffersError, Place
from war_engine.classroom.printout.round_views import Shown
from war_engine.game.cards import Hand


class CardMatching(Place):
    def _cards(self, fact: Fact) -> None:
        if self.form.shown == Shown.NONE:
            if fact.slot.strip("# "):
                self._begin_if_repeated(fact.slot)
            if not self._is_pile(fact):
                if self.view.number and (fact.slot.strip("# ") or len(self.piles) < 2):
                    raise self._other_pile(fact)
                self._advance()
                if not self._is_pile(fact):
                    raise self._other_pile(fact)
            return
        is_pile_slot = fact.slot in self.pile_slots
        is_opening = not self.view.number and len(fact.cards) > 1 and not fact.is_played
        if (is_pile_slot or is_opening) and not self._opens_next(fact) and self._is_pile(fact):
            return
        if is_pile_slot and fact.slot not in self.laid_slots and len(fact.cards) > 1:
            if self._is_loose_end(fact) or self._is_laid(fact):
                return
            raise self._other_pile(fact)
        if not (self._is_laid(fact) or self._is_pile(fact) or self._is_loose_end(fact)):
            self._refuse(fact)

    def _opens_next(self, fact: Fact) -> bool:
        following = self.following if fact.slot in self.opening_slots and self._is_covered else None
        return bool(following and not without(fact.cards, following.pot) and self.is_announced_over)

    def _is_laid(self, fact: Fact) -> bool:
        view = self.view
        is_stuck = self.uses[fact.slot] >= 2 * len(view.pot)
        is_here = not without(fact.cards, view.pot) and not is_stuck
        is_new_round = fact.slot in self.opening_slots or self.is_announced_over
        if is_here and not self.has_taker and len(self.mentioned) > len(view.needed(Shown.FACE_UP)):
            # Face-down cards are being shown, and one may have passed for the last face-up card.
            is_new_round &= bool(without(fact.cards, without(view.pot, self.mentioned)))
        if not is_here or (is_new_round and self._is_covered):
            following = self.following if self._is_covered else None
            opening = following.needed(Shown.FIRST) if following and is_here else ()
            if (
                following
                and not without(fact.cards[:1], opening or following.pot)
                and not without(fact.cards, following.pot)
            ):
                if len(fact.cards) > 1 and fact.slot not in self.laid_slots and self._is_pile(fact):
                    return True
                self._advance()
                self.opening_slots.add(fact.slot)
            elif not is_here:
                return False
        owners = [seat for seat in self.view.seats if not without(fact.cards, self.view.by(seat))]
        if isinstance(fact.who, str) and len(owners) == 1 and not self.mentioned[1:]:
            is_own = fact.is_played or fact.slot.endswith((":", "card"))
            self.seats |= {fact.who: owners[0]} if is_own and fact.who not in self.seats else {}
        self.mentioned += fact.cards
        self.uses[fact.slot] += 1
        self.laid_slots[fact.slot] += 1
        self.piles = []
        self._note("card", fact, len(fact.cards))
        return True

    def _is_pile(self, fact: Fact) -> bool:
        """A pile may run over several lines, all of which are then used up."""
        view, rest = (
            self.view,
            self.facts[self.at + 1 : self.at + len(self.game.settings.deck.cards)],
        )
        lines = [fact, *takewhile(lambda each: each.runs_on and each.cards, rest)]
        moments = [view.piles(seat, "after") for seat in view.seats] if self._is_covered else []
        if (not self.has_taker and self.form.shown != Shown.NONE) or view.ran_out:
            moments += [piles for steps in view.during.values() for piles in steps]
        if self._is_covered and self.form.shown != Shown.NONE and self.following:
            # A pile may be shuffled, or lose its top card, before that card is printed.
            moments += [
                piles for steps in self.following.during.values() for piles in steps[1:2]
            ] * (self.is_announced_over or not view.number)
            moments += [(it,) * 3 for it in self.following.shuffles]
        for pile in dict.fromkeys(pile for piles in moments for pile in piles):
            pile = pile[:: -1 if self.form.bottom_first else 1]
            cards: Hand = ()
            for used, line in enumerate(lines):
                cards += line.cards
                is_start = fact.is_abridged and same_cards(cards, pile[: len(cards)])
                if is_start or same_cards(cards, pile):
                    self.unread -= {each.line for each in lines[: used + 1]}
                    self.at += used
                    self.pile_slots.add(fact.slot)
                    self.uses[fact.slot] += 1
                    self.piles.append(cards)
                    self._note("pile", fact)
                    return True
                if len(cards) >= len(pile):
                    break
        return False

    def _is_loose_end(self, fact: Fact) -> bool:
        """In a war that a player cannot finish, the others may turn up or gather more or less."""
        view = self.view
        if not (view.ran_out and self._is_last and self._is_covered):
            return False
        reach = self.game.settings.rules.face_down + 1
        next_up = (card for seat in view.seats for card in view.piles(seat, "laid")[0][:reach])
        is_pile = fact.slot in self.pile_slots or len(fact.cards) > reach
        return not without(
            fact.cards, self.game.settings.deck.cards if is_pile else (*view.pot, *next_up)
        )

    def _refuse(self, fact: Fact) -> None:
        is_long = len(fact.cards) > 1 and not fact.is_played
        if fact.slot not in self.laid_slots and is_long and self._is_covered:
            piles = [self.view.piles(seat, "after")[0] for seat in self.view.seats]
            if not self.view.number or any(
                2 * len(without(fact.cards, pile)) < len(fact.cards) for pile in piles
            ):
                raise self._other_pile(fact)
        if self._is_covered and (
            self.has_taker or fact.slot in self.opening_slots or not self.view.round.depth
        ):
            self._advance()
        raise self._other_cards(self._missing)

    def _strays_in_piles(self) -> Strays | None:
        """In the piles that have been printed together with the fact at hand."""
        view, theirs, slots = self.view, [*self.piles], set()
        for each in self.facts[self.at : self.at + len(self.game.settings.deck.cards)]:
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
        ours = [self.view.piles(seat, "after")[0] for seat in self.view.seats]
        nearest = min(
            ours, key=lambda pile: len(without(fact.cards, pile) + without(pile, fact.cards))
        )
        shown = self._text(nearest[:: -1 if self.form.bottom_first else 1])
        return DiffersError(
            "pile", f"P{ours.index(nearest) + 1} holds {shown}", self._strays_in_piles()
        )
