"""2d10: Donald S. Crankshaw's "2d10 Combat" and "2d10 Equipment"."""

from collections.abc import Callable
from typing import TypeVar

from rules.campaign.commands import Count, Give, Interrupt
from rules.campaign.fates import Flee
from rules.chance import Cup as Cup
from rules.engine import commands as shared
from rules.game import Game, Rule
from rules.games.two_d10 import careers
from rules.games.two_d10.combat import actions, spells, turns
from rules.games.two_d10.combat.attack import attack
from rules.games.two_d10.combat.harm import end_block
from rules.games.two_d10.crafting import enchanting, work
from rules.games.two_d10.field import blocking, layout, movement
from rules.games.two_d10.flow import autopilot, checks, corrections, offers, pending, rests, roster, smart
from rules.games.two_d10.model import commands as own
from rules.games.two_d10.model import templates
from rules.games.two_d10.model.events import Event as Event
from rules.games.two_d10.model.house_rules import HouseRules
from rules.games.two_d10.model.play import Play
from rules.games.two_d10.model.sheet import Sheet
from rules.games.two_d10.model.state import State
from rules.games.two_d10.model.stats import STATS
from rules.games.two_d10.words import manual, view, wording

D = TypeVar("D", bound=shared.Deed)
DeedRule = Callable[[Play, Sheet, D], None]


