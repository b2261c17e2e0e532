"""Every value of a setting has its words, on its Option."""

from itertools import permutations

import pytest

from war_engine.answers.sources import differences
from war_engine.game.presets import PRESETS
from war_engine.game.rules import RULE_OPTIONS
from war_engine.questions.house_rules.axes import VARIABLE, usual_values
from war_engine.settings import make_settings


@pytest.mark.parametrize("name", VARIABLE)
def test_every_value_has_words_of_its_own(name):
    option = VARIABLE[name]
    values = {*usual_values(name), *option.labels, *(option.span or ()), option.default}
    for say in (option.label_of, option.phrase, *[option.clause] * (name in RULE_OPTIONS)):
        assert len({*map(say, values)} - {""}) == len(values)


def test_any_preset_can_be_pinned_beside_any_other():
    settings = [make_settings(each.rules, each.strategies) for each in PRESETS.values()]
    for one, other in permutations(settings, 2):
        assert differences(one, [other]) not in ("", differences(other, [one]))
