"""What a printout states, in order: cards, numbers, round numbers, takers and the result.

A fact's slot is the words before it. Programs print each slot from one line of code, so it
means the same every time.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from war_engine.classroom.printout.lines import WINS, WON_BY, Line, Token
from war_engine.game.cards import ACE, JOKER, Card, Hand
from war_engine.game.rules import MAX_CARDS


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)({'|'.join(words.split())})(?!\S)")


_ROUND = re.compile(
    r"(?:info |debug )?(?:: )*(?:round|turn|battle|trick|move|step|runde|tour)( :)?"
)
_PLAYS = _any_of(
    "plays? played lays? laid draws? drew flips? flipped shows? reveals? turns turned puts? "
    "places? throws? v vs versus against beats?"
)
_LAYS = re.compile(r"(plays?|played|flips?|flipped|reveals?|draws?|drew)( :)?$")
_COUNTS = _any_of("cards left remaining remain size count has have holds? held piles? score")
_NOT_HELD = _any_of(
    "down facedown pot table stake middle wars? ties? wins? won takes? took captures? collects? "
    "gets gains loses lost rounds? turns? battles? games? seed value worth puts? places? lays? "
    "hides? gone discarded"
)
_UNITS = _any_of("cards? left remaining rounds? turns? wars ties times? points? more players")
_TAKER = (
    re.compile(rf"(?:{WON_BY})(?: of \S+ \S+| #| :| is| was)* (\S+)"),
    re.compile(rf"(?<!\S)(\S+)(?: has| have)? (?:(?:{WINS})(?!\S)(?! : )|(?:is|are) winner)"),
)
_NO_TAKER = re.compile(
    r"\b(if|side|discard|winnings|shuffles?|down|up deck|far|total)\b"
    r"|\b(wins|won) \d+( (rounds?|times?|wars?|battles?|games?|of)\b|$)"
)
_NOBODY = _any_of(
    r"# \d+ \. : a card cards it nobody none one neither who that which and war wars round tie "
    "draw hand game higher highest lower lowest null winner"
)
_RESULT = re.compile(
    r"game over|game (is over|ends|ended|winner)|(wins?|won) (whole )?(game|match)|overall"
    r"|(wins?|won|draw)\b.{0,60} (after|in|of) \d+ (rounds?|turns?|battles?|moves?)|all cards$"
)
_SAID_OF_A_PLAYER = re.compile(r"(has|have|holds|is dealt|plays|lays|flips|draws|shows|turns)\b")
_HOLDS = re.compile(r"(now )?(has|holds|hand|deck|pile|cards)? ?:?")
_NO_PLAYER = _any_of("each both everyone loser opponent other deck pile discard stack this")
_PROSE_WORDS = 6


class Kind(Enum):
    CARDS = auto()
    NUMBER = auto()
    ROUND = auto()
    TAKER = auto()
    RESULT = auto()


Who = int | str | None  # a seat from 1, a name, or nobody stated; in a result, 0 is a draw


class Fact(NamedTuple):
    kind: Kind
    line: int
    slot: str = ""
    who: Who = None
    cards: Hand = ()
    number: int = 0
    is_sure: bool = True  # that these are cards, or that this number is a player's count
    is_played: bool = False  # said with a verb such as "plays"
    runs_on: bool = False  # from the line before, with no words of its own
    is_abridged: bool = False  # by dots


def lays_its_cards(fact: Fact) -> bool:
    """Whether they must be its player's own, as they need not be after 'beats' or 'takes'."""
    return len(fact.cards) == 1 and bool(_LAYS.search(fact.slot))


def holds_its_cards(fact: Fact) -> bool:
    """Whether, as a pile, they must be its player's own."""
    return not (_NOT_HELD.search(fact.slot) or _NO_PLAYER.search(fact.slot))


def is_worded_as_pile(fact: Fact) -> bool:
    """As in 'Ann: …' or 'Ann now holds …'."""
    who, _, rest = fact.slot.partition(" ")
    return _who(who or "#") == fact.who and bool(_HOLDS.fullmatch(rest))


