"""How often a four-against-four Corpses fight waits for a person, with more and more decided in advance.

python -m benchmarks.waits [--fights N]
"""

import argparse
from dataclasses import dataclass
from statistics import mean, stdev

from rules import corpses
from rules.automation import Automation
from rules.chance import Cup, RandomDice
from rules.commands import Arrive, Attack, Next, Start
from rules.plans import Order, Plans, Queue, Queued, Subject
from rules.scene import FOES, PARTY

FIGHTER = "level 2, str +1, dex +1, armor 2, hp 10, weapon Sword d8 slashing"
RULES = corpses.HouseRules()
ORDERS = {"defense": ["Parry", "Dodge", "Take It"], "riposte": ["Dodge", "Take It"]}


@dataclass(frozen=True)
class Habits:
    name: str
    orders: bool = False
    autopilot: bool = False
    queues: bool = False


HABITS = [
    Habits("Nothing in advance"),
    Habits("Standing orders", orders=True),
    Habits("Orders, and autopilot for the foes", orders=True, autopilot=True),
    Habits("Orders, autopilot, and repeating queued attacks", orders=True, autopilot=True, queues=True),
]


def set_up(cup: Cup) -> corpses.State:
    state = corpses.State()
    corpses.apply(state, Start(), RULES, cup)
    for id_, side in enumerate([PARTY] * 4 + [FOES] * 4, 1):
        sheet = corpses.Sheet(id=id_, name=f"Fighter {id_}", side=side, player=side == PARTY)
        sheet.write(FIGHTER, fresh=True)
        corpses.apply(state, Arrive(combatant=sheet), RULES, cup)
    corpses.apply(state, Next(), RULES, cup)
    return state


def plan(state: corpses.State, habits: Habits) -> Plans:
    plans = Plans(autopilot=[Subject(kind="side", key=FOES)] if habits.autopilot else [])
    for who in state.combatants:
        if habits.orders:
            plans.orders += [
                Order(subject=Subject.of(who), question=kind, answer=answer)
                for kind, answers in ORDERS.items()
                for answer in answers
            ]
        if habits.queues and who.player:
            attack = Attack(actor=who.id, target=state.enemies(who)[0].id)
            plans.queues[who.id] = Queue(actions=[Queued.of(attack)], repeat=True, fall_back=True)
    return plans


def count_waits(habits: Habits, seed: int) -> int:
    """A wait is a turn that a person plays, a question to someone other than the last to act, or a GM's Continue."""
    cup = Cup(RandomDice(seed))
    state = set_up(cup)
    automation = Automation(corpses, state, RULES, cup, plan(state, habits), auto_advance=True)
    waits, present, turn = 0, None, None
    while True:
        automation.run()
        assert isinstance(automation.state, corpses.State)
        state = automation.state
        question = corpses.question(state, RULES)
        if not question and state.decided:
            return waits
        if not question and state.ruling:
            waits, present, state.ruling = waits + 1, None, False
            continue
        who = question.who if question else state.up()[0]
        assert who
        waits += who.id != present or (not question and state.turn_number != turn)
        present, turn = who.id, state.turn_number
        corpses.apply(state, corpses.policy(state, RULES, who), RULES, cup)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--fights", type=int, default=500)
    fights = parser.parse_args().fights
    counts = {habits: [count_waits(habits, seed) for seed in range(fights)] for habits in HABITS}
    for habits, waits in counts.items():
        margin, share = 1.96 * stdev(waits) / fights**0.5, mean(waits) / mean(counts[HABITS[0]])
        print(f"{habits.name:50} {mean(waits):5.1f} ± {margin:.1f} waits a fight  {share:4.0%}")


if __name__ == "__main__":
    main()
