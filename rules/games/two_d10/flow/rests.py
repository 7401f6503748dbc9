"""The four rests."""

from rules.campaign.clock import HOUR
from rules.campaign.passing import Passing
from rules.engine.scene import living
from rules.games.two_d10.combat.conditions import lose
from rules.games.two_d10.combat.harm import end_spell, take_stress
from rules.games.two_d10.model.events import Rested
from rules.games.two_d10.model.play import Play
from rules.games.two_d10.model.sheet import Sheet
from rules.text.lines import story
from rules.text.parts import Text

_LESS_STRESS = {"night": 1, "haven": 2}


def rest(play: Play, resting: list[Sheet], kind: str) -> list[Sheet]:
    able = living(resting)
    for who in resting:
        if who in able:
            _rest(play, who, kind)
        else:
            play.note(who, "skips rest")
    return able


def _rest(play: Play, who: Sheet, kind: str) -> None:
    restores_hp = kind != "breather" or play.rules.recovery == "breather"
    for name in list(who.stance.sustaining):
        end_spell(play, who, name)
    if restores_hp:
        was_down, who.hp = not who.standing, who.max_hp
        if was_down:
            play.note(who, "gets up")
            take_stress(play, who)
    was_broken = who.broken
    who.stress = max(who.stress - _LESS_STRESS.get(kind, 0), 0)
    who.forget_near_miss()
    play.tell(Rested(who, kind, restores_hp))
    play.refill(who, kind)
    if was_broken and not who.broken:
        play.note(who, "unbroken")


def _recharge(play: Play, who: Sheet, minutes: int) -> None:
    who.recharging += minutes
    hours = max(who.recharging, 0) // HOUR
    gained = min(who.recharge * hours, who.max_spell_points - who.spell_points)
    who.spell_points += gained
    who.recharging -= hours * HOUR
    if who.spell_points == who.max_spell_points:
        who.recharging = min(who.recharging, 0)
    if gained:
        play.say(story(who.gm_only(Text("✨ {} recharges → {}", who, who.points()))))


TIME = Passing({"breather": 5, "hour": HOUR, "night": 8 * HOUR, "haven": 8 * HOUR}, rest, lose, _recharge)
