"""Strategies' labels where room is short. A recipe with no name is labelled by all its text."""

from collections import Counter
from collections.abc import Sequence

from war_engine.results.lineup import Scores

LONGEST_IN_SENTENCE = 48


def shortened(label: str, longest: int = LONGEST_IN_SENTENCE) -> str:
    """Cut in the middle, because recipes that begin alike often differ in their last order."""
    if len(label) <= longest:
        return label
    end = (longest - 1) // 3
    head, tail = label[: longest - 1 - end], label[-end:]
    # Between words, where there are several.
    return f"{head.rpartition(' ')[0] or head}…{tail.partition(' ')[2] or tail}"


def told_apart(labels: Sequence[str], longest: int = LONGEST_IN_SENTENCE) -> list[str]:
    """Shortened, and numbered where two would then read the same."""
    distinct: list[str] = []
    seen: Counter[str] = Counter()
    for label in (shortened(label, longest) for label in labels):
        numbered = label
        while numbered in distinct:
            seen[label] += 1
            numbered = f"{label} ({seen[label] + 1})"
        distinct.append(numbered)
    return distinct


def short_labels(result: Scores, longest: int = LONGEST_IN_SENTENCE) -> dict[str, str]:
    """By the keys of the result's tables."""
    labels = result.job.labels
    return dict(zip(labels, told_apart([*labels.values()], longest), strict=True))
