"""War as a student might write it, with habits and bugs to choose. It shares no code with ours."""

import random
from dataclasses import dataclass, field


@dataclass
class Program:
    seed: int = 1
    ranks: int = 13
    face_down: int = 3
    side_piles: bool = False  # shuffled when picked up
    habits: set = field(default_factory=set)
    bug: str = ""

    def __post_init__(self):
        self.chance, self.lines = random.Random(self.seed), []
        deck = [rank for rank in range(15 - self.ranks, 15) for _ in range(4)]
        self.chance.shuffle(deck)
        self.hands, self.won = [deck[::2], deck[1::2]], [[], []]

    def show(self):
        step = -1 if "top last" in self.habits else 1
        piles = [
            f"{hand[::step]}" + f" + {won}" * self.side_piles
            for hand, won in zip(self.hands, self.won, strict=True)
        ]
        self.lines.append("piles: " + " | ".join(piles))

    def pick_up(self, seat):
        if not self.hands[seat]:
            self.hands[seat], self.won[seat] = self.won[seat], []
            self.chance.shuffle(self.hands[seat])

    def held(self, seat):
        return len(self.hands[seat]) + len(self.won[seat])

    def lay(self, pot):
        for seat in 0, 1:
            self.pick_up(seat)
            pot.append(self.hands[seat].pop(0))

    def take(self, seat, pot):
        self.chance.shuffle(pot)
        pile = self.won[seat] if self.side_piles else self.hands[seat]
        at = 0 if self.bug == "on top" else len(pile)
        pile[at:at] = pot
        if "picks up at once" in self.habits:
            self.pick_up(0), self.pick_up(1)

    def play_round(self):
        """The winner of the game or 0, if a war ends it."""
        pot = []
        self.lay(pot)
        while pot[-2] == pot[-1] and self.bug != "ties go to player 1":
            if "during wars" in self.habits:
                self.show()
            needed = self.face_down + 1
            if min(held := [self.held(0), self.held(1)]) < needed:
                winner = (held[0] != held[1]) * (1 + (held[1] > held[0]))
                if winner and "hands the pot over" in self.habits:
                    self.take(winner - 1, pot)
                return winner
            for step in range(needed):
                self.lay([] if self.bug == "drops face-down cards" and step == 0 else pot)
        one, two = pot[-2:]
        self.take(int((two > one) != (self.bug == "lower wins")), pot)
        if self.bug == "doubles a card" and len(pot) > 2:
            self.hands[0].append(one)
        return None

    def log(self, most_rounds=3000):
        winner = None
        for _ in range(most_rounds):
            self.show()
            if "twice" in self.habits:
                self.show()
            winner = self.play_round()
            if winner is None and not (self.held(0) and self.held(1)):
                winner = 1 if self.held(0) else 2
            if winner is not None:
                break
        if "only at the top" not in self.habits:
            self.show()
        if winner is not None:
            self.lines.append(f"winner: {3 - winner if self.bug == 'wrong winner' else winner}")
        return "\n".join(self.lines) + "\n"