class _Run(NamedTuple):
    """Values that stand together in a line."""

    line: Line
    slot: str
    lead: str
    following: str
    values: list[Token]
    who: Who
    opens_line: bool
    runs_on: bool
    after_card: Card | None  # that stands just before it


def _who(word: str) -> Who:
    return int(word[1]) if word[0] == "@" else word


def _sentences(line: Line) -> list[str]:
    words = (str(token.number) if token.number is not None else token.word for token in line.tokens)
    return [each.strip() for each in " ".join(words).split(" .")]


def _taker(line: Line) -> tuple[str, str] | None:
    """The winner that a line names, and its wording."""
    found = {}
    for sentence in _sentences(line):
        for pattern in _TAKER:
            if (match := pattern.search(sentence)) and not _NO_TAKER.search(sentence):
                name = (
                    f"@{match[1]}" if pattern is _TAKER[0] and match[1] in "12345678" else match[1]
                )
                wording = re.sub(r"\d+", "#", sentence[match.start() :].replace(match[1], "@", 1))
                found[name] = re.sub(r"( #)+", " #", wording)
                break
    named = [(name, words) for name, words in found.items() if not _NOBODY.fullmatch(name)]
    return named[0] if len(named) == 1 else None


def _takers(lines: list[Line]) -> dict[int, Fact]:
    found = {line.number: (line, *taker) for line in lines if (taker := _taker(line))}
    uses = Counter(name for _, name, _ in found.values())
    wordings = Counter(wording for *_, wording in found.values())
    turns = Counter((name, wording) for _, name, wording in found.values())
    # A wording that comes for each player in turn is a tally, or a deal.
    paired = Counter(
        wording
        for number, (_, name, wording) in found.items()
        if any(
            near in found and found[near][2] == wording and found[near][1] != name
            for near in (number - 1, number + 1)
        )
    )
    return {
        number: Fact(Kind.TAKER, number, wording, _who(name))
        for number, (line, name, wording) in found.items()
        if paired[wording] < wordings[wording]
        or wordings[wording] != turns[name, wording] * len(uses)
        or sum(token.is_value for token in line.tokens) > 1
        if name[0] == "@"
        or uses[name] > 1
        or any(token.word == name and token.is_capital for token in line.tokens)
    }


def _names(lines: list[Line]) -> set[Who]:
    """As in 'Ann has', of a player who may never be said to win."""
    found = {
        token.word
        for line in lines
        for at, token in enumerate(line.tokens)
        if token.is_capital
        and _SAID_OF_A_PLAYER.match(" ".join(each.word for each in line.tokens[at + 1 : at + 3]))
    }
    others = _NOBODY, _NO_PLAYER, _NOT_HELD
    return {name for name in found if not any(each.fullmatch(name) for each in others)}


def _runs(lines: list[Line], names: set[Who]) -> Iterator[_Run]:
    above, ends_in_values = "", False
    for line in lines:
        tokens = [token for token in line.tokens if token.word != "..."]
        groups = _groups(tokens)
        lead: list[str] = []
        slot, layer = above, None
        for at, group in enumerate(groups):
            if not group[0].is_value:
                lead = " ".join(token.word for token in group).rpartition(". ")[2].split()
                continue
            after = groups[at + 1][0].word if groups[at + 1 :] else ""
            has_words = any(word not in ":." for word in lead)
            slot = " ".join(lead) if has_words else f"{slot[-80:]} #"
            owners = {_who(word) for word in lead if word[0] == "@" or word in names}
            # In 'Ann flips 6 (25 left)', the count is hers too.
            who = owners.pop() if len(owners) == 1 else None if has_words else layer
            layer = who if _LAYS.search(slot) else None
            is_bare = len(groups) == 1 and ends_in_values
            is_telling = _UNITS.match(after) or after in ("face", "v", "vs")
            key = slot + f" _ {after.removesuffix('s')}" * bool(is_telling)
            yield _Run(
                line,
                key,
                " ".join(lead),
                after,
                group,
                who,
                at < 2,
                is_bare,
                groups[at - 1][-1].card if at else None,
            )
            lead = []
        ends_in_values = bool(tokens) and tokens[-1].is_value
        if len(groups) != 1 or not ends_in_values:  # Bare values below it take its words.
            is_label = bool(tokens) and tokens[-1].word == ":"
            above = (" ".join(lead) if len(lead) > 1 else slot) if is_label else ""


