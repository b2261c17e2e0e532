"""A mistake as cards: the piles before, what was laid, what should follow and what did."""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from html import escape

from war_engine.classroom.piles.lines import Piles
from war_engine.game.cards import Hand, card_face

_COMPARED = "Should follow", "Your line"


def _faces(cards: Hand, others: Hand, numbered: bool) -> str:
    """Those that `others` lacks at that place are marked."""
    blocks = SequenceMatcher(None, cards, others, autojunk=False).get_matching_blocks()
    matched = {at for start, _, size in blocks for at in range(start, start + size)}
    faces = []
    for at, card in enumerate(cards):
        tag, colour = "span" if at in matched else "mark", "red" * (card.suit in ("H", "D"))
        faces.append(f'<{tag} class="{colour}">{card_face(card, numbered)}</{tag}>')
    return "".join(faces)


def as_html(rows: Mapping[str, Sequence[Piles]], numbered: bool) -> str:
    rivals = dict(zip(_COMPARED, _COMPARED[::-1], strict=True))
    parts = []
    for title, players in rows.items():
        parts.append(f"<b>{escape(title)}</b>")
        others = rows.get(rivals.get(title, title), players)
        for seat, (piles, other) in enumerate(zip(players, others, strict=True), start=1):
            hand = _faces(piles.hand, other.hand, numbered) or "<i>none</i>"
            won = f"<i>+</i>{_faces(piles.won, other.won, numbered)}" * bool(piles.won)
            score = f"<i>score {piles.score}</i>" * (piles.score is not None)
            parts.append(f"<div><i>Player {seat}</i><div>{hand}{won}{score}</div></div>")
    return f'<div class="piles">{"".join(parts)}</div>'
