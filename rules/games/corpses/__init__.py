"""Corpses: the combat rules of "Turning People Into Corpses", from A Blasted, Cratered Land."""

import re
from collections.abc import Callable
from typing import TypeVar

from rules.campaign import fates
from rules.campaign.commands import Give, Interrupt
from rules.campaign.fates import Flee
from rules.chance import Cup as Cup
from rules.engine import commands as shared
from rules.engine.scene import living
from rules.errors import Refusal
from rules.game import Game, Rule
from rules.games.corpses import careers
from rules.games.corpses.abilities import read_ability
from rules.games.corpses.combat import actions, turns
from rules.games.corpses.combat.affecting import undergo
from rules.games.corpses.combat.attack import attack
from rules.games.corpses.combat.harm import adopt_homebrew
from rules.games.corpses.flow import autopilot, corrections, offers, pending, rests, roster, smart
from rules.games.corpses.model import templates
from rules.games.corpses.model.commands import Inflict, Pass
from rules.games.corpses.model.events import Event as Event
from rules.games.corpses.model.house_rules import HouseRules
from rules.games.corpses.model.leftovers import leftovers
from rules.games.corpses.model.play import Play
from rules.games.corpses.model.sheet import Sheet
from rules.games.corpses.model.state import State, Turn
from rules.games.corpses.model.stats import STATS
from rules.games.corpses.words import manual, view, wording
from rules.names import fold

A = TypeVar("A", bound=shared.Action)
ActionRule = Callable[[Play, Sheet, Turn, A], None]

_BLOW_BY_BLOW = {shared.Attack, shared.Answer, shared.Next}
"""Their rules see to whoever falls and whatever runs out, so the whole table needs no going over after them."""


class Corpses(Game[State, Sheet, HouseRules, Play]):
    KEY = "corpses"
    TITLE = IN_A_SENTENCE = "Corpses"
    State = State
    Sheet = Sheet
    HouseRules = HouseRules
    PLAY = Play
    STATS = STATS
    UNUSED_OPTIONS = ("second_target", "at", "order")
    TIME = rests.TIME
    HEROES, MONSTERS = templates.HEROES, templates.MONSTERS
    QUESTIONS = pending.QUESTIONS
    CREATION = careers.CREATION
    ADVICE = "Use `/attack`, `/move`, `/save`, or `/act` for anything else."

    place = staticmethod(roster.place)
    edit = staticmethod(corrections.edit)
    levelling = staticmethod(careers.levelling)
    gain_level = staticmethod(careers.gain_level)
    question = staticmethod(pending.question)
    asking = staticmethod(pending.asking)
    legal = staticmethod(offers.legal)
    forfeit = staticmethod(offers.forfeit)
    simple = staticmethod(autopilot.policy)
    smart = staticmethod(smart.policy)
    word = staticmethod(wording.word)
    label = staticmethod(lambda rules, id_: rules.label(id_))
    leftovers = staticmethod(leftovers)
    manual = staticmethod(manual.manual)
    turn_card = staticmethod(view.turn_card)
    exported = staticmethod(view.exported)
    suggestions = staticmethod(view.suggestions)
    view = staticmethod(view.view)

    def __init__(self) -> None:
        super().__init__()
        self._on_action(shared.Attack, attack)
        self._on_action(shared.Move, actions.move)
        self._on_action(shared.Act, actions.act)
        self._on_action(shared.Cast, actions.cast, any_time=True)
        self._on_action(shared.Use, actions.use, any_time=True)
        self._on_action(shared.Recover, actions.recover, any_time=True)
        self._on_action(Give, actions.give)
        self._on_action(Flee, actions.flee)
        self.on(Interrupt, lambda play, command: turns.interrupt(play, play.state[command.target]))
        self._on_action(Pass, lambda play, who, turn, _: actions.give_up(play, who, turn))
        self.on(shared.Next, turns.next_turn)
        self.on(shared.Answer, pending.answer)
        self.on(shared.Save, _save)

        self.on(shared.Depart, roster.depart)
        self.on(shared.Return, lambda play, command: roster.come_back(play, command.who))
        self.on(shared.End, lambda play, _: roster.end(play))

        self.on(shared.Review, lambda play, _: adopt_homebrew(play))
        self.on(shared.Surprise, lambda play, command: turns.surprise(play, command.side))
        self.on(shared.GiveTurn, _give_turn)
        self.on(shared.Damage, corrections.damage)
        self.on(shared.Heal, corrections.restore)
        self.on(shared.ForceSave, corrections.force_save)
        self.on(shared.SetCondition, corrections.set_condition)
        self.on(Inflict, corrections.inflict)

    def waits(self, kind: type[shared.Command]) -> bool:
        return issubclass(kind, shared.Action | shared.Next | Interrupt)

    def run(self, play: Play, rule: Rule[Play], command: shared.Command) -> None:
        rule(play, command)
        if type(command) in _BLOW_BY_BLOW:
            if type(command) is shared.Next:  # an undo can bring back someone whom the house rules now kill
                pending.kill_the_dying(play)
            pending.work_off(play)
        else:
            turns.run_out_conditions(play)
            pending.settle(play)

    def _on_action(self, kind: type[A], rule: ActionRule[A], *, any_time: bool = False) -> None:
        """Keep an action to its turn. One that can be done at `any_time` needs none outside a fight."""

        def act(play: Play, command: A) -> None:
            who = play.state[command.actor]
            if kind is Flee:
                fates.require_able_to_flee(play.state, who)
            late = kind is shared.Move and who is play.state.late_mover()
            if late:
                play.state.move_owed = None
            uncounted = late or (any_time and who.active and not play.state.fighting)
            turn = Turn(actor=who.id) if uncounted else turns.take_turn(play, who)
            if who.active:  # they may have bled out as their surprise turn began
                rule(play, who, turn, command)

        self.on(kind, act)


def _save(play: Play, command: shared.Save) -> None:
    [who] = living([play.state[command.actor]])
    if not re.fullmatch(r"(roll to )?cr(a(ck?(ing)?)?)?", fold(command.ability)):
        play.save(who, read_ability(command.ability), edge=command.edge)
    elif command.edge:
        raise Refusal("A roll to Crack is one plain d20, so leave `edge` out.")
    else:
        undergo(play, who, "roll to crack", who.definitions)


def _give_turn(play: Play, command: shared.GiveTurn) -> None:
    pending.abandon(play)
    turns.give_turn(play, play.state[command.target])


CORPSES = Corpses()
