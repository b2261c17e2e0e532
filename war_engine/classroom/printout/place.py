"""Where an alignment stands in the printout and in our game, and how it moves on a round."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from war_engine.classroom.comparison import (
    OurGame,
    Strays,
    same_card,
    without,
)
from war_engine.classroom.printout.facts import Fact, Kind, Who
from war_engine.classroom.printout.round_views import RoundView, Shown
from war_engine.game.cards import Card, Hand, hand_text
from war_engine.single_game.game_log import laid_by_player

# A card may lie face down by chance, so these passes through the deck are needed to miss it.
_PASSES_TO_MISS_SEVERAL, _PASSES_TO_MISS_ONE = 2, 5


class DiffersError(Exception):
    """Without `what`, the printout runs on after our game is over."""

    def __init__(self, what: str, ours: str = "", strays: Strays | None = None) -> None:
        self.what, self.ours, self.strays = what, ours, strays


@dataclass(frozen=True)
class Printout:
    """Its facts, and one way to take them."""

    facts: tuple[Fact, ...]
    texts: dict[int, str]  # the lines that have anything on them, by number
    shown: Shown = Shown.FACE_UP
    bottom_first: bool = False  # of piles
    has_hands: bool = False  # whether the game's hands were taken from it

    @property
    def shows_some(self) -> bool:
        """Of the face-up cards: neither all nor none."""
        return self.shown not in (Shown.FACE_UP, Shown.NONE)


class Place:
    def __init__(self, form: Printout, game: OurGame) -> None:
        self.form, self.facts, self.game = form, form.facts, game
        self.at = self.agreed = self.left_out = 0
        self.compared: Counter[str] = Counter()
        self.unread: set[int] = set(form.texts)
        self.seats: dict[Who, int] = {}  # of names
        self.won_in: dict[Card, int] = {}  # the last round before this one that each card was in
        self.their_round: int | None = None
        self._has_left_out_cards = False
        self._following: RoundView | None = None
        self._open(RoundView.of_deal(game.tracer.position))

    def _open(self, view: RoundView) -> None:
        self.view, self._following = view, None
        self.mentioned: list[Card] = []
        self.uses: Counter[str] = Counter()
        self.laid_in: dict[str, list[Hand]] = defaultdict(list)  # by slot
        self.counts: dict[int, int] = {}  # by seat
        self.piles: list[Hand] = []
        self.has_taker = self.is_announced_over = self._was_covered = False

    @property
    def following(self) -> RoundView | None:
        if self._following is None and (round := self.game.play(self.view.number + 1)):
            self._following = RoundView(round)
        return self._following

    @property
    def is_last(self) -> bool:
        return self.game.tracer.is_over and self.game.tracer.rounds == self.view.number

    def missing(self) -> Hand:
        """A player's face-down cards are shown either all or not at all."""
        view = self.view
        missing = without(view.needed(self.form.shown), self.mentioned)
        face_up = view.needed(Shown.FACE_UP)
        if missing or not view.round.depth:
            return missing
        if self.form.shown != Shown.FACE_UP and not view.ran_out:
            # Then more than those cards must be all of them.
            needed = view.needed(self.form.shown)
            has_more = any(without([card], needed) for card in self.mentioned)
            return without(face_up, self.mentioned) if has_more else ()
        down = [card for card in self.mentioned if not any(same_card(card, up) for up in face_up)]
        for seat in view.seats:
            others = [card for other in view.seats if other != seat for card in view.by(other)]
            own = view.by(seat, face_up=False)
            shown = [
                at
                for at, card in enumerate(own)
                if not without([card], down) and without([card], others)
            ]
            if shown:  # In a war that cannot be finished, a program may stop sooner.
                missing += without(own[: shown[-1]] if view.ran_out else own, self.mentioned)
        return missing

    @property
    def is_covered(self) -> bool:
        if not self._was_covered:
            self._was_covered = not without(self.view.needed(self.form.shown), self.mentioned)
        return self._was_covered

    @property
    def leaves_out_cards(self) -> bool:
        """Whether any face-up card has gone unprinted."""
        face_up = self.view.needed(Shown.FACE_UP)
        return self._has_left_out_cards or bool(without(face_up, self.mentioned))

    def advance(self) -> None:
        if missing := self.missing():
            raise self.other_cards(missing)
        self._has_left_out_cards = self.leaves_out_cards
        self.agreed = self.view.number
        if self.following is None:
            raise DiffersError("")
        self.won_in |= dict.fromkeys(self.view.pot, self.view.number)
        self._open(self.following)

    def round_number(self, fact: Fact) -> None:
        """Some programs count each step of a war as a round, so only a jump is followed."""
        before = self.their_round
        step = fact.number - (min(1, fact.number) if before is None else before)
        if step < 0 and self.agreed:
            raise ValueError(f"line {fact.line:,} begins another game: check one game at a time")
        self.their_round = fact.number
        self.unread.discard(fact.line)
        self.is_announced_over |= step > 0 and self.is_covered
        skipped = step - (before is not None)
        if skipped > 0 and self.is_covered and not self.view.round.depth:
            self.agreed, self.left_out = self.view.number, self.left_out + skipped
            last = self.view.number + skipped
            round = (
                self._following.round if self._following and skipped == 1 else self.game.play(last)
            )
            if round is None:
                raise DiffersError("")
            self._open(RoundView(round))
            self.mentioned += self.view.pot

    def seat_of(self, fact: Fact) -> int:
        """0 if it is not known."""
        return fact.who if isinstance(fact.who, int) else self.seats.get(fact.who, 0)

    def note(self, what: str, fact: Fact, count: int = 1) -> None:
        self.compared[what] += count
        self.unread.discard(fact.line)

    def begin_if_repeated(self, slot: str) -> None:
        """With no cards to go by, a slot that comes again belongs to the next round."""
        if self.form.shown == Shown.NONE and self.uses[slot] and not self._is_final_summary():
            self.advance()

    def _is_final_summary(self) -> bool:
        is_short = self.is_last and len(self.facts) - self.at <= 2 * len(self.view.seats) + 1
        return is_short and all(each.kind != Kind.ROUND for each in self.facts[self.at :])

    def text(self, cards: Hand) -> str:
        return hand_text(cards, self.game.settings.deck.numbered) or "nothing"

    def laid_text(self) -> str:
        laid = enumerate(laid_by_player(self.view.round, self.game.settings.deck.numbered), start=1)
        taker = f"; P{self.view.taker} takes the pot" if self.view.taker else ""
        return ", ".join(f"P{seat} lays {cards}" for seat, cards in laid if cards) + taker

    def other_cards(self, missing: Hand) -> DiffersError:
        return DiffersError("cards", self.laid_text(), self._never_again(missing))

    def _never_again(self, missing: Hand) -> Strays | None:
        """With no piles to go by, a card has vanished if a long printout never shows it again."""
        later = [card for fact in self.facts[self.at :] for card in fact.cards] if missing else []
        deck, won_in = self.game.settings.deck.cards, self.won_in
        if len(later) < _PASSES_TO_MISS_SEVERAL * len(deck) or not later[0].suit:
            return None
        unseen = set(deck) - set(later) - set(self.mentioned)
        rounds = [won_in[card] for card in missing if card in unseen and card in won_in]
        gone = tuple(card for card in won_in if card in unseen and won_in[card] in rounds[:1])
        is_sure = len(gone) * len(later) >= _PASSES_TO_MISS_ONE * len(deck)
        return Strays(rounds[0], len(gone), 0, gone) if is_sure else None
