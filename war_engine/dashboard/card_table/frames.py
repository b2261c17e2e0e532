"""Rounds as the table shows them: frames of plain moves, so that the browser needs no rules.

The moves, which state.js applies, are:

    ["lay", [[player, card, face_up], ...]]    from the top of each hand to the table
    ["pick_up", player]                        the side pile becomes the hand
    ["shuffle", player, cards]                 the hand's new order
    ["gather"]                                 the cards on the table stay as a pot
    ["remove", [[player, card], ...]]          each player's last card laid leaves the game
    ["take", player, pile, cards, letters]     everything on the table goes under a pile
    ["score", places, wars_won]                each template's place, and the wars won

A card is its text, such as "10H", or None if the viewer may not see it.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from war_engine.answers.names import shortened
from war_engine.answers.palette import seat_colours
from war_engine.dashboard.card_table.captions import Narrator
from war_engine.game.cards import Card, card_text, rank_text
from war_engine.game.events import (
    Event,
    ForcedTie,
    PickedUp,
    Play,
    Position,
    RanOut,
    Removed,
    Round,
    Shuffled,
    Tie,
    Took,
    Upset,
)
from war_engine.game.rules import Ties, Winnings
from war_engine.game.words import capitalised
from war_engine.single_game.replays import Game

Frame = dict[str, Any]

_LONGEST_ON_PLATE = 32


def _is_face_down(event: Event) -> bool:
    return isinstance(event, Play) and not any(laid.face_up for laid in event.cards)


def _beats(round: Round) -> list[list[Event]]:
    """The round's events, in groups of one frame. A war's face-down plays share a frame."""
    beats: list[list[Event]] = []
    pile_moves: list[Event] = []
    for event in round.events:
        if isinstance(event, PickedUp | Shuffled):
            pile_moves.append(event)
            continue
        if not (
            isinstance(event, Tie | Upset | ForcedTie)
            or (_is_face_down(event) and _is_face_down(beats[-1][-1]))
        ):
            beats.append([])
        beats[-1] += [*pile_moves, event]
        pile_moves = []
    return beats


class FrameMaker:
    def __init__(self, narrator: Narrator) -> None:
        self.narrator = narrator
        self.settings = settings = narrator.settings
        self._texts = {
            card: card_text(card, settings.deck.numbered) for card in settings.deck.cards
        }
        self._winnings_pile = "hand" if settings.rules.winnings == Winnings.UNDER else "side"
        self._keeps_score = settings.rules.wars_to_win or any(
            each.is_template for each in settings.strategies
        )

    def texts(self, cards: Iterable[Card], in_view: bool = False) -> list[str | None]:
        shown = in_view or not self.narrator.playing
        return [self._texts[card] if shown else None for card in cards]

    def table(self, position: Position) -> dict[str, Any]:
        """What does not change in a game, and the position that the frames start from."""
        deck, rules = self.settings.deck, self.settings.rules.in_effect()
        seats = [
            {
                "name": capitalised(
                    self.narrator.name(seat + 1).replace("the computer", "computer")
                ),
                "strategy": shortened(strategy.label, _LONGEST_ON_PLATE),
                "fullStrategy": strategy.text,
                "template": strategy.order.letters if strategy.is_template else "",
                "isNamed": bool(strategy.name),
                "colour": seat_colours(self.settings.strategies)[seat],
            }
            for seat, strategy in enumerate(self.settings.strategies)
        ]
        start = {
            "hand": [self.texts(hand) for hand in position.hands],
            "side": [self.texts(pile) for pile in position.side_piles],
            "pot": self.texts(laid.card for laid in position.pot),
            "gone": position.gone,
            "places": position.places,
            "warsWon": position.wars_won,
        }
        return {
            "seats": seats,
            "start": start,
            "cards": len(deck.cards),
            "ace": rank_text(deck.ace, deck.numbered),
            "sidePiles": self._winnings_pile == "side",
            "isOnePass": rules.is_one_pass,
            "removesCards": rules.removes_cards or deck.cards_out > 0,
            "clash": "war" if rules.ties == Ties.WAR else "tie",
            "warsToWin": rules.wars_to_win,
        }

    def opening(self, after: int, position: Position) -> Frame:
        caption = f"After round {after:,}." if after else self.narrator.dealt(position.held)
        return {"round": after, "moves": [], "caption": caption}

    def frames(self, round: Round) -> Iterator[Frame]:
        """`best` names the players whose card is lit. Watch can jump to `war`, `tie` and `ace`."""
        beats = _beats(round)
        showing: dict[int, Card] = {}
        fighters: set[int] = set()
        for index, beat in enumerate(beats):
            frame: Frame = {"round": round.number, "moves": []}
            words = []
            if index == 0 and round.before.pot:
                frame["moves"].append(["gather"])
                words.append(self.narrator.left_over(round.before.pot))
            if isinstance(beat[0], Took):
                words.append(self._take(frame, round, beat[0]))
            elif isinstance(beat[0], Removed):
                leaving = [[laid.player, self._texts[laid.card]] for laid in beat[0].cards]
                frame["moves"].append(["remove", leaving])
                words.append(self.narrator.removed(round, beat[0]))
            elif isinstance(beat[0], RanOut):
                fighters -= set(beat[0].players)
                words.append(self.narrator.ran_out(beat[0]))
            else:
                words += self._lay(frame, beat, showing)
                following = beats[index + 1][0] if index + 1 < len(beats) else None
                words += self._compare(frame, round, beat, following, showing, fighters)
            yield frame | {"caption": " ".join(words)}

    def _lay(self, frame: Frame, beat: list[Event], showing: dict[int, Card]) -> list[str]:
        words, up, down = [], [], []
        for event in beat:
            if isinstance(event, Play):
                column = [
                    [laid.player, *self.texts([laid.card], laid.face_up), laid.face_up]
                    for laid in event.cards
                ]
                frame["moves"].append(["lay", column])
                up += [laid for laid in event.cards if laid.face_up]
                down += [laid for laid in event.cards if not laid.face_up]
            elif isinstance(event, PickedUp):
                frame["moves"].append(["pick_up", event.player])
                words.append(self.narrator.pile_moved(event))
            elif isinstance(event, Shuffled):
                frame["moves"].append(["shuffle", event.player, self.texts(event.hand)])
                words.append(self.narrator.pile_moved(event))
        showing |= {laid.player: laid.card for laid in up}
        if down:
            words.append(self.narrator.laid_down(down))
        if up:
            words.append(self.narrator.turned_up(up))
        return words

    def _compare(
        self,
        frame: Frame,
        round: Round,
        beat: list[Event],
        following: Event | None,
        showing: dict[int, Card],
        fighters: set[int],
    ) -> list[str]:
        """Say how the cards compared, if this play was followed by a tie or a winner."""
        tie = beat[-1] if isinstance(beat[-1], Tie) else None
        if not tie and not isinstance(following, Took | Removed):
            return []
        laid = {card.player for event in beat if isinstance(event, Play) for card in event.cards}
        words = [self.narrator.fights_on(who, showing[who]) for who in sorted(fighters - laid)]
        upsets = [event for event in beat if isinstance(event, Upset)]
        words += [self.narrator.upset(upset, showing) for upset in upsets]
        tied = tie.players if tie else round.removed.tied if round.removed else ()
        if not tied:
            assert round.took
            winner = round.took.player
            frame["best"] = [winner]
            return [*words, self.narrator.wins(winner, showing[winner], bool(upsets))]
        forced = next((event for event in beat if isinstance(event, ForcedTie)), None)
        card, frame["best"] = showing[(forced.players if forced else tied)[0]], tied
        if forced:
            frame["forced"] = True
            words.append(self.narrator.forced(forced, card))
        if tie:
            fighters.clear()
            fighters.update(tied)
            frame["war"] = tie.depth
            words.append(self.narrator.tie(tie, card, bool(forced)))
        else:
            frame["tie"] = True
            words.append(self.narrator.tie_without_war(tied, card, bool(forced)))
        return words

    def _take(self, frame: Frame, round: Round, took: Took) -> str:
        in_view = self.narrator.sees_order(round)
        cards, letters = self.texts(took.cards, in_view), self.narrator.letters(took) * in_view
        frame["moves"].append(["take", took.player, self._winnings_pile, cards, letters])
        if self._keeps_score:
            frame["moves"].append(["score", round.after.places, round.after.wars_won])
        if self.narrator.captured_aces(round):
            frame["ace"] = took.player
        return self.narrator.took(round, took)


def banner(game: Game, narrator: Narrator) -> str:
    """The result, in the few words that fit across the table."""
    return narrator.victory(game.winner) if game.winner else game.outcome.capitalize()
