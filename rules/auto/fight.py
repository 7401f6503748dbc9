"""One simulated fight."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self, get_args

from pydantic import BaseModel

from rules.auto.automation import Automation, Played
from rules.auto.plans import Order, Plans, Subject
from rules.chance import RandomDice, UnrecordedCup
from rules.data import from_json, to_json
from rules.engine.commands import Command, Next, Review
from rules.engine.scene import Scene
from rules.errors import Refusal
from rules.game import AnyGame
from rules.sheets.combatant import PARTY, Combatant
from rules.sheets.tactics import Tactics
from rules.text import bold

MOST_ROUNDS = 200
RANGE: tuple[Tactics, ...] = ("simple", "smart")

Verdict = Literal["won", "lost", "undecided"]
Fate = Literal["wounded", "out", "dead"]
"""They overlap: the dead count as wounded and as out."""
FATES: tuple[Fate, ...] = get_args(Fate)


@dataclass(frozen=True)
class Matchup:
    """Where every fight of a simulation starts. It can be sent to another process."""

    snapshot: str
    rules: BaseModel
    plans: Plans

    @classmethod
    def of(cls, state: Scene[Combatant], rules: BaseModel, orders: Sequence[Order] = ()) -> Self:
        """Put everyone on autopilot, or refuse a table with no fight left in it."""
        state.require_encounter()
        standing = state.standing_sides()
        if PARTY not in standing:
            raise Refusal("Nobody in the party is standing, so there is no fight to play. `/join` seats a character.")
        if standing == [PARTY] and any(each.sheet.side != PARTY for each in state.hiding):
            raise Refusal("The only foes are in hiding, so there is no fight to play. `/gm reveal` brings them in.")
        if standing == [PARTY]:
            raise Refusal("No foe is standing, so there is no fight to play. `/npc add` brings some.")
        if state.winner:
            raise Refusal("This fight is over: the side {} has won it.", bold(state.winner))
        everyone = [Subject(kind="side", key=side) for side in state.sides()]
        return cls(to_json(state), rules, Plans(orders=list(orders), autopilot=everyone))

    def by_the_book(self, game: AnyGame, rules: BaseModel) -> Self:
        """Return the same fight under rules that have no packs, and with none of theirs kept on its sheets."""
        state = from_json(game.State, self.snapshot)
        for each in state.combatants:
            each.forget_homebrew()
        return replace(self, snapshot=to_json(state), rules=rules)

    def by_tactics(self, game: AnyGame) -> dict[Tactics | None, Self]:
        """Return the fight with the players on simple tactics and on smart ones, and last of all as it is.

        That one goes under None, unless it is one of the two. A party with no players is changed as a whole.
        """
        state = from_json(game.State, self.snapshot)
        party = [each for each in state.combatants if each.side == PARTY]
        players = [each for each in party if each.player] or party
        own, *others = {each.plays for each in players}
        as_it_is = None if others or own == "wild" else own
        variants: dict[Tactics | None, Self] = {}
        for tactics in [each for each in RANGE if each != as_it_is]:
            for each in players:
                each.tactics = tactics
            variants[tactics] = replace(self, snapshot=to_json(state))
        return variants | {as_it_is: self}


class Result(NamedTuple):
    verdict: Verdict
    rounds: int
    fates: list[tuple[int, Fate]]
    """By combatant id."""


class Fight:
    """Fight number `index` of a seed is the same wherever, and after whatever, it is played."""

    def __init__(self, game: AnyGame, matchup: Matchup, seed: int | str, index: int) -> None:
        self.state: Scene[Combatant] = from_json(game.State, matchup.snapshot)
        cup = UnrecordedCup(RandomDice(f"{seed}/{index}"))
        self._loop = Automation(game, self.state, matchup.rules, cup, matchup.plans, auto_advance=True)
        self._first_round = max(self.state.round, 1)
        self._injuries = {each.id: each.injuries for each in self.state.combatants}
        self.over = False
        game.apply(self.state, Review(), matchup.rules, cup)  # a variant's house rules may be new to this table

    @property
    def rounds(self) -> int:
        """Counting the one in which the simulation took over."""
        return max(self.state.round - self._first_round, 0) + 1

    def play_on(self) -> list[Played]:
        """Play a stretch of turns. Between stretches a caller may read its clock, or what happened."""
        loop = self._loop
        self.state.ruling = False  # there is no GM to wait for
        try:
            played = loop.run()
            if command := self._stand_in():
                played.append(Played("autopilot", None, loop.game.apply(self.state, command, loop.rules, loop.cup)))
        except Refusal:  # a stalemate, as when nobody standing has a chit
            self.over = True
            return []
        self.over = (self.state.decided and not command) or self.rounds > MOST_ROUNDS
        return played

    def finish(self) -> Result:
        while not self.over:
            self.play_on()
        fates: list[tuple[int, Fate]] = []
        for each in self.state.combatants:
            dead = each.doomed
            met: dict[Fate, bool] = {
                "wounded": dead or each.injuries > self._injuries[each.id],
                "out": dead or not each.active,
                "dead": dead,
            }
            fates += [(each.id, fate) for fate, holds in met.items() if holds]
        fates += [(id_, "out") for id_ in self._injuries.keys() - {each.id for each in self.state.combatants}]  # fled
        return Result(self._verdict(), self.rounds, fates)

    def _stand_in(self) -> Command | None:
        """Return what the loop leaves to people: the GM's questions, those ordered "ask me", and starting the fight."""
        game, rules = self._loop.game, self._loop.rules
        if question := game.asking(self.state, rules):
            return game.policy(self.state, rules, question.who)
        return None if self.state.fighting else Next(by_gm=True)

    def _verdict(self) -> Verdict:
        if self.state.winner == PARTY:
            return "won"
        return "lost" if self.state.decided or PARTY not in self.state.standing_sides() else "undecided"
