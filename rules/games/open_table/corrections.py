"""The GM's corrections, and rests, which only refill counters and end timed conditions."""

import re

from rules.campaign.clock import HOUR
from rules.campaign.passing import Passing
from rules.dice import parse_formula, working
from rules.engine.commands import Damage, ForceSave, Heal, SetCondition, SetInitiative
from rules.engine.scene import living
from rules.errors import Refusal
from rules.games.open_table.initiative import set_initiative
from rules.games.open_table.sheet import PLACE, Sheet
from rules.games.open_table.state import Play
from rules.games.open_table.stats import KEYS, add_condition, without_value
from rules.games.open_table.turns import wear_off
from rules.names import fold, pick_name, tidy
from rules.sheets.belongings import as_one_word
from rules.sheets.gear import read_amount
from rules.sheets.stats import MOST
from rules.sheets.stats.line import keys_in
from rules.sheets.traits import TRAIT_WORDS, damage_through
from rules.text import Text, bold, dotted, has_condition, roll_line, story, typed

_SHORTEST = 3


def edit(play: Play, who: Sheet, stats: str) -> None:
    """Write a stats line. During an encounter, a plain number for initiative is for that fight alone."""
    usual = who.initiative
    play.edit(who, stats)
    is_given = re.fullmatch(PLACE, who.initiative) and "initiative" in keys_in(stats, KEYS)
    if is_given and play.state.encounter is not None:
        set_initiative(play, SetInitiative(targets=(who.id,), number=float(who.initiative)))
        who.initiative = usual
    elif who.initiative != usual:
        play.state.initiatives.pop(who.id, None)


def damage(play: Play, command: Damage) -> None:
    targets = living(play.state.each(command.targets))
    amount = play.amount(None, read_amount(command.amount), "Damage")
    for who in targets:
        hurt(play, who, amount, command.type)


def hurt(play: Play, who: Sheet, amount: int, type_: str | None) -> None:
    trait = who.traits.get(fold(type_ or ""))
    amount, what = damage_through(trait, amount), Text("{} damage", typed(type_)) if type_ else "damage"
    who.change_hp(-amount)
    taken = Text("💥 {} takes **{}** {}{}", who, amount, what, TRAIT_WORDS[trait])
    play.say(story(dotted(taken, who.health(), who.padding())))


def force_save(play: Play, command: ForceSave) -> None:
    """[R] A save is a d20 and a number from the sheet, and has to reach the DC."""
    targets, ability = living(play.state.each(command.targets)), tidy(command.ability, "An ability")
    if command.formula() and command.dc is None:
        raise Refusal("An open table has no usual DC, so give the `dc` that avoids the damage.")
    saves = [(who, _save(play, who, ability, command.dc)) for who in targets]
    for victims, amount in play.save_damage(command, saves, "Damage"):
        for who in victims:
            hurt(play, who, amount, command.type)


def _save(play: Play, who: Sheet, ability: str, dc: int | None) -> bool:
    bonus = _save_bonus(who, ability)
    rolled = parse_formula("d20").plus(bonus or 0).roll(play.dice_of(who))
    saved = dc is not None and rolled.total >= dc
    shown = who.gm_only(Text(" = {}{}", working(rolled), ", with no such score" if bonus is None else ""))
    verdict = "" if dc is None else f", against DC {dc}: **{'success' if saved else 'failure'}**"
    play.say(roll_line("🎲 {}'s {} save **{}**{}{}", who, typed(ability), rolled.total, shown, verdict))
    return saved


def _save_bonus(who: Sheet, ability: str) -> int | None:
    """Return the likes of `dex save` or else `dex`. Either side may cut the name short, as in `dexterity`."""
    numbers, wanted = who.numbers(), as_one_word(ability).removesuffix("save")
    stems = {name: name.removesuffix("save") for name in numbers}
    fits = [name for name, stem in stems.items() if stem == wanted] or [
        name
        for name, stem in stems.items()
        if min(len(stem), len(wanted)) >= _SHORTEST and (stem.startswith(wanted) or wanted.startswith(stem))
    ]
    return numbers[max(fits, key=lambda name: name.endswith("save"))] if fits else None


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
        if who.traits.get(without_value(command.name)) == "immune":
            play.say(story("{} is immune to {}.", who, bold(without_value(command.name))))
            continue
        name = add_condition(who, command.name)
        play.state.set_timer(who, name, command.span)
        play.say(story(has_condition(who, name) + (f" for {command.span}." if command.span else ".")))


def rest(play: Play, resting: list[Sheet], kind: str) -> list[Sheet]:
    for who in living(resting):
        play.say(story("🏕️ {} takes a {} rest.", who, kind))
        play.refill(who, kind)
    return living(resting)


TIME = Passing({"short": HOUR, "long": 8 * HOUR}, rest, wear_off)
