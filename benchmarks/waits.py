"""How many days a four-against-four Corpses fight takes by post, when everyone visits once a day.

python -m benchmarks.waits [--fights N]
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from random import Random
from statistics import mean, stdev

from bot.table.games import game_of
from rules.auto.automation import Automation
from rules.auto.plans import Order, Plans, Queue, Queued, Subject
from rules.chance import Cup, RandomDice
from rules.engine.commands import Arrive, Attack, Next, Start
from rules.games.corpses import CORPSES
from rules.sheets.combatant import FOES, PARTY

FIGHTER = "level 2, str +1, dex +1, armor 2, hp 10, weapon Sword d8 slashing"
RULES = CORPSES.HouseRules()
ORDERS = {"defense": ["Parry", "Dodge", "Take It"], "riposte": ["Dodge", "Take It"]}
GM = 0
PLAYERS = (1, 2, 3, 4)
"""Each has the id of their fighter."""
CAUSES = ("turns", "questions", "GM")


@dataclass(frozen=True)
class Aids:
    name: str
    orders: bool = False
    autopilot: bool = False
    queued: int = 0
    """How many turns a player chooses ahead at each visit."""


AIDS = [
    Aids("Unaided"),
    Aids("Standing orders", orders=True),
    Aids("and autopilot for the foes", orders=True, autopilot=True),
    Aids("and one queued turn a visit", orders=True, autopilot=True, queued=1),
    Aids("and three queued turns a visit", orders=True, autopilot=True, queued=3),
]


def set_up(cup: Cup) -> CORPSES.State:
    state = CORPSES.State()
    CORPSES.apply(state, Start(), RULES, cup)
    for id_, side in enumerate([PARTY] * 4 + [FOES] * 4, 1):
        sheet = CORPSES.Sheet(id=id_, name=f"Fighter {id_}", side=side, player=side == PARTY)
        game_of(sheet).STATS.write(sheet, FIGHTER, fresh=True)
        CORPSES.apply(state, Arrive(combatant=sheet), RULES, cup)
    CORPSES.apply(state, Next(), RULES, cup)
    return state


def plan(state: CORPSES.State, aids: Aids) -> Plans:
    orders = [
        Order(subject=Subject.of(who), question=kind, answer=answer)
        for who in state.combatants
        for kind, answers in ORDERS.items()
        for answer in answers
    ]
    return Plans(
        orders=orders if aids.orders else [], autopilot=[Subject(kind="side", key=FOES)] if aids.autopilot else []
    )


def visits(seed: int) -> Iterator[tuple[float, int]]:
    """Yield each visit's time in days, and its visitor."""
    hours = Random(f"visits {seed}")
    for day in count():
        yield from sorted((day + hours.random(), person) for person in (GM, *PLAYERS))


class Fight:
    """People choose as autopilot would, and no deadline chooses for them."""

    def __init__(self, aids: Aids, seed: int) -> None:
        self.aids, self.seed, self.cup = aids, seed, Cup(RandomDice(seed))
        state = set_up(self.cup)
        self.automation = Automation(CORPSES, state, RULES, self.cup, plan(state, aids), auto_advance=True)
        self.waited: dict[str, float] = dict.fromkeys(CAUSES, 0.0)
        """Days, by what play was waiting for."""
        self.own_turns: Counter[int] = Counter()

    @property
    def state(self) -> CORPSES.State:
        assert isinstance(self.automation.state, CORPSES.State)
        return self.automation.state

    @property
    def days(self) -> float:
        return sum(self.waited.values())

    @property
    def floor(self) -> int:
        """The days that it would take if nobody waited for anybody, and played one turn of their own a visit."""
        return max(self.own_turns[player] for player in PLAYERS)

    def play(self) -> None:
        self._play_on()
        for moment, visitor in visits(self.seed):
            if not (awaited := self._awaited()):
                return
            self.waited[awaited[1]] += moment - self.days
            while (awaited := self._awaited()) and awaited[0] == visitor:
                self._choose()
            if visitor != GM:
                self._queue(visitor)

    def _awaited(self) -> tuple[int, str] | None:
        """Return who has to act next and the cause of the wait, unless the fight is over."""
        state, question = self.state, CORPSES.question(self.state, RULES)
        if not question and state.decided:
            return None
        who = question.who if question else None if state.ruling else state.up()[0]
        if not who or not who.player:
            return GM, "GM"
        return who.id, "questions" if question else "turns"

    def _choose(self) -> None:
        state, question = self.state, CORPSES.question(self.state, RULES)
        if not question and state.ruling:
            state.ruling = False
        else:
            who = question.who if question else state.up()[0]
            assert who
            CORPSES.apply(state, CORPSES.policy(state, RULES, state[who.id]), RULES, self.cup)
            if not question:
                self.own_turns[who.id] += 1
        self._play_on()

    def _queue(self, player: int) -> None:
        """Choose afresh: attacks on the foe who is weakest now."""
        who = self.state[player]
        foes = [foe for foe in self.state.enemies(who) if foe.active]
        if self.aids.queued and foes and who.active:
            attack = Queued.of(Attack(actor=player, target=min(foes, key=lambda foe: foe.hp).id))
            self.automation.plans.queues[player] = Queue(actions=[attack] * self.aids.queued, fall_back=True)

    def _play_on(self) -> None:
        self.own_turns.update(beat.who.id for beat in self.automation.run() if beat.cause == "queue" and beat.who)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--fights", type=int, default=500)
    seeds = range(parser.parse_args().fights)
    print(f"{'':32}{'days':>12}{'floor':>8}   days waiting for: {', '.join(CAUSES)}")
    for aids in AIDS:
        fights = [Fight(aids, seed) for seed in seeds]
        for fight in fights:
            fight.play()
        days, floor = [fight.days for fight in fights], mean(fight.floor for fight in fights)
        margin = 1.96 * stdev(days) / len(days) ** 0.5
        causes = "".join(f"{mean(fight.waited[cause] for fight in fights):7.1f}" for cause in CAUSES)
        print(f"{aids.name:32}{mean(days):6.1f} ± {margin:.1f}{floor:8.1f}{causes}")


if __name__ == "__main__":
    main()
