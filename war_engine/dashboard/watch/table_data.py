"""What the Watch table is sent: a window of a game's rounds, and then its win chances."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, Self

from war_engine.answers.settings_words import player_names
from war_engine.dashboard.card_table.captions import Narrator
from war_engine.dashboard.card_table.components import short_id
from war_engine.dashboard.card_table.frames import FrameMaker, banner
from war_engine.dashboard.watch.chance_sentences import chance_text, chances_note, turn_marker
from war_engine.game.words import counted
from war_engine.running.runner import Resources, call
from war_engine.running.stop import Stop
from war_engine.single_game.replays import Game
from war_engine.single_game.win_chance import WinChance

LONGEST_SHOWN_WHOLE = 5000
WINDOW_ROUNDS = 1000
_MOST_SHUFFLED_CARDS = 150_000  # A shuffler's whole hand is sent for every round.


@dataclass(frozen=True)
class Window:
    """From the position after round `first` to the end of round `last`."""

    game: Game
    first: int
    last: int

    @classmethod
    def around(cls, game: Game, round: int) -> Self:
        size = LONGEST_SHOWN_WHOLE if game.rounds <= LONGEST_SHOWN_WHOLE else WINDOW_ROUNDS
        if any(strategy.shuffles_hand for strategy in game.settings.strategies):
            size = min(size, _MOST_SHUFFLED_CARDS // len(game.settings.deck.cards))
        first = max(0, round - 1) // size * size
        return cls(game, first, min(game.rounds, first + size))

    @property
    def id(self) -> str:
        return short_id(self.game.settings, self.game.number, self.game.choices, self.first)

    def snapshots(self, resources: Resources) -> Iterator[str]:
        """A window is also the job of making its frames."""
        yield call(resources, self.to_json)

    def to_json(self, stop: Stop | None = None) -> str:
        """Text, because frames take far more memory as objects while they wait in the cache."""
        game, maker = self.game, FrameMaker(Narrator(self.game.settings))
        frames: list[dict[str, Any]] = []
        for round in islice(game.stream(self.first, stop), self.last - self.first):
            if not frames:
                table = maker.table(round.before)
                frames.append(maker.opening(self.first, round.before))
            frames += maker.frames(round)
        table["seats"][0]["isYou"] = game.choices is not None
        loop = None
        if game.period:
            label = f"A loop of {counted(game.period, 'round')} starts"
            loop = {"start": game.loop_start, "label": label}
            for frame in [frame for frame in frames if frame["round"] == game.loop_start][-1:]:
                frame["caption"] += f" {label} here."
        if self.last == game.rounds:
            frames[-1]["caption"] += " " + game.summary
        window = {"first": self.first, "last": self.last, "rounds": game.rounds, "loop": loop}
        data = window | {"table": table, "frames": frames, "banner": banner(game, maker.narrator)}
        return json.dumps(data, separators=(",", ":"))

    def chance_data(self, chances: list[WinChance], is_final: bool) -> dict[str, Any]:
        players = range(1, self.game.settings.rules.players + 1)
        points = [
            {
                "round": chance.round,
                "values": [round(chance.of(player), 4) for player in players],
                "texts": [chance_text(chance, player) for player in players],
            }
            for chance in chances
        ]
        data = {"id": self.id, "points": points}
        if not is_final:
            return data
        turn = turn_marker(chances, self.game.winner, player_names(self.game.settings))
        note = chances_note(chances, self.first, self.last)
        return data | {"turn": turn, "note": note}
