"""Joseph Weaver's 24-System: no hit points and no grid; you win by wearing down stamina, armor, limbs or position."""

from rules.campaign import dealings
from rules.campaign.commands import Give, Interrupt
from rules.campaign.fates import Flee
from rules.chance import Cup as Cup
from rules.engine import commands as shared
from rules.game import Game, Rule
from rules.games.twenty_four import careers
from rules.games.twenty_four.combat import turns
from rules.games.twenty_four.combat.action import act, as_harm, check, give_up
from rules.games.twenty_four.combat.checks import roll_check
from rules.games.twenty_four.flow import autopilot, corrections, offers, pending, rests, roster, smart
from rules.games.twenty_four.model import commands as own
from rules.games.twenty_four.model import templates
from rules.games.twenty_four.model.events import Event as Event
from rules.games.twenty_four.model.house_rules import HouseRules
from rules.games.twenty_four.model.play import Play
from rules.games.twenty_four.model.sheet import Sheet
from rules.games.twenty_four.model.state import State
from rules.games.twenty_four.model.stats import STATS
from rules.games.twenty_four.words import manual, view, wording


class TwentyFour(Game[State, Sheet, HouseRules, Play]):
    KEY, TITLE, IN_A_SENTENCE = "24", "24-System", "The 24-System"
    State = State
    Sheet = Sheet
    HouseRules = HouseRules
    PLAY = Play
    STATS = STATS
    UNUSED_OPTIONS = ("stunt", "edge", "modifier", "dual", "second_target", "order")
    TIME = rests.TIME
    HEROES, MONSTERS = templates.HEROES, templates.MONSTERS
    QUESTIONS = pending.QUESTIONS
    CREATION = careers.CREATION
    ADVICE = "Use `/attack` or `/24 act`, and describe it with `say`."
    ADVICE_ON = {
        "move": "Use `/24 act intent:position` to Close, Withdraw or Take ground.",
        "recover": "Use `/24 act intent:position` and choose Reorient.",
        "cast": "Declare what the spell does with `/24 act`; the GM may give it `skill:magic`.",
        "save": "Use `/24 check`.",
        "wound": "A GM wounds a part with `/gm damage`, naming it as the `type`.",
    }

    place = staticmethod(roster.place)
    set_scene = staticmethod(corrections.set_scene)
    roll_check = staticmethod(roll_check)
    levelling = staticmethod(careers.levelling)
    gain_level = staticmethod(careers.gain_level)
    question = staticmethod(pending.question)
    asking = staticmethod(pending.asking)
    legal = staticmethod(offers.legal)
    forfeit = staticmethod(offers.forfeit)
    simple = staticmethod(autopilot.policy)
    smart = staticmethod(smart.policy)
    word = staticmethod(wording.word)
    manual = staticmethod(manual.manual)
    turn_card = staticmethod(view.turn_card)
    exported = staticmethod(view.exported)
    suggestions = staticmethod(view.suggestions)
    view = staticmethod(view.view)

    def __init__(self) -> None:
        super().__init__()
        self.on(own.Declare, act)
        self.on(shared.Attack, lambda play, command: act(play, as_harm(command)))
        self.on(Give, _give)
        self.on(Interrupt, lambda play, command: turns.interrupt(play, play.state[command.target]))
        self.on(own.Check, check)
        self.on(own.Yield, give_up)
        self.on(Flee, lambda play, command: give_up(play, own.Yield(actor=command.actor, flee=True)))
        self.on(shared.Next, lambda play, _: turns.next_turn(play))
        self.on(shared.Answer, lambda play, command: pending.answer(play, command.choice))

        self.on(shared.Depart, roster.depart)
        self.on(shared.Return, lambda play, command: roster.come_back(play, command.who))
        self.on(shared.End, lambda play, _: roster.end(play))

        self.on(shared.Surprise, lambda play, command: turns.surprise(play, command.side))
        self.on(shared.GiveTurn, _give_turn)
        self.on(shared.SetStats, corrections.set_stats)
        self.on(shared.Damage, corrections.damage)
        self.on(shared.ForceSave, corrections.force_save)
        self.on(shared.Heal, corrections.heal)
        self.on(shared.SetCondition, corrections.set_condition)
        self.on(own.SetRange, corrections.set_range)
        self.on(own.SetTerrain, corrections.set_terrain)
        self.on(own.SetSpot, corrections.set_spot)
        self.on(own.SetGoal, corrections.set_goal)

    def waits(self, kind: type[shared.Command]) -> bool:
        return issubclass(kind, shared.Action | Interrupt | own.Yield | shared.Next | shared.Rest)

    def run(self, play: Play, rule: Rule[Play], command: shared.Command) -> None:
        rule(play, command)
        if play.state.fighting:
            turns.roll_initiative(play)
        pending.settle(play)


def _give_turn(play: Play, command: shared.GiveTurn) -> None:
    pending.finish(play)
    turns.give_turn(play, play.state[command.target])


def _give(play: Play, command: Give) -> None:
    turns.require_turn(play.state, play.state[command.actor])
    play.state.acted = True
    dealings.give(play, command)


TWENTY_FOUR = TwentyFour()
