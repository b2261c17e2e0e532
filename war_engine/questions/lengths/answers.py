"""How long games last, how many wars they have, and whether they end."""

from functools import partial

from war_engine.answers.answer import Answer, Chart, Note, Table
from war_engine.answers.numbers import spoken_count
from war_engine.game.words import counted
from war_engine.questions.lengths import charts, tables, words
from war_engine.questions.winners.answers import about_first, current, played
from war_engine.questions.winners.words import certainty_sentence, no_winner_sentence, spoken_share
from war_engine.results.remembering import remembered
from war_engine.results.result import Result
from war_engine.results.scenarios import Scenarios, as_list

ROUNDS_AND_PLAYS = Answer(
    ("A round lasts until someone takes the cards: one play, or more if there is a war.",),
    title="How long are the games?",
)
_HISTOGRAMS = {
    "linear": charts.length_histogram,
    "log": charts.log_length_histogram,
    "parity": charts.odd_and_even,
}


def _that_ends(result: Result) -> str:
    """A mean leaves out the games with no end, which a sentence must say if there are any."""
    return "" if result.tally.rounds.size == result.games else " that ends"


def in_brief(scenarios: Scenarios) -> Answer:
    result = current(scenarios)
    chart = Chart(
        "lengths", partial(charts.length_histogram, scenarios), partial(tables.summary, result)
    )
    average = None
    if result.tally.rounds.size:
        rounds, wars = (spoken_count(result.mean(f"{unit}s"), unit) for unit in ("round", "war"))
        average = Note(f"The average game{_that_ends(result)} has {rounds} and {wars}.")
    said = about_first(scenarios, words.length_sentence(result))
    parts = chart if charts.with_lengths(scenarios) else None, said, average
    return Answer(parts, title="How long is a game?", played=played(scenarios))


def in_minutes(scenarios: Scenarios, seconds_a_play: int) -> Answer:
    result = current(scenarios)
    headline = about_first(scenarios, words.minutes_sentence(result, seconds_a_play / 60))
    return Answer((no_winner_sentence(result),), headline, played=played(scenarios))


def still_playing(scenarios: Scenarios, seconds_a_play: int = 3, bedtime: int = 0) -> Answer:
    chart = Chart("still", partial(charts.still_playing, scenarios, seconds_a_play, bedtime))
    return Answer((chart if charts.with_lengths(scenarios) else None,), played=played(scenarios))


def histogram(scenarios: Scenarios, measure: str, view: str) -> Answer:
    """Needs a game that ended."""
    note = None
    if len(as_list(scenarios)) > 1:
        note = Note("Each point is a range of lengths.")
    elif view == "parity":
        note = Note(
            f"Each bar is one exact length. {words.even_sentence(current(scenarios), measure)}"
        )
    chart = Chart(f"lengths-{view}", partial(_HISTOGRAMS[view], scenarios, measure))
    return Answer((chart, note), played=played(scenarios))


@remembered
def over_by_when(result: Result, seconds_a_play: int) -> Answer:
    table = Table(tables.quantiles(result, seconds_a_play / 60).reset_index())
    return Answer((table,), title="How many are over by when?", played=(result.settings,))


@remembered
def average_game(result: Result) -> Answer:
    title = f"What is an average game{_that_ends(result)}?"
    return Answer((Table(tables.averages(result)),), title=title, played=(result.settings,))


def still_going(result: Result, measure: str, after: int) -> Answer:
    return Answer((words.still_going_sentence(result, measure, after),), played=(result.settings,))


@remembered
def shares(result: Result, measure: str, after: int) -> Answer:
    rows = tables.shares(result, measure, after)
    certainty = certainty_sentence(result, "Every interval, whisker and band is 95%.")
    return Answer(
        (Table(rows, "The shares, with their intervals"),),
        method=f"From {counted(result.games, 'game')}. Averages and histograms count only the "
        "games that ended. A typical game is the median of all games, rounded to the digits that "
        f"are certain. The spread is the standard deviation. {certainty} ",
        played=(result.settings,),
    )


def wars(result: Result) -> list[Answer]:
    """The finding, and then its two charts if there was a war."""
    answer = partial(Answer, played=(result.settings,))
    if not result.tally.depths.size:
        return [answer(("There was no war in any game that ended.",), title="How many wars?")]
    said = f"A war breaks out when the best cards tie. {words.tie_again_sentence(result)}"
    return [
        answer((said,), title="How many wars?"),
        answer((Chart("wars", partial(charts.wars_a_game, result)),)),
        answer((Chart("depths", partial(charts.war_depths, result)),)),
    ]


def endless(result: Result) -> Answer:
    found = f"Not one of these {result.games:,} games was proved endless."
    if result.endless:
        games = "deals" if result.is_exact else "of games"
        found = f"Yes: {spoken_share(result, result.endless)} {games} were proved never to end."
    stopped = spoken_share(result, result.unfinished)
    parts = (
        f"{found} A game can loop only when nobody mixes the cards that they win: then, once a "
        "position comes back, it comes back for ever.",
        Chart("periods", partial(charts.periods, result)) if result.endless else None,
        f"Of all games, {stopped} reached the round limit with no loop proved."
        * bool(result.unfinished),
    )
    return Answer(parts, title="Can it go on for ever?", played=(result.settings,))


def records(result: Result) -> Answer:
    lines = [
        f"{words.RECORD_TITLES[name]}: {words.record_text(name, value)} (game {game})"
        for name, (game, value) in result.tally.records.items()
    ]
    return Answer((lines,), title="Record games" * bool(lines), played=(result.settings,))
