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
from war_engine.classroom.printout.counts import CountMatching
from war_engine.classroom.printout.facts import Fact, Kind
from war_engine.classroom.printout.place import DiffersError, Printout
from war_engine.classroom.printout.round_views import Shown
from war_engine.game.counts import in_words
from war_engine.game.rules import MAX_CARDS

_FACT_WORK = 40_000
_MOST_UNREAD = 2  # lines after a printout that stops early


class PrintoutForm(Printout):
    @property
    def handicap(self) -> int:
        return 0 if self.shown in (Shown.FACE_UP, Shown.NONE) else 2

    def compare(self, game: OurGame) -> Comparison:
        return _Alignment(self, game).run()


class _Alignment(CountMatching):
    def run(self) -> Comparison:
        handlers = {
            Kind.CARDS: self._cards,
            Kind.NUMBER: self._number,
            Kind.ROUND: self._round_number,
            Kind.TAKER: self._taker,
            Kind.RESULT: self._result,
        }
        difference, is_cut = None, False
        try:
            while self.at < len(self.facts):
                fact = self.facts[self.at]
                self.game.spend(_FACT_WORK * (1 + len(fact.cards) // 8))
                handlers[fact.kind](fact)
                self.at += 1
            if self._is_covered and (self.has_taker or self._is_last) and self._missing:
                self.at -= 1
                raise self._other_cards(self._missing)
            if self._is_covered:
                self.agreed = self.view.number
        except OutOfWorkError:
            is_cut = True
        except DiffersError as found:
            line, runs_on = self.facts[self.at].line, not found.what
            rest = takewhile(
                lambda fact: fact.runs_on, self.facts[self.at + 1 : self.at + MAX_CARDS]
            )
            lines = [line, *(fact.line for fact in rest if found.what == "pile")]
            text = " ".join(self.form.texts[each] for each in lines)
            part = Part(found.what or "line", text, None if runs_on else found.ours)
            difference = Difference(
                self.view.number + runs_on, line, (part,), runs_on, found.strays
            )
        doubt = "" if is_cut else self._doubt(difference)
        has_order = self.compared["pile"] > len(self.view.seats)
        return Comparison(
            self.at,
            self.agreed,
            self.game.work,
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
        is_free = self.named.setdefault((fact.slot, seat), fact.who) == fact.who
        return (
            self.seats.setdefault(fact.who, seat) if is_free else self.seats.get(fact.who)
        ) == seat

    def _taker(self, fact: Fact) -> None:
        if self.form.shown == Shown.NONE and not self.view.number:
            self._advance()
        if not self.view.number:
            return  # The rules, or a greeting.
        self._begin_if_repeated("taker")
        self.uses["taker"] += 1
        is_winner = self._is_last and self.has_taker and self._is_seat(fact, self.game.ending()[0])
        if not self._is_covered or not (is_winner or self._is_seat(fact, self.view.taker)):
            what = "taker" if self._is_covered else "cards"
            raise DiffersError(what, self._laid_text())
        self.has_taker, self.piles = True, []
        self._note("taker", fact)

    def _result(self, fact: Fact) -> None:
        if not self.view.number:
            return
        if missing := self._missing:
            raise self._other_cards(missing)
        if self.form.shown == Shown.NONE and not self._is_last and self.following:
            self._advance() if self.game.tracer.is_over else None  # Counts came before the rounds.
        self.agreed = self.view.number
        winner, is_decided = self.game.ending()
        if is_decided and not self._is_last:
            raise DiffersError("result", "the game goes on")
        if is_decided and fact.who is not None and not self._is_seat(fact, winner):
            raise DiffersError("result", f"P{winner} wins" if winner else "the game is a draw")
        self.unread = {line for line in self.unread if line < fact.line}
        self._note("result", fact)

    def _doubt(self, difference: Difference | None) -> str:
        if difference:
            fact = self.facts[self.at]
            is_guess = (
                bool(fact.cards)
                and not fact.is_sure
                and (
                    not self.agreed
                    or not (
                        fact.is_played
                        or fact.slot in self.laid_slots
                        or fact.slot in self.pile_slots
                        or len(fact.cards) > 2
                    )
                )
            )
            return is_guess * (
                f"line {fact.line:,} does not have our cards ({difference.parts[0].ours}). "
                "Start from the same hands, and print cards as 2 to 14 or with their suits"
            )
        has_cards = self.compared["card"] or self.compared["pile"] or self.compared["count"]
        if not self.agreed or not (has_cards or self._is_last):
            return "no round's cards or counts were found. Print the cards that each player lays"
        last = max(fact.line for fact in self.facts if fact.line not in self.unread)
        after = sorted(line for line in self.unread if line > last)
        if len(after) > _MOST_UNREAD and not (self._is_last or self.compared["result"]):
            return (
                f"it agrees up to round {self.agreed:,}, but the game goes on and nothing from "
                f"line {after[0]:,} onwards could be compared"
            )
        return ""

    def _reading(self) -> str:
        form, names = (
            self.form,
            [f"{str(name).title()} as player {seat}" for name, seat in self.seats.items()],
        )
        compared = ", ".join(in_words(count, what) for what, count in self.compared.items())
        reached = self.facts[min(self.at, len(self.facts) - 1)].line
        valued = {fact.line for fact in self.facts[: self.at]}
        skipped = sorted(valued & self.unread)
        plain = sum(line < reached for line in self.unread - valued)
        rounds = in_words(max(0, self.agreed - self.left_out), "round")
        notes = {
            f"Read as a printout that shows {form.shown.value}.": True,
            "The hands are those at its top.": form.has_hands,
            "Piles are taken as bottom card first.": form.bottom_first,
            f"Names: {', '.join(names[:8])}.": names,
            f"Compared, in {rounds}: {compared}.": compared,
            f"It leaves out {in_words(self.left_out, 'round')}.": self.left_out,
            f"Lines with nothing to compare: {plain:,}.": plain,
            f"Lines whose numbers we could not place: {len(skipped):,}, the first being line "
            f"{min(skipped, default=0):,}.": skipped,
        }
        return " ".join(note for note, applies in notes.items() if applies)


def printout_forms(facts: list[Fact], texts: dict[int, str]) -> list[PrintoutForm]:
    """The plainest first."""
    cards = [fact for fact in facts if fact.cards]
    played = next((fact.line for fact in cards if fact.is_played), 0)
    if sum(fact.kind == Kind.TAKER and fact.line < played for fact in facts) == 1 and any(
        fact.kind == Kind.ROUND and fact.line < played for fact in facts
    ):
        facts = [fact for fact in facts if fact.kind != Kind.TAKER]  # Each comes before its cards.
    ways = [way for way in Shown if (not played if way == Shown.NONE else cards)]
    form = PrintoutForm(tuple(facts), texts)
    directions = (
        (False, True) if any(len(fact.cards) > 1 or fact.runs_on for fact in cards) else (False,)
    )
    return [
        replace(form, shown=way, bottom_first=is_turned) for way in ways for is_turned in directions
    ]
