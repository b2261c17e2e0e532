"""The settings and games behind a chart, for when it is seen away from its page."""

from war_engine.contests.duels import DuelResult
from war_engine.contests.grids import GridResult
from war_engine.contests.league import LeagueResult
from war_engine.contests.template_search import Standings
from war_engine.game.settings import Settings
from war_engine.results.result import Result
from war_engine.wording import sentences, verdicts
from war_engine.wording.numbers import counted


def played(settings: Settings, games: int | None, each: str = "") -> str:
    count = f"{counted(games, 'game')}{each}. " if games else ""
    return f"{count}{' '.join(sentences.settings_text(settings).split())} Seed {settings.seed}."


def from_both_seats(base: Settings, count: str, remark: str = "") -> str:
    parts = (
        f"{count}, from both seats.",
        remark,
        sentences.rules_sentence(base),
        verdicts.swapped_deal_sentence(base),
        f"Seed {base.seed}.",
    )
    return " ".join(filter(None, parts))


def source(result: object) -> str | None:
    match result:
        case Result():
            return played(result.settings, result.games)
        case DuelResult():
            first = result.job.pairings[0]
            remark = f"Against {result.opponent_label}."
            if len({pairing.rules for pairing in result.job.pairings}) > 1:
                remark = f"{first.strategies[0].label} against {result.opponent_label}. First row:"
            return from_both_seats(first, f"{counted(2 * result.games, 'game')} each", remark)
        case LeagueResult():
            count = f"{counted(2 * result.games, 'game')} a pairing"
            return from_both_seats(result.job.base, count)
        case GridResult():
            fewest = min((cell.games for cell in result.played), default=0)
            varied = " and ".join(axis.label.lower() for axis in result.job.axes)
            seats = " from each seat" * any(
                result.job.swaps_seats(c.settings) for c in result.cells
            )
            each = f"{' or more' * result.is_cut_short}{seats} in each cell. Apart from {varied}"
            if result.job.base.deck.deals:
                return (
                    f"Every deal in each cell. Apart from {varied}: {played(result.job.base, None)}"
                )
            return f"{counted(fewest, 'game')}{each}: {played(result.job.base, None)}"
        case Standings():
            against = f"Against {result.settings.strategies[1].label}."
            count = f"{counted(result.games, 'game')} in all"
            return from_both_seats(result.settings, count, against)
    return None
