"""What just happened at the table, in words."""

from collections.abc import Sequence
from dataclasses import dataclass

from war_engine.answers.names import shortened
from war_engine.game.cards import ACE, JOKER, Card
from war_engine.game.deals import face_down_after
from war_engine.game.events import (
    ForcedTie,
    Laid,
    PickedUp,
    RanOut,
    Removed,
    Round,
    Shuffled,
    Tie,
    Took,
    Upset,
)
from war_engine.game.rules import WarSize
from war_engine.game.words import capitalised, counted, listed
from war_engine.settings import Settings
from war_engine.single_game.replays import Game
from war_engine.strategies.built_in import BUILT_IN

_FACE_WORDS = {11: "jack", 12: "queen", 13: "king", ACE: "ace"}
_ORDINALS = {2: "second", 3: "third", 4: "fourth", 5: "fifth"}
_MOST_PLAYERS_LISTED = 3
_MOST_CARDS_LISTED = 10


def _sentence(text: str, mark: str = ".") -> str:
    return capitalised(text) + mark


@dataclass(frozen=True)
class Narrator:
    """With `playing`, it speaks to player 1 and tells only what they may see."""

    settings: Settings
    playing: bool = False

    def name(self, player: int) -> str:
        if self.playing:
            rival = self.settings.player(2) if self.settings.names[1:] else "the computer"
            return "you" if player == 1 else rival
        return self.settings.player(player)

    def _whose(self, player: int) -> str:
        return "your" if self.playing and player == 1 else self.name(player) + "'s"

    def _do(self, players: Sequence[int], verb: str, singular: str = "") -> str:
        """A subject with its verb in agreement."""
        if len(players) > 1 and not (self.playing or self.settings.names):
            return f"players {listed(map(str, players))} {verb}"
        subject = listed(map(self.name, players))
        is_plural = len(players) > 1 or (self.playing and players[0] == 1)
        return f"{subject} {verb if is_plural else singular or verb + 's'}"

    def _rank(self, card: Card) -> str:
        if card.rank == JOKER:
            return "joker"
        words = {} if self.settings.deck.numbered else _FACE_WORDS
        return words.get(card.rank, str(card.rank))

    def _a(self, card: Card) -> str:
        rank = self._rank(card)
        return f"{'an' if rank[0] in 'a8' or rank in ('11', '18') else 'a'} {rank}"

    def sees_order(self, round: Round) -> bool:
        """A player cannot follow the order of a war's pot that someone else takes."""
        is_own = round.took is not None and round.took.player == 1
        return (
            not self.playing
            or is_own
            or not (round.depth or round.before.pot or self.settings.rules.hide_pots)
        )

    def captured_aces(self, round: Round) -> list[Laid]:
        aces = round.captured(self.settings.deck.ace)
        return [ace for ace in aces if ace.face_up or self.sees_order(round)]

    def _has_order(self, took: Took) -> bool:
        """One card has no order, and that of a score pile never matters."""
        return len(took.cards) > 1 and not self.settings.rules.is_one_pass

    def letters(self, took: Took) -> str:
        """The template's letter for each card of the pot, if a template ordered it."""
        strategy = self.settings.strategies[took.player - 1]
        is_template = strategy.is_template
        if strategy.clauses:
            is_template = strategy.clauses[took.clause].order_text not in BUILT_IN
        if took.by_hand or not is_template or self.settings.rules.is_one_pass:
            return ""
        return strategy.orders[took.clause].letters_from(took.place, len(took.cards))

    def _clause(self, took: Took) -> str:
        """Which of a recipe's clauses chose the order, if it had a choice."""
        clauses = self.settings.strategies[took.player - 1].clauses
        if took.by_hand or len(clauses) < 2 or not self._has_order(took):
            return ""
        clause = clauses[took.clause]
        text = shortened(clause.text if clause.conditions else f"else: {clause.text}")
        return f"Row {took.clause + 1} chose the order: “{text}”."

    def dealt(self, held: Sequence[int]) -> str:
        if len(set(held)) == 1:
            return f"The cards are dealt: {held[0]} each."
        return f"The cards are dealt: {listed(map(str, held))}."

    def left_over(self, pot: Sequence[Laid]) -> str:
        return f"Nobody finished that war, so its {len(pot)} cards wait for the next winner."

    def pile_moved(self, event: PickedUp | Shuffled) -> str:
        if isinstance(event, PickedUp):
            return _sentence(f"{self._do([event.player], 'pick')} up the side pile")
        return _sentence(self._do([event.player], "shuffle"))

    def laid_down(self, cards: Sequence[Laid]) -> str:
        players = sorted({laid.player for laid in cards})
        count, uneven = divmod(len(cards), len(players))
        amount = "cards" if uneven else counted(count, "card")
        each = " each" if len(players) > 1 and not uneven else ""
        return _sentence(f"{self._do(players, 'lay')} {amount}{each} face down")

    def turned_up(self, cards: Sequence[Laid]) -> str:
        if len(cards) > _MOST_PLAYERS_LISTED:
            return f"{len(cards)} players turn up a card."
        first, *others = cards
        parts = [f"{self._do([first.player], 'turn')} up {self._a(first.card)}"]
        parts += [f"{self.name(laid.player)} {self._a(laid.card)}" for laid in others]
        return _sentence(", ".join(parts))

    def fights_on(self, player: int, card: Card) -> str:
        return _sentence(f"{self._whose(player)} last card, {self._a(card)}, stays and fights")

    def wins(self, player: int, card: Card, is_upset: bool) -> str:
        rules, why = self.settings.rules, ""
        if rules.low_wins and card.rank != JOKER and not is_upset:
            why = f" as the {'lower' if rules.players == 2 else 'lowest'} card"
        return _sentence(f"{self._whose(player)} {self._rank(card)} wins{why}")

    def upset(self, upset: Upset, showing: dict[int, Card]) -> str:
        low, high = (self._rank(showing[side[0]]) for side in (upset.players, upset.beaten))
        if self.settings.rules.low_wins:
            return f"The weakest card beats the strongest: {low} over {high}."
        return f"The lowest card beats the highest: {low} over {high}."

    def forced(self, forced: ForcedTie, card: Card) -> str:
        if len(forced.players) > 1:
            return f"The {self._rank(card)}s force a tie."
        return _sentence(f"{self._whose(forced.players[0])} {self._rank(card)} forces a tie")

    def tie(self, tie: Tie, card: Card, is_forced: bool) -> str:
        rules, words = self.settings.rules, self._war(tie, card, is_forced)
        if rules.war_size == WarSize.FIXED:
            return words
        down = counted(face_down_after(card.rank, self.settings.deck.ace, rules), "card")
        return f"{words} {_sentence(f'{self._a(card)} calls for {down} face down and one face up')}"

    def tie_without_war(self, tied: Sequence[int], card: Card, is_forced: bool) -> str:
        if is_forced:
            return "Nobody wins the round."
        if self.settings.rules.players == 2:
            return "A tie: nobody wins the round."
        return _sentence(
            f"{self._do(tied, 'tie')} with {self._a(card)} each: nobody wins the round"
        )

    def _war(self, tie: Tie, card: Card, is_forced: bool) -> str:
        if tie.depth > 1:
            nth = f"A {_ORDINALS[tie.depth]} tie" if tie.depth in _ORDINALS else f"Tie {tie.depth}"
            return f"{nth}: the war goes on!"
        if is_forced:
            return "War!"
        if self.settings.rules.players == 2:
            return "A tie: war!"
        return _sentence(f"{self._do(tie.players, 'tie')} with {self._a(card)} each: war", "!")

    def ran_out(self, event: RanOut) -> str:
        text = f"{self._do(event.players, 'have', 'has')} no card left for the war"
        if self.settings.rules.is_one_pass:
            text += ", so the cards on the table go to nobody"
        return _sentence(text)

    def removed(self, round: Round, removed: Removed) -> str:
        cards = sorted(removed.cards, key=lambda laid: laid.player)
        total = f"That makes {counted(round.after.gone, 'card')} gone."
        if removed.tied:
            return " ".join([f"The {len(cards)} cards leave the game.", total, *self._out(round)])
        lost = f"{len(cards)} cards"
        if len(cards) <= _MOST_PLAYERS_LISTED:
            lost = listed(f"{self._whose(laid.player)} {self._rank(laid.card)}" for laid in cards)
        margin = counted(self.settings.rules.casualties, "rank")
        within = margin if self.settings.rules.casualties == 1 else f"at most {margin}"
        leave = "leaves" if len(cards) == 1 else "leave"
        return f"Beaten by {within}, {lost} {leave} the game. {total}"

    def _out(self, round: Round) -> list[str]:
        """Nobody is out of a game of one pass: it ends for all at once."""
        piles = enumerate(zip(round.before.held, round.after.held, strict=True), start=1)
        out = [player for player, (before, after) in piles if before and not after]
        if not out or self.settings.rules.is_one_pass:
            return []
        return [_sentence(f"{self._do(out, 'are', 'is')} out")]

    def took(self, round: Round, took: Took) -> str:
        text = f"{self._do([took.player], 'take')} {counted(len(took.cards), 'card')}"
        if self.settings.rules.is_one_pass:
            text += f", for a score of {len(round.after.side_piles[took.player - 1])}"
        elif len(took.cards) == 1:
            text += f": the {self._rank(took.cards[0])}"
        elif not self.sees_order(round):
            text += ", in an order you cannot see"
        elif len(took.cards) <= _MOST_CARDS_LISTED:
            text += f" in the order {', '.join(map(self._rank, took.cards))}"
            if letters := self.letters(took):
                text += f" (by the letters {' '.join(letters)})"
        sentences = [_sentence(text)]
        # The clause would give away the order, and 'has A' a face-down card.
        if self.sees_order(round) and (clause := self._clause(took)):
            sentences.append(clause)
        if aces := self.captured_aces(round):
            prize = "an ace" if len(aces) == 1 else f"{len(aces)} aces"
            deck = self.settings.deck
            cheer = "!" if deck.strongest == deck.ace else ", but aces are weak in this game."
            sentences.append(f"That captures {prize}{cheer}")
        if self.settings.rules.wars_to_win and round.after.wars_won != round.before.wars_won:
            won = round.after.wars_won[took.player - 1]
            sentences.append(f"That is war {won} of the {self.settings.rules.wars_to_win} needed.")
        return " ".join(sentences + self._out(round))

    def victory(self, winner: int) -> str:
        return _sentence(self._do([winner], "win"), "")

    def ended(self, game: Game) -> str:
        if game.winner is None:
            return game.summary
        said = _sentence(f"{self.settings.player(game.winner)} wins", "")
        return self.victory(game.winner) + game.summary.removeprefix(said)