def _groups(tokens: list[Token]) -> list[list[Token]]:
    """Words, cards and numbers. In 'flips 6 (25 left)', the 25 stands apart."""
    groups: list[list[Token]] = []
    for _, found in groupby(tokens, _class_of):
        group = list(found)
        if (
            groups
            and groups[-1][1:]
            and groups[-1][-1].number is not None
            and _UNITS.match(group[0].word)
        ):
            groups.append([groups[-1].pop()])
        groups.append(group)
    return groups


def _class_of(token: Token) -> int:
    return 0 if not token.is_value else 1 if token.card else 2


def _are_cards(runs: list[_Run], dealt: list[Hand]) -> bool:
    """Where no suits are printed, a slot holds either cards or numbers."""
    first = runs[0]
    values = [token for run in runs for token in run.values]
    if any(token.card and (token.card.suit or token.card.rank == JOKER) for token in values):
        return True
    ranks = {token.card.rank for token in values if token.card}
    is_round = _ROUND.fullmatch(first.lead) or re.search(r"\b(won|wins) round$", first.lead)
    if not ranks or is_round or _UNITS.match(first.following):
        return False
    is_played = bool(_PLAYS.search(first.lead) or _PLAYS.match(first.following))
    is_prose = first.following.isalpha() and not is_played and len(values) == len(runs)
    is_prose &= not first.line.tokens[-1].is_value  # As 'Ann K - Bob 5' is not.
    if len(ranks) == 1 and (is_prose or first.following == "face" or len(runs) > 4):
        return False
    if any(token.number is None for token in values):
        return True
    if max(ranks) > max(ACE, *(card.rank for hand in dealt for card in hand if card.rank < JOKER)):
        return False
    opening, sizes = [token.number or 0 for token in first.values], [*map(len, dealt)]
    if is_played or any(len(run.values) > len(dealt) for run in runs):
        return True
    totals = {sum(token.number or 0 for token in run.values) for run in runs}
    if len(runs) > 1 and totals == {sum(sizes)}:  # Counts add up to the deck.
        return False
    if set(opening) <= {hand[0].rank for hand in dealt} and not _COUNTS.search(first.lead):
        return True
    is_near_a_size = all(min(abs(each - size) for size in sizes) < len(sizes) for each in opening)
    is_named = _COUNTS.search(first.lead) or _NOT_HELD.search(re.sub(r"\bwars?\b", "", first.lead))
    return min(ranks) > 1 and not (is_near_a_size or is_named or re.search(r"\bgame$", first.lead))


def _are_values(runs: list[_Run]) -> bool:
    """As in 'King of Hearts (13)'."""
    ranks = ((run.values[0].number, run.after_card.rank) for run in runs if run.after_card)
    return 4 * sum(number in (rank, rank - 1, rank - 2) for number, rank in ranks) > 3 * len(runs)


def _is_prose(runs: list[_Run]) -> bool:
    """A lone number in a long sentence that is printed once, such as a rule."""
    (first, *others), tokens = runs, runs[0].line.tokens
    is_plain = any(token.card and token.card.suit for token in first.values) or _PLAYS.search(
        first.lead
    )
    is_long = sum(token.word.isalpha() for token in tokens) >= _PROSE_WORDS
    return is_long and not (others or is_plain or first.values[2:])


