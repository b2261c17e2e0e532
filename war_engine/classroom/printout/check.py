"""Aligning a printout's facts with our game, and saying how much that compared."""

from dataclasses import replace
from itertools import takewhile

from war_engine.classroom.comparison import (
    Comparison,
    Difference,
    OurGame,
    OutOfWorkError,
    Part,
)
from war_engine.classroom.printout.cards import CardMatcher
from war_engine.classroom.printout.counts import CountMatcher
from war_engine.classroom.printout.facts import Fact, Kind, Who
from war_engine.classroom.printout.place import DiffersError, Place, Printout
from war_engine.classroom.printout.round_views import Shown
from war_engine.game.counts import in_words
from war_engine.game.rules import MAX_CARDS

_FACT_WORK = 40_000
_MOST_UNREAD = 2  # lines after a printout that stops early


class PrintoutForm(Printout):
    @property
    def handicap(self) -> int:
        return 2 * self.shows_some

    def compare(self, game: OurGame) -> Comparison:
        return _Alignment(self, game).run()


class _Alignment:
    def __init__(self, form: Printout, game: OurGame) -> None:
        self.place = Place(form, game)
        self._cards = CardMatcher(self.place)
        self._counts = CountMatcher(self.place, self._cards)
        self._named: dict[tuple[str, int], Who] = {}  # by a taker's wording and seat
        self._takers_lead = False  # whether each is printed before its round's cards
        self._awaiting_cards: list[int] = []  # the places of such takers among the facts

    def run(self) -> Comparison:
        place = self.place
        handlers = {
            Kind.CARDS: self._cards.match,
            Kind.NUMBER: self._counts.match,
            Kind.ROUND: place.round_number,
            Kind.TAKER: self._taker,
            Kind.RESULT: self._result,
        }
        difference, is_cut = None, False
        try:
            while place.at < len(place.facts):
                fact = place.facts[place.at]
                place.game.spend(_FACT_WORK * (1 + len(fact.cards) // 8))
                if fact.kind not in (Kind.CARDS, Kind.NUMBER) and place.is_covered:
                    self._match_awaiting_takers()
                handlers[fact.kind](fact)
                place.at += 1
            if place.is_covered:
                self._match_awaiting_takers()
            if place.is_covered and (place.has_taker or place.is_last) and place.missing():
                place.at -= 1
                raise place.other_cards(place.missing())
            if place.is_covered:
                place.agreed = place.view.number
            if place.form.shows_some and not place.leaves_out_cards:
                # This way of reading would only forgive what the plain one found.
                return Comparison(0, 0, place.game.work, doubt="it shows every face-up card")
        except OutOfWorkError:
            is_cut = True
        except DiffersError as found:
            line, runs_on = place.facts[place.at].line, not found.what
            rest = takewhile(
                lambda fact: fact.runs_on, place.facts[place.at + 1 : place.at + MAX_CARDS]
            )
            lines = [line, *(fact.line for fact in rest if found.what == "pile")]
            text = " ".join(place.form.texts[each] for each in lines)
            part = Part(found.what or "line", text, None if runs_on else found.ours)
            difference = Difference(
                place.view.number + runs_on, line, (part,), runs_on, found.strays
            )
        doubt = "" if is_cut else self._doubt(difference)
        has_order = place.compared["pile"] > len(place.view.seats)
        return Comparison(
            place.at,
            place.agreed,
            place.game.work,
            difference,
            is_cut,
            self._reading(),
            has_order,
            doubt,
        )

    def _is_seat(self, fact: Fact, seat: int | None) -> bool:
        """A name that laid no card goes with the seat that first has it."""
        if isinstance(fact.who, int) or not seat:
            return fact.who == seat
        if self._named.setdefault((fact.slot, seat), fact.who) == fact.who:
            self.place.seats.setdefault(fact.who, seat)
        return self.place.seat_of(fact) == seat

    def _taker(self, fact: Fact) -> None:
        place = self.place
        if place.form.shown == Shown.NONE and not place.view.number:
            place.advance()
        if not place.view.number:
            is_regular = sum(each.slot == fact.slot for each in place.facts) > 1
            self._takers_lead |= is_regular or place.their_round is not None
            if not self._takers_lead:
                return  # The rules, or a greeting.
        if self._takers_lead:
            self._awaiting_cards.append(place.at)
        else:
            self._match_taker(fact)

    def _match_awaiting_takers(self) -> None:
        place = self.place
        if place.view.number and not place.has_taker:
            resume = place.at
            for at in self._awaiting_cards:
                place.at = at  # A difference is on the taker's own line.
                self._match_taker(place.facts[place.at])
            place.at, self._awaiting_cards = resume, []

    def _match_taker(self, fact: Fact) -> None:
        place = self.place
        place.begin_if_repeated("taker")
        place.uses["taker"] += 1
        is_winner = (
            place.is_last and place.has_taker and self._is_seat(fact, place.game.ending()[0])
        )
        if not place.is_covered or not (is_winner or self._is_seat(fact, place.view.taker)):
            what = "taker" if place.is_covered else "cards"
            raise DiffersError(what, place.laid_text())
        place.has_taker, place.piles = True, []
        place.note("taker", fact)

    def _result(self, fact: Fact) -> None:
        place = self.place
        if not place.view.number:
            return
        if missing := place.missing():
            raise place.other_cards(missing)
        is_behind = place.form.shown == Shown.NONE and not place.is_last and place.following
        if is_behind and place.game.tracer.is_over:
            place.advance()  # Counts came before the rounds.
        place.agreed = place.view.number
        winner, is_decided = place.game.ending()
        if is_decided and not place.is_last:
            raise DiffersError("result", "the game goes on")
        if is_decided and fact.who is not None and not self._is_seat(fact, winner):
            raise DiffersError("result", f"P{winner} wins" if winner else "the game is a draw")
        place.unread = {line for line in place.unread if line < fact.line}
        place.note("result", fact)

    def _doubt(self, difference: Difference | None) -> str:
        place = self.place
        if difference:
            fact = place.facts[place.at]
            is_guess = (
                bool(fact.cards)
                and not fact.is_sure
                and (
                    not place.agreed
                    or not (
                        fact.is_played
                        or fact.slot in self._cards.laid_slots
                        or fact.slot in self._cards.pile_slots
                        or len(fact.cards) > 2
                    )
                )
            )
            return is_guess * (
                f"line {fact.line:,} does not have our cards ({difference.parts[0].ours}). "
                "Start from the same hands, and print cards as 2 to 14 or with their suits"
            )
        has_cards = place.compared["card"] or place.compared["pile"] or place.compared["count"]
        if not place.agreed or not (has_cards or place.is_last):
            return "no round's cards or counts were found. Print the cards that each player lays"
        if self._counts.doubtful:
            return (
                f"if the numbers in line {min(self._counts.doubtful):,} are the players' cards, "
                "one is wrong. Say what they are, as in 'Player 1 has 26 cards'"
            )
        last = max(fact.line for fact in place.facts if fact.line not in place.unread)
        after = sorted(line for line in place.unread if line > last)
        if len(after) > _MOST_UNREAD and not (place.is_last or place.compared["result"]):
            return (
                f"it agrees up to round {place.agreed:,}, but the game goes on and nothing from "
                f"line {after[0]:,} onwards could be compared"
            )
        return ""

    def _reading(self) -> str:
        place = self.place
        form, names = (
            place.form,
            [f"{str(name).title()} as player {seat}" for name, seat in place.seats.items()],
        )
        compared = ", ".join(in_words(count, what) for what, count in place.compared.items())
        reached = place.facts[min(place.at, len(place.facts) - 1)].line
        valued = {fact.line for fact in place.facts[: place.at]}
        skipped = sorted(valued & place.unread | self._counts.unplaced)
        plain = sum(line < reached for line in place.unread - valued)
        rounds = place.agreed - place.left_out
        within = f", in {in_words(rounds, 'round')}" if rounds > 0 else ""
        notes = {
            f"Read as a printout that shows {form.shown.value}.": True,
            "The hands are those at its top.": form.has_hands,
            "Piles are taken as bottom card first.": form.bottom_first,
            f"Names: {', '.join(names[:8])}.": names,
            f"Compared{within}: {compared}.": compared,
            f"It leaves out {in_words(place.left_out, 'round')}.": place.left_out,
            f"Lines with nothing to compare: {plain:,}.": plain,
            f"Lines whose numbers we could not place: {len(skipped):,}, the first being line "
            f"{min(skipped, default=0):,}.": skipped,
        }
        return " ".join(note for note, applies in notes.items() if applies)


def printout_forms(facts: list[Fact], texts: dict[int, str]) -> list[PrintoutForm]:
    """The plainest first."""
    cards = [fact for fact in facts if fact.cards]
    played = any(fact.is_played for fact in cards)
    ways = [way for way in Shown if (not played if way == Shown.NONE else cards)]
    form = PrintoutForm(tuple(facts), texts)
    directions = (
        (False, True) if any(len(fact.cards) > 1 or fact.runs_on for fact in cards) else (False,)
    )
    return [
        replace(form, shown=way, bottom_first=is_turned) for way in ways for is_turned in directions
    ]
