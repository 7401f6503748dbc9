"""The GM's corrections, and rests, which only refill counters and end timed conditions."""

from rules.campaign.clock import HOUR
from rules.campaign.passing import Passing
from rules.engine.commands import Damage, Heal, SetCondition
from rules.engine.scene import living
from rules.errors import Refusal
from rules.games.open_table.sheet import Sheet
from rules.games.open_table.state import Play
from rules.games.open_table.stats import add_condition
from rules.games.open_table.turns import wear_off
from rules.names import fold, pick_name
from rules.sheets.gear import read_amount
from rules.sheets.stats import MOST
from rules.text import Text, bold, dotted, story, typed


def edit(play: Play, who: Sheet, stats: str) -> None:
    initiative = who.initiative
    play.edit(who, stats)
    if who.initiative != initiative:
        play.state.initiatives.pop(who.id, None)


def damage(play: Play, command: Damage) -> None:
    targets = living(play.state.each(command.targets))
    amount = play.amount(None, read_amount(command.amount), "Damage")
    what = Text("{} damage", typed(command.type)) if command.type else "damage"
    for who in targets:
        who.change_hp(-amount)
        play.say(story(dotted(Text("💥 {} takes **{}** {}", who, amount, what), who.health())))


def heal(play: Play, command: Heal) -> None:
    if command.wound:
        raise Refusal("An open table has no wounds. `/gm condition` with `remove` ends a condition.")
    amount = play.amount(None, read_amount(command.amount), "Healing") if command.amount else None
    for who in play.state.each(command.targets):
        who.change_hp(MOST if amount is None else amount)
        for name in [each for each in who.conditions if fold(each) in ("down", "dead") and amount != 0]:
            who.conditions.remove(name)
            play.state.set_timer(who, name, None)
        how_much = " in full" if amount is None else who.gm_only(f" by **{amount}**")
        play.say(story(dotted(Text("💚 {} is healed{}", who, how_much), who.health())))


def set_condition(play: Play, command: SetCondition) -> None:
    targets = play.state.each(command.targets)
    if command.remove:
        held = pick_name(command.name, [name for who in targets for name in who.conditions], "condition of theirs")
        for who in [each for each in targets if held in each.conditions]:
            who.conditions.remove(held)
            play.state.set_timer(who, held, None)
            play.say(story("{} loses the condition {}.", who, bold(held)))
        return
    for who in living(targets):
        name = add_condition(who, command.name)
        play.state.set_timer(who, name, command.span)
        play.say(story(Text("{} is {}", who, bold(name)) + (f" for {command.span}." if command.span else ".")))


def rest(play: Play, resting: list[Sheet], kind: str) -> list[Sheet]:
    for who in living(resting):
        play.say(story("🏕️ {} takes a {} rest.", who, kind))
        play.refill(who, kind)
    return living(resting)


TIME = Passing({"short": HOUR, "long": 8 * HOUR}, rest, wear_off)
