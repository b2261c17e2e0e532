"""War as a student might write it, sharing no code with ours, and printed in many styles."""

import random
from dataclasses import dataclass
from itertools import chain

FACES = {11: "Jack", 12: "Queen", 13: "King", 14: "Ace"}
SUITS = {"S": "Spades♠", "H": "Hearts♥", "D": "Diamonds♦", "C": "Clubs♣"}


def _letter(rank):
    return FACES.get(rank, "")[:1] or str(rank)


SPELLINGS = {
    "short": lambda rank, suit: _letter(rank) + suit,
    "poker": lambda rank, suit: _letter(rank).replace("10", "T") + suit.lower(),
    "sign": lambda rank, suit: _letter(rank) + SUITS[suit][-1],
    "sign first": lambda rank, suit: f"[{SUITS[suit][-1]}{_letter(rank)}]",
    "words": lambda rank, suit: f"the {FACES.get(rank, rank)} of {SUITS[suit][:-1]}",
    "suit first": lambda rank, suit: f"{SUITS[suit][:-1]} {FACES.get(rank, rank)}",
    "object": lambda rank, suit: f"Card(rank={rank}, suit='{SUITS[suit][:-1]}')",
    "letter": lambda rank, suit: _letter(rank),
    "face": lambda rank, suit: str(FACES.get(rank, rank)),
    "number": lambda rank, suit: str(rank),
}
NAMES = [("Player 1", "Player 2"), ("Ada", "Ben"), ("P0", "P1"), ("You", "Computer")]


@dataclass(frozen=True)
class Style:
    """Format strings. One with {who} is printed for each player."""

    up: str = ""
    won: str = ""
    deal: str = ""
    head: str = ""
    tie: str = ""
    down: str = ""
    war_up: str = ""
    after: str = ""
    end: str = ""


STYLES = {
    "a card a line": Style("{who} plays {card}", "{winner} wins the round!\n", tie="A war begins!"),
    "counts after": Style(
        "{who} draws {card}.",
        "{winner} takes {pot} cards.",
        head="--- Round {n} ---",
        tie="WAR! Each lays 3 cards face down.",
        after="{who} has {held} cards left",
        end="Game over after {n} rounds. {winner} wins the game!",
    ),
    "counts first": Style(
        "{a}: {x} vs {b}: {y}",
        "Winner: {winner}",
        head="Turn {n}\n{a}: {ha} cards, {b}: {hb} cards",
        down="{who} puts down XX XX XX",
    ),
    "counts as laid": Style("{who} flips {card} ({held} left)", "{winner} wins", tie="Tie!"),
    "piles": Style(
        "{who} lays {card}",
        "The pot goes to {winner}",
        deal="Deck: {deck}\n{a} hand: {pa}\n{b} hand: {pb}",
        down="{who} hides {cards}",
        after="{who} holds {held}:\n  {rows}",
    ),
    "piles first": Style(
        "{x} against {y}", "{winner} collects {pots}", head="Battle #{n}\n{a}: {pa}\n{b}: {pb}"
    ),
    "bottom first": Style(
        "{who} shows {card}", deal="{a} is dealt {ra}\n{b} is dealt {rb}", after="{who}: [{turned}]"
    ),
    "one line": Style(
        "{n}. {a} {x} - {b} {y}",
        "  => {winner} wins. Score {ha}-{hb}",
        war_up="  war: {a} {x} - {b} {y}",
    ),
    "repeats": Style(
        "{who} turns {card}",
        "{high} beats {low}, so {winner} wins {pots}",
        deal="Welcome to War! The higher card wins.",
        war_up="War card for {who}: {card}",
        after="{who} total wins: {wins}",
    ),
    "a logger": Style(
        "2024-03-01 10:15:02,117 INFO {who} played \x1b[31m{card}\x1b[0m",
        "2024-03-01 10:15:02,118 INFO {winner} won round {n}",
    ),
    "wars untold": Style("{a} plays {x}, {b} plays {y}", "{winner} wins", war_up="War!"),
    "only counts": Style(won="Round {n}: {a} has {ha} cards, {b} has {hb} cards"),
    "only piles": Style(won="Round {n}", deal="{a}: {pa}\n{b}: {pb}", after="{who}: {pile}"),
    "bare counts": Style("{x} v {y}", "{ha}-{hb}"),
    "bare": Style("{x} {y}"),
    "a table": Style(
        "{n},{x},{y},", "{n},,,{winner}", deal="Round,Player 1 Card,Player 2 Card,Winner"
    ),
}


def shuffled_hands(seed, size=26):
    deck = [(rank, suit) for rank in range(2, 15) for suit in SUITS]
    random.Random(seed).shuffle(deck)
    return [deck[:size], deck[size : 2 * size]]


def hand_texts(hands):
    return [" ".join(SPELLINGS["short"](*card) for card in hand) for hand in hands]


def printout(hands, style, spelling="short", names=NAMES[0], face_down=3, bug="", rounds=120):
    """The winner's cards go under first. A player too short for a war loses at once."""
    piles, lines, wins, spell = [list(hand) for hand in hands], [], [0, 0], SPELLINGS[spelling]
    known = {"n": 0, "a": names[0], "b": names[1]}

    def text(cards):
        return ", ".join(spell(*card) for card in cards)

    known["deck"] = text(chain(*zip(*hands, strict=True)))

    def say(form, **each):
        for seat, pile in zip("ab", piles, strict=True):
            known.update(
                {f"h{seat}": len(pile), f"p{seat}": text(pile), f"r{seat}": text(pile[::-1])}
            )
        for seat in range(1 + ("{who}" in form) if form else 0):
            pile = piles[seat]
            rows = "\n  ".join(text(pile[at : at + 13]) for at in range(0, len(pile), 13))
            own = {"who": names[seat], "held": len(pile), "wins": wins[seat], "rows": rows}
            own |= {"pile": text(pile), "turned": text(pile[::-1])}
            lines.append(form.format(**known | own | {key: at[seat] for key, at in each.items()}))

    say(style.deal)
    while all(piles) and known["n"] < rounds:
        known["n"] += 1
        say(style.head)
        laid, form = [[], []], style.up
        while True:
            up = [pile.pop(0) for pile in piles]
            laid = [[*own, card] for own, card in zip(laid, up, strict=True)]
            known.update(x=text(up[:1]), y=text(up[1:]), high=text([max(up)]), low=text([min(up)]))
            say(form, card=[known["x"], known["y"]])
            if up[0][0] != up[1][0] or bug == "no war":
                break
            say(style.tie)
            if min(map(len, piles)) <= face_down:
                known["winner"] = names[len(piles[1]) > len(piles[0])]
                say(style.end)
                return "\n".join(lines)
            down, form = [pile[:face_down] for pile in piles], style.war_up or style.up
            piles[:] = [pile[face_down:] for pile in piles]
            say(style.down, cards=[*map(text, down)])
            if bug != "drops":
                laid = [own + more for own, more in zip(laid, down, strict=True)]
        ranks = [1 if bug == "ace low" and rank == 14 else rank for rank, _ in up]
        winner = int(ranks[1] > ranks[0])
        pot = laid[winner] + laid[1 - winner]
        piles[winner] += pot + pot[:1] * (bug == "doubles" and len(pot) > 2)
        wins[winner] += 1
        known.update(winner=names[winner], pot=len(pot), pots=text(pot))
        say(style.won)
        say(style.after)
    if not all(piles):
        say(style.end)
    return "\n".join(lines)
