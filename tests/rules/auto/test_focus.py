"""Autopilot with a focus, in every system."""

from collections import Counter

import pytest

from rules.auto.automation import Automation
from rules.auto.plans import Focus, Plans, Subject
from rules.chance import Cup, RandomDice
from rules.engine.commands import Arrive, Next, Start
from rules.sheets.combatant import FOES, PARTY
from tests.sheets import write
from tests.systems import WITH_RULES


def first_hurt(system, seed, focus):
    """Play three monsters against three of their like, and return the first of the party to be hurt."""
    state, rules, cup = system.State(), system.HouseRules(morale=False), Cup(RandomDice(seed))
    system.apply(state, Start(), rules, cup)
    for id_, side in enumerate([PARTY] * 3 + [FOES] * 3, 1):
        sheet = system.Sheet(id=id_, name=f"Fighter {id_}", side=side)
        write(sheet, system.MONSTERS[0].stats, fresh=True, dice=RandomDice(0))
        system.apply(state, Arrive(combatant=sheet), rules, cup)
    system.apply(state, Next(), rules, cup)
    party, foes = Subject(kind="side", key=PARTY), Subject(kind="side", key=FOES)
    plans = Plans(autopilot=[party, foes], focuses=[Focus(subject=foes, on=focus)])
    loop, whole = Automation(system, state, rules, cup, plans, auto_advance=True, most_turns=1), state[1].vitality
    for _ in range(30):
        state.ruling = False
        loop.run()
        if hurt := [id_ for id_ in (1, 2, 3) if state[id_].vitality < whole or state[id_].injuries]:
            return hurt[0]
    return None


@pytest.mark.parametrize("focus", [2, 3])
@pytest.mark.parametrize("system", WITH_RULES.values(), ids=WITH_RULES)
def test_the_focus_is_most_often_the_first_to_be_hurt(system, focus):
    [(commonest, _)] = Counter(first_hurt(system, seed, focus) for seed in range(20)).most_common(1)
    assert commonest == focus
