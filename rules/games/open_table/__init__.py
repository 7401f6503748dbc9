"""An open table, for any game: a bag or an order of turns, HP and counters, and no rules."""

from rules.campaign import dealings
from rules.campaign.commands import Give, Interrupt
from rules.campaign.fates import Flee
from rules.chance import Cup as Cup
from rules.engine import commands as shared
from rules.engine.play import SharedEvent as SharedEvent
from rules.game import Game, Rule
from rules.games.open_table import attack, corrections, initiative, manual, roster, templates, turns, view
from rules.games.open_table.house_rules import HouseRules
from rules.games.open_table.sheet import Sheet
from rules.games.open_table.state import Play, State
from rules.games.open_table.stats import STATS
from rules.text import Text, story


class OpenTable(Game[State, Sheet, HouseRules, Play]):
    """All that a game has to give. For the rest, such as questions and autopilot, it takes the defaults."""

    KEY, TITLE, IN_A_SENTENCE = "open", "Open table", "An open table"
    HAS_RULES = False
    State = State
    Sheet = Sheet
    HouseRules = HouseRules
    PLAY = Play
    STATS = STATS
    UNUSED_OPTIONS = ("stunt", "dual", "second_target", "wound", "at")
    TIME = corrections.TIME
    HEROES, MONSTERS = templates.HEROES, templates.MONSTERS

    place = staticmethod(roster.place)
    follow_ups = staticmethod(attack.follow_ups)
    suggestions = staticmethod(view.suggestions)
    edit = staticmethod(corrections.edit)
    gain_level = staticmethod(roster.gain_level)
    manual = staticmethod(manual.manual)
    turn_card = staticmethod(view.turn_card)
    exported = staticmethod(view.exported)
    view = staticmethod(view.view)

    def __init__(self) -> None:
        super().__init__()
        self.on(shared.Next, turns.next_turn)
        self.on(shared.GiveTurn, lambda play, command: turns.give_turn(play, play.state[command.target]))
        self.on(Interrupt, lambda play, command: turns.interrupt(play, play.state[command.target]))
        self.on(shared.Surprise, lambda play, command: turns.surprise(play, command.side))
        self.on(Give, dealings.give)
        self.on(shared.Attack, attack.attack)
        self.on(attack.Apply, attack.apply)
        self.on(Flee, roster.flee)

        self.on(shared.Depart, roster.depart)
        self.on(shared.Return, roster.come_back)
        self.on(shared.End, lambda play, _: roster.end(play))

        self.on(shared.Damage, corrections.damage)
        self.on(shared.ForceSave, corrections.force_save)
        self.on(shared.SetInitiative, initiative.set_initiative)
        self.on(shared.Heal, corrections.heal)
        self.on(shared.SetCondition, corrections.set_condition)

    def run(self, play: Play, rule: Rule[Play], command: shared.Command) -> None:
        was_standing = {who.id: who.active for who in play.state.combatants if not who.fled}
        turns.follow_order(play)
        rule(play, command)
        turns.follow_order(play)
        for who in play.state.combatants:
            if who.active != was_standing.get(who.id, who.active) and not isinstance(
                command, shared.SetCondition | Flee
            ):
                play.say(
                    story(
                        Text("{} is back on their feet.", who)
                        if who.active
                        else Text("🩸 {} is **{}**.", who, who.status)
                    )
                )


OPEN_TABLE = OpenTable()