def _facts_of(run: _Run, are_cards: bool, is_sure: bool, has_ones: bool) -> Iterator[Fact]:
    line = run.line
    if len(run.values) > MAX_CARDS:
        raise ValueError(
            f"line {line.number:,} lists more than a deck's {MAX_CARDS} cards in a row"
        )
    if are_cards:
        cards = (token.card for token in run.values if token.card)
        yield Fact(
            Kind.CARDS,
            line.number,
            run.slot,
            run.who,
            tuple(
                Card(ACE, card.suit) if card.rank == 1 and not has_ones else card for card in cards
            ),
            is_sure=is_sure,
            is_played=bool(_PLAYS.search(run.lead) or _PLAYS.match(run.following)),
            runs_on=run.runs_on,
            is_abridged=any(token.word == "..." for token in line.tokens),
        )
        return
    numbers = [token.number for token in run.values if token.number is not None]
    if numbers and run.opens_line and _ROUND.fullmatch(run.lead):
        yield Fact(Kind.ROUND, line.number, number=numbers.pop(0))
    elif _NOT_HELD.search(" ".join([*run.lead.split()[-2:], run.following])):
        return
    for at, number in enumerate(numbers):
        who = run.who if len(numbers) == 1 else at + 1
        is_count = bool(run.who and _COUNTS.search(f"{run.lead} {run.following}"))
        is_count &= not _NOT_HELD.search(run.lead)
        slot = f"{run.slot} {at}"
        yield Fact(Kind.NUMBER, line.number, slot, who, number=number, is_sure=is_count)


def read_facts(lines: list[Line], dealt: list[Hand], has_ones: bool) -> list[Fact]:
    """`dealt` are the hands expected, which help to tell cards from counts."""
    takers = _takers(lines)
    runs = list(_runs(lines, {fact.who for fact in takers.values()} | _names(lines)))
    by_slot: dict[tuple[str, bool], list[_Run]] = defaultdict(list)
    for run in runs:
        by_slot[run.slot, run.values[0].card is None].append(run)
    are_cards = {slot: _are_cards(same, dealt) for slot, same in by_slot.items()}
    # 'War: Ann 9' is worded as 'Ann K' is.
    endings = tuple(
        f" {slot}" for (slot, _), is_so in are_cards.items() if is_so and "#" not in slot
    )
    are_cards |= {
        slot: True
        for slot in by_slot
        if not slot[1] and slot[0].endswith(endings) and "war" in slot[0].split()
    }
    has_faces = {
        slot: any(token.number is None for run in same for token in run.values)
        for slot, same in by_slot.items()
    }
    idle = {
        slot
        for slot, same in by_slot.items()
        if (
            _is_prose(same) and same[0].line.number not in takers
            if are_cards[slot]
            else _are_values(same)
        )
    }
    facts = list(takers.values())
    for run in runs:
        if (slot := (run.slot, run.values[0].card is None)) not in idle:
            facts += _facts_of(run, are_cards[slot], has_faces[slot], has_ones)
    facts.sort(key=lambda fact: (fact.line, fact.kind == Kind.TAKER))
    return _with_result(facts, lines)


def _with_result(facts: list[Fact], lines: list[Line]) -> list[Fact]:
    """After the result comes a summary, of which only slots that were seen before are kept."""
    takers = [fact for fact in facts if fact.kind == Kind.TAKER]
    played = [fact.line for fact in facts if fact.is_played or fact.kind == Kind.ROUND]
    since = max([0, *played[-1:], *(fact.line for fact in takers[-4:-3])])
    told = {
        line.number: text
        for line in lines
        if line.number >= since
        for text in _sentences(line)
        if _RESULT.search(text)
    }
    if len(takers) > 2 and takers[-1].slot == "@ wins" and takers[-2].line >= since:
        is_alone = not any(f.cards for f in facts if takers[-2].line < f.line <= takers[-1].line)
        if is_alone and all(fact.slot != "@ wins" for fact in takers[:-1]):
            told.setdefault(takers[-1].line, "")
    if not told:
        return facts
    end = min(told)
    kept = [f for f in facts if f.line < end or (f.line == end == since and f.kind != Kind.TAKER)]
    slots = {fact.slot for fact in kept if fact.kind != Kind.TAKER}
    kept += [fact for fact in facts[len(kept) :] if fact.line > end and fact.slot in slots - {""}]
    winner: Who = next((fact.who for fact in takers if fact.line >= end), None)
    if winner is None and re.search(r"\b(draw|tie)\b", " ".join(told.values())):
        winner = 0
    return [*kept, Fact(Kind.RESULT, end, who=winner)]
