"""The exact figures of the rules, found by playing every roll and every order of the bag."""

from collections import Counter
from copy import deepcopy
from fractions import Fraction
from itertools import product

import pytest

from rules.chance import Cup
from rules.data import from_json, to_json
from rules.engine.commands import Attack, Next
from rules.games.corpses import CORPSES
from tests.dice import ScriptedDice
from tests.rules.games.corpses.fight import Fight


@pytest.mark.parametrize(("attacker", "defender", "wins"), [("Ann", "Bob", 209), ("Bob", "Ann", 191)])
def test_wins_in_400_with_equal_bonuses(attacker, defender, wins):
    fight = Fight()
    fight.add("Ann", player=True)
    fight.add("Bob")
    fight.draw(attacker)
    attack, hits = Attack(actor=fight[attacker].id, target=fight[defender].id), 0
    for faces in product(range(1, 21), repeat=2):
        state = from_json(CORPSES.State, to_json(fight.state))
        CORPSES.apply(state, attack, fight.rules, Cup(ScriptedDice(d20=faces, d2=[1, 1])))
        hits += state.find(defender).hp < 6
    assert hits == wins


class Peek:
    """Dice that stop the draw, to show what is in the bag."""

    class Bag(Exception):
        pass

    def draw(self, labels):
        raise self.Bag(*labels)


def turns_in_the_round(fight, state, name):
    """The chance of each number of further turns for `name` before End Round comes out."""
    with pytest.raises(Peek.Bag) as bag:
        CORPSES.apply(deepcopy(state), Next(), fight.rules, Cup(Peek()))
    labels, chances = bag.value.args, Counter()
    for label, count in Counter(labels).items():
        chance = Fraction(count, len(labels))
        if label == "End Round":
            chances[0] += chance
            continue
        after = deepcopy(state)
        CORPSES.apply(after, Next(), fight.rules, Cup(ScriptedDice(draws=[label])))
        for turns, later in turns_in_the_round(fight, after, name).items():
            chances[turns + (after.turn.name == name)] += chance * later
    return chances


@pytest.mark.parametrize("others", [1, 3])
@pytest.mark.parametrize("k", [1, 2, 3, 4])
def test_k_chits_give_half_as_many_turns_whoever_else_is_in_the_bag(k, others):
    fight = Fight(f"dex {k - 1}", f"chits {others}")
    chances = turns_in_the_round(fight, fight.state, "Brynn")
    assert sum(turns * chance for turns, chance in chances.items()) == Fraction(k, 2)
    assert chances[0] == Fraction(1, k + 1)
