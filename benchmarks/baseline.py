"""The yardstick for speed: standard War in straightforward Python, with no statistics."""

import random
import time
from collections import deque

DECK = [rank for rank in range(13) for _ in range(4)]
WAR_CARDS = 4  # three down and one up


def play_game(chance: random.Random) -> None:
    cards = DECK.copy()
    chance.shuffle(cards)
    left, right = deque(cards[0::2]), deque(cards[1::2])
    while left and right:
        left_card = left.popleft()
        right_card = right.popleft()
        table = [left_card, right_card]
        while left_card == right_card:
            if min(len(left), len(right)) < WAR_CARDS:
                return
            for _ in range(WAR_CARDS):
                left_card = left.popleft()
                right_card = right.popleft()
                table += left_card, right_card
        chance.shuffle(table)
        if left_card > right_card:
            left.extend(table)
        else:
            right.extend(table)


def games_per_second(games: int = 3000) -> float:
    """In CPU time."""
    chance, began = random.Random(1), time.process_time()
    for _ in range(games):
        play_game(chance)
    return games / (time.process_time() - began)
