"""A search for a template, and a recipe that someone is building, in sentences."""

from math import isnan

from war_engine.answers.names import shortened
from war_engine.answers.numbers import spoken_points, table_percent
from war_engine.answers.sources import of_both_seats
from war_engine.game.words import counted
from war_engine.questions.best_strategy.improvement import Attempt
from war_engine.questions.best_strategy.template_search import SearchResult, Standings
from war_engine.questions.strategies.words import losing_caveat, no_winner_text, points, wins_text
from war_engine.results.gaps import Gaps, is_real
from war_engine.results.lineup import Scores
from war_engine.strategies.built_in import BUILT_IN
from war_engine.strategies.clauses import QUESTIONS, Clause
from war_engine.strategies.recipes import clauses_of
from war_engine.strategies.strategy import Strategy


def search_sentence(result: SearchResult) -> str:
    fresh, winner = result.fresh, result.winner
    caveat = losing_caveat(fresh, winner) if is_real(fresh.edge(winner)) else " That shows no edge."
    alias = {"H": ", the same as High first", "L": ", the same as Low first"}.get(winner, "")
    deals = "over every deal" if result.standings.settings.deck.deals else "on fresh deals"
    return (
        f"The best template found is {winner}{alias}: {deals} against "
        f"{shortened(fresh.rival.label)} it wins {wins_text(fresh, winner)}.{caveat}"
    )


def fresh_sentence(result: SearchResult) -> str:
    no_winner = no_winner_text(result.fresh.table().to_dict("records")[0])
    deals = f"{counted(result.fresh.games, 'deal')} that the search never used"
    if result.standings.settings.deck.deals:
        deals = f"all {counted(result.fresh.games, 'deal')} (the races drew theirs at random)"
    interval = "with nothing left to chance" if result.fresh.is_exact else "(a 95% interval)"
    return (
        f"The winner played {deals}, "
        f"once from each seat{f' ({no_winner})' if no_winner else ''}. "
        f"It won {table_percent(result.win_rate)} {interval}."
    )


def effort_sentence(standings: Standings) -> str:
    tried = (
        f"{counted(standings.tried, 'template')} raced in {standings.games:,} games, "
        f"of a budget of {standings.budget:,}"
    )
    if standings.is_cut_short:
        return f"Stopped early: {tried}."
    if not standings.is_finished:
        return f"So far: {tried}."
    if standings.listed == standings.length:
        return f"{tried}: all that have up to {counted(standings.length, 'letter')}."
    return (
        f"{tried}: all that have up to {counted(standings.listed, 'letter')}, then small edits of "
        f"the best, up to {standings.length} letters. A better long one may exist."
    )


def question_words(question: str, is_negated: bool) -> str:
    """What follows 'When' in a menu, as the player would say it."""
    asked = QUESTIONS[question]
    return _as_me((asked.opposite if is_negated else asked.words).format("…"))


def _as_me(words: str) -> str:
    return words.replace("it is", "I am").replace("it holds", "I hold")


def rate_sentence(result: Scores, opponent: Strategy) -> str:
    return f"Against {shortened(opponent.label)}, your recipe wins {wins_text(result, 0)}."


def rank_sentence(recipe: Scores, rivals: Scores) -> str:
    """`rivals` are the built-in strategies."""
    mine = recipe.sums[0].reading("wins")
    others = {rivals.label(name): sums.reading("wins") for name, sums in rivals.sums.items()}
    gaps = Gaps({None: mine, **others}, comparisons=len(others))
    close, first = gaps.close_to(None), 1 + sum(gaps[name, None].low > 0 for name in others)
    level = [name for name in close if gaps[name, None].margin == 0]
    last, close = first + len(close) - len(level), [name for name in close if name not in level]
    place = f"between number {first} and number {last}" if close else f"number {first}"
    sentence = f"Among the built-in strategies it comes {place} of {len(others) + 1}."
    if level and not close:
        return f"{sentence} It is level with {len(level)} of them."
    if len(close) > 3:
        return f"{sentence} It is too close to call against {len(close)} of them."
    return f"{sentence} Too close to call: {', '.join(close)}." if close else sentence


def row_uses(trial: Scores) -> list[tuple[float, str]]:
    """For each row of the recipe, the share of the pots that it put away, and that in words."""
    rows = len(trial.job.pairings[0].strategies[0].clauses)
    uses = trial.counts[0].tolist()[:rows] or [1]
    return [(used / max(1, sum(uses)), _use_sentence(used, sum(uses))) for used in uses]


def _use_sentence(uses: int, pots: int) -> str:
    if not uses:
        return "Never used in these games: no pot got this far and fitted it."
    if uses == pots:
        return "Used for every pot"
    share = uses / pots
    amount = "under 1%" if share < 0.01 else "over 99%" if share > 0.99 else f"{share:.0%}"
    return f"Used for {amount} of the pots won"


def row_words(clause: Clause) -> str:
    when = " and ".join(_as_me(condition.words) for condition in clause.conditions)
    named = BUILT_IN.get(clause.order_text)
    order = named.label.lower() if named else f"the pattern {clause.order.letters}"
    restart = ", restarting for each pot" * clause.order.restarts
    return f"when {when}, then {order}{restart}" if when else order + restart


def change_sentence(recipe: Strategy, edited: Strategy) -> str:
    """The one edit between them."""
    old, new = ([f"“{row_words(row)}”" for row in clauses_of(each)] for each in (recipe, edited))
    pairs = enumerate(zip(old, new, strict=False))
    at = next((at for at, (was, now) in pairs if was != now), 0)
    if len(new) > len(old):
        return f"Add a new row {at + 1}: {new[at]}."
    if len(new) < len(old):
        return f"Remove row {at + 1}: {old[at]}."
    if sorted(old) == sorted(new):
        return f"Swap rows {at + 1} and {at + 2}."
    return f"Change row {at + 1} from {old[at]} to {new[at]}."


def gain_sentence(attempt: Attempt, fresh: Scores) -> str:
    if attempt.is_better:
        return (
            f"One small change gains {spoken_points(fresh.gaps[1, 0])}: it wins "
            f"{wins_text(fresh, 1)}. Yours wins {wins_text(fresh, 0)}."
        )
    verdict = "No small change was clearly better. The best one"
    if fresh.gaps[1, 0].high < 0:
        return f"{verdict} lost {spoken_points(fresh.gaps[0, 1])} to your recipe."
    return f"{verdict} was too close to your recipe to call."


def attempt_sentence(attempt: Attempt, fresh: Scores) -> str:
    limited = " This server's work limit made the race smaller." * attempt.is_limited
    interval = "with nothing left to chance" if fresh.is_exact else "(a 99% interval)"
    gain = f"The change gained {points(fresh.gaps[1, 0])} {interval}."
    if isnan(fresh.gaps[1, 0].low):
        gain = "That is too few to measure the change."
    return (
        f"{counted(attempt.tried, 'change')} raced over {counted(attempt.games_raced, 'game')}."
        f"{limited} A race's winner is partly lucky, so it and your recipe then played the same "
        f"{counted(fresh.games, 'deal')} afresh, from both seats. {gain}"
    )


def race_source(standings: Standings) -> str:
    count, played = f"{counted(standings.games, 'game')} in all", standings.settings
    return of_both_seats(count, [played], f"Against {played.strategies[1].label}.")
