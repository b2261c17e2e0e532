"""A search for a template, and a recipe that someone is building, in sentences."""

from war_engine.answers.names import shortened
from war_engine.answers.numbers import spoken_percent, spoken_points, table_percent
from war_engine.answers.sources import of_both_seats
from war_engine.game.words import counted
from war_engine.questions.best_strategy.template_search import SearchResult, Standings
from war_engine.questions.strategies.words import losing_caveat, no_winner_text, wins_text
from war_engine.questions.winners.words import as_opponent
from war_engine.results.estimates import Estimate
from war_engine.results.gaps import Gaps, gap, is_real
from war_engine.results.lineup import Scores
from war_engine.results.sums import Sums
from war_engine.strategies.built_in import BUILT_IN
from war_engine.strategies.clauses import QUESTIONS, Clause
from war_engine.strategies.recipes import clauses_of
from war_engine.strategies.strategy import Strategy


def search_sentence(result: SearchResult) -> str:
    fresh, winner, start = result.fresh, result.winner, result.standings.start
    rate = f"against {as_opponent(fresh.rival)} it wins {wins_text(fresh, winner)}"
    if not start:
        alias = {"H": ", the same as High first", "L": ", the same as Low first"}.get(winner, "")
        caveat = (
            losing_caveat(fresh, winner) if is_real(fresh.edge(winner)) else " That is no edge."
        )
        return f"The best template found is {winner}{alias}: {rate}.{caveat}"
    yours = f"Yours wins {wins_text(fresh, start.text)}."
    if is_better(result):
        return f"One small change gains {spoken_points(gain(result))}: {rate}. {yours}"
    return f"No small change was clearly better. {yours}"


def gain(result: SearchResult) -> Estimate:
    """The winner's over the start."""
    names = result.winner, str(result.standings.start)
    winner, start = (result.fresh.sums[name].measurement("wins") for name in names)
    return gap(winner, start)


def is_better(result: SearchResult) -> bool:
    return not result.standings.start or gain(result).low > 0


def mark_sentence(own: Sums, mark: Sums) -> str:
    lead, rate = (
        gap(own.measurement("wins"), mark.measurement("wins")),
        spoken_percent(mark.win_rate),
    )
    if lead.low > 0:
        return f"That beats plain High first, which wins {rate}."
    return f"The mark to beat is plain High first, which wins {rate}."


def fresh_sentence(result: SearchResult) -> str:
    no_winner = no_winner_text(result.fresh.table().to_dict("records")[0])
    deals = f"{counted(result.fresh.games, 'deal')} that the search never used"
    if result.standings.settings.deck.deals:
        deals = f"all {counted(result.fresh.games, 'deal')} (the races drew theirs at random)"
    interval = "Nothing is left to chance." if result.fresh.is_exact else "That interval is 95%."
    return (
        f"The winner played {deals}, "
        f"once from each seat{f' ({no_winner})' if no_winner else ''}. "
        f"It won {table_percent(result.win_rate)}. {interval}"
    )


def effort_sentence(standings: Standings) -> str:
    tried = (
        f"{counted(standings.tried, 'small change' if standings.start else 'template')} raced in "
        f"{standings.games:,} games"
    )
    if standings.is_cut_short:
        return f"Stopped early: {tried}."
    if not standings.is_finished:
        return f"So far: {tried}."
    if standings.start:
        return f"{tried}."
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


def rate_sentence(trial: Scores, mark: Scores) -> str:
    opponent = as_opponent(trial.job.pairings[0].strategies[1])
    said = f"Against {opponent}, your recipe wins {wins_text(trial, 0)}."
    return f"{said} {mark_sentence(trial.sums[0], mark.sums[0])}"


def leader_sentence(standings: Standings) -> str:
    leader = standings.ranked[0]
    rate = spoken_percent(standings.scores[leader].rate)
    return (
        f"{shortened(leader)} {'won' if standings.is_finished else 'leads'} the race, with {rate}."
    )


def memory_sentence(ladder: Scores) -> str:
    none, every = (wins_text(ladder, ladder.names[at]) for at in (0, -1))
    return f"Sorting your cards with no memory wins {none}. Remembering every card wins {every}."


def rank_sentence(recipe: Scores, rivals: Scores) -> str:
    """`rivals` are the built-in strategies."""
    mine = recipe.sums[0].measurement("wins")
    others = {rivals.label(name): sums.measurement("wins") for name, sums in rivals.sums.items()}
    gaps = Gaps({None: mine, **others}, comparisons=len(others))
    close, first = gaps.close_to(None), 1 + sum(gaps[name, None].low > 0 for name in others)
    level = [name for name in close if gaps[name, None].margin == 0]
    last, close = first + len(close) - len(level), [name for name in close if name not in level]
    place = f"between number {first} and number {last}" if close else f"number {first}"
    sentence = f"Among the built-in strategies your recipe comes {place} of {len(others) + 1}."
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
    order = named.label.lower() if named else f"the template {clause.order.letters}"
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


def race_source(standings: Standings) -> str:
    count, played = f"{counted(standings.games, 'game')} in all", standings.settings
    return of_both_seats(count, [played], f"Against {played.strategies[1].label}.")
