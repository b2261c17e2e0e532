"""Whether our games agree with the published figures, in plain words."""

from collections.abc import Sequence

from war_engine.dashboard.published.claims import FEWEST_GAMES, Check, Verdict


def verdict_sentence(checks: Sequence[Check]) -> str:
    verdicts = [check.verdict for check in checks]
    if Verdict.TOO_FEW_GAMES in verdicts:
        return f"Too few games to say: it takes at least {FEWEST_GAMES:,} for each figure."
    if wrong := verdicts.count(Verdict.DISAGREES):
        return f"Not quite: our games disagree with {wrong} of {len(checks)} published figures."
    return f"Yes: our games agree with all {len(checks)} published figures."
