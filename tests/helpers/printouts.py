"""Checking what the program in student.py prints."""

from tests.helpers.student import hand_texts
from war_engine import Rules, replay
from war_engine.classroom.log_check import LogCheck
from war_engine.running.runner import Resources, last


def ours(hands, **rules):
    return replay(Rules(**rules), ["mine_first"] * 2, hands=hand_texts(hands))


def check(game, text):
    return last(LogCheck(game.settings, game, text.encode()).snapshots(Resources()))