class TwoD10(Game[State, Sheet, HouseRules, Play]):
    KEY = TITLE = IN_A_SENTENCE = "2d10"
    State = State
    Sheet = Sheet
    HouseRules = HouseRules
    PLAY = Play
    STATS = STATS
    UNUSED_OPTIONS = ("stunt", "edge", "wound", "order")
    TIME = rests.TIME
    HEROES, MONSTERS = templates.HEROES, templates.MONSTERS
    QUESTIONS = pending.QUESTIONS
    CREATION = careers.CREATION
    ADVICE = "Use `/attack`, `/move`, `/cast`, `/2d10`, or `/act` for anything else."
    ADVICE_ON = {
        "save": "A save is rolled for you when a spell calls for one. For any other roll, use `/2d10 check`.",
        "recover": "Healing gets you back up, and `/rest` sheds Stress.",
        "wound": "Harm is HP and Stress: use `/gm damage` or `/gm set`.",
    }

    place = staticmethod(roster.place)
    edit = staticmethod(corrections.edit)
    set_scene = staticmethod(layout.set_scene)
    roll_check = staticmethod(checks.roll_check)
    after_check = staticmethod(checks.after_check)
    levelling = staticmethod(careers.levelling)
    gain_level = staticmethod(careers.gain_level)
    question = staticmethod(pending.question)
    asking = staticmethod(pending.asking)
    legal = staticmethod(offers.legal)
    forfeit = staticmethod(offers.forfeit)
    simple = staticmethod(autopilot.policy)
    smart = staticmethod(smart.policy)
    is_done = staticmethod(autopilot.is_done)
    word = staticmethod(wording.word)
    manual = staticmethod(manual.manual)
    turn_card = staticmethod(view.turn_card)
    exported = staticmethod(view.exported)
    suggestions = staticmethod(view.suggestions)
    view = staticmethod(view.view)

    def __init__(self) -> None:
        super().__init__()
        self._on_action(shared.Attack, attack)
        self._on_action(shared.Move, lambda play, who, command: movement.move(play, who, command.to))
        self._on_action(own.Engage, lambda play, who, command: movement.engage(play, who, play.state[command.target]))
        self._on_action(own.Step, lambda play, who, command: movement.step(play, who, command.to))
        self._on_action(own.Sustain, lambda play, who, command: spells.sustain(play, who, command.spell))
        self._on_action(own.Ready, actions.ready)
        self._on_action(own.Coup, lambda play, who, command: actions.coup(play, who, play.state[command.target]))
        self._on_action(shared.Act, lambda play, who, command: actions.act(play, who, command.what))
        self._on_action(shared.Cast, spells.cast, any_time=True)
        self._on_action(shared.Use, actions.use, any_time=True)
        self._on_action(own.Load, lambda play, who, command: actions.load(play, who, command.weapon), any_time=True)
        self._on_action(Give, actions.give)
        self._on_deed(Flee, lambda play, who, _: movement.flee(play, who))
        self.on(Interrupt, lambda play, command: turns.interrupt(play, play.state[command.target]))
        self._on_deed(own.Block, _block)
        self._on_deed(own.Trigger, lambda play, who, _: actions.trigger(play, who))
        self._on_deed(own.HoldBack, lambda play, who, _: actions.hold_back(play, who))
        self._on_deed(own.Blaze, lambda play, who, _: turns.blaze(play, who))
        self._on_deed(own.Check, checks.check)
        self._on_deed(own.TakeStress, lambda play, who, command: checks.buy_success(play, who, command.check))
        self._on_deed(own.StartProject, work.start)
        self._on_deed(own.WorkOnProject, lambda play, who, command: work.work(play, who, command.name))
        self._on_deed(own.DropProject, lambda play, who, command: work.drop(play, who, command.name))
        self._on_deed(own.Enchant, enchanting.enchant)
        self.on(shared.Next, turns.next_turn)
        self.on(shared.Answer, lambda play, command: pending.answer(play, command.choice))

        self.on(shared.Depart, roster.depart)
        self.on(shared.Return, lambda play, command: roster.come_back(play, command.who))
        self.on(shared.End, lambda play, _: roster.end(play))
        self.on(shared.Review, _review)

        self.on(shared.Surprise, lambda play, command: turns.surprise(play, command.side))
        self.on(shared.GiveTurn, lambda play, command: turns.give_turn(play, play.state[command.target]))
        self.on(shared.Damage, corrections.damage)
        self.on(shared.Heal, corrections.restore)
        self.on(shared.ForceSave, corrections.force_save)
        self.on(shared.SetCondition, corrections.set_condition)
        self.on(own.SetZone, layout.set_zone)
        self.on(own.SetGrid, layout.set_grid)
        self.on(own.SetTerrain, layout.set_terrain)
        self.on(own.Place, layout.place)

    def waits(self, kind: type[shared.Command]) -> bool:
        is_a_check = issubclass(kind, own.Check | own.TakeStress | Count)
        return issubclass(kind, shared.Deed | shared.Next | shared.Rest | Interrupt) and not is_a_check

    def run(self, play: Play, rule: Rule[Play], command: shared.Command) -> None:
        rule(play, command)
        pending.settle(play)
        if isinstance(command, shared.Attack | shared.Cast):
            pending.keep_hand_dice(play, play.state[command.actor])

    def _on_deed(self, kind: type[D], rule: DeedRule[D]) -> None:
        self.on(kind, lambda play, command: rule(play, play.state[command.actor], command))

    def _on_action(self, kind: type[D], rule: DeedRule[D], *, any_time: bool = False) -> None:
        """Keep an action to its turn. One that can be done at `any_time` needs none outside a fight."""

        def act(play: Play, who: Sheet, command: D) -> None:
            turns.require_able(who)
            late = kind in (shared.Move, own.Step, own.Engage) and who is turns.late_mover(play.state)
            if not late and (play.state.fighting or not any_time):
                turns.require_turn(play.state, who)
            rule(play, who, command)

        self._on_deed(kind, act)


def _block(play: Play, who: Sheet, command: own.Block) -> None:
    turns.require_able(who)
    if who.stance.blocking and not command.toward:
        end_block(play, who)  # free, so it needs no turn
    else:
        turns.require_turn(play.state, who)
        blocking.block(play, who, command.toward)


def _review(play: Play, _: shared.Review) -> None:
    if not play.rules.guard_bonus:
        for who in play.state.combatants:
            who.stance.guarding = False


TWO_D10 = TwoD10()
