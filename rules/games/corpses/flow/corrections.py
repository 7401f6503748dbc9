"""The GM's corrections."""

from rules.engine.commands import Damage, ForceSave, Heal, SetCondition
from rules.engine.scene import living
from rules.errors import OverLimit, Refusal
from rules.games.corpses.abilities import read_ability
from rules.games.corpses.combat.harm import (
    afflict,
    heal,
    kill,
    line_of_death,
    mend,
    relieve,
    return_weapons,
    strike,
    wake,
    wounding,
)
from rules.games.corpses.model.commands import Inflict
from rules.games.corpses.model.events import Noted
from rules.games.corpses.model.gear import read_severity
from rules.games.corpses.model.play import Play
from rules.games.corpses.model.sheet import Sheet, check_room, condition_name
from rules.games.corpses.model.state import Blow
from rules.names import fold, pick, pick_name
from rules.sheets.gear import read_amount
from rules.sheets.stats import MOST_OF_A_KIND


def edit(play: Play, who: Sheet, stats: str) -> None:
    was_unconscious, was_dead, hp, in_bag = who.has("unconscious"), who.dead, who.hp, who.in_bag
    play.edit(who, stats)
    if was_dead and not who.dead and who.hp == hp:  # `no dead`, with the HP left to us
        who.hp = max(who.hp, line_of_death(play, who) + 1)
    who.in_bag = min(who.in_bag, play.rules.most_turns or who.in_bag)
    if play.state.round and who.active and who.in_bag != in_bag and play.rules.initiative == "chits":
        play.tell(Noted(who, "chits left", number=who.in_bag))
    if was_unconscious and not who.has("unconscious"):
        wake(play, who)
    if not who.has("pinned"):
        return_weapons(play, who)


def damage(play: Play, command: Damage) -> None:
    targets = living(play.state.each(command.targets))
    type_ = play.rules.read_type(command.type) if command.type else None
    strike(play, targets, Blow(amount=play.amount(None, read_amount(command.amount)), type=type_))


def force_save(play: Play, command: ForceSave) -> None:
    targets, ability = living(play.state.each(command.targets)), read_ability(command.ability)
    command.formula()  # bad dice are refused before any save is rolled
    type_ = play.rules.read_type(command.type) if command.type else None
    saves = [(who, bool(play.save(who, ability, target=command.dc))) for who in targets]
    for victims, amount in play.save_damage(command, saves):
        strike(play, victims, Blow(amount=amount, type=type_))


def restore(play: Play, command: Heal) -> None:
    """Heal HP, a wound or both; all HP if neither is named."""
    targets = play.state.each(command.targets)
    held = {play.rules.label(wound.name): wound.name for who in targets for wound in who.wounds}
    wound = pick(command.wound, held, "wound of theirs") if command.wound else None
    amount = play.amount(None, read_amount(command.amount), "Healing") if command.amount else None
    for who in targets:
        if amount is not None or not wound:
            heal(play, who, max(who.max_hp - who.hp, 1) if amount is None else amount)
        if wound and any(each.name == wound for each in who.wounds):
            mend(play, who, wound)
        if who.dead:
            play.tell(Noted(who, "still dead", number=max(line_of_death(play, who) + 1 - who.hp, 1)))


def set_condition(play: Play, command: SetCondition) -> None:
    targets = play.state.each(command.targets)
    if command.remove:
        name = pick_name(command.name, [name for who in targets for name in who.conditions], "condition of theirs")
        for who in targets:
            relieve(play, who, name)
        return
    name = condition_name(command.name, play.rules.book.conditions)
    if fold(name) == "down":
        raise Refusal("In Corpses someone is down while `unconscious` or `paralyzed`. Give one of those.")
    for who in living(targets):
        check_room(who)
        name = next((held for held in who.conditions if fold(held) == fold(name)), name)
        if fold(name) == "dead":
            kill(play, who)
        else:
            if who.has(name) and name != "disarmed" and not command.span:
                play.tell(Noted(who, "unchanged", name))
            afflict(play, who, name, span=command.span)


def inflict(play: Play, command: Inflict) -> None:
    targets, type_ = living(play.state.each(command.targets)), play.rules.read_type(command.type)
    severity = play.amount(None, read_severity(command.severity), "Severity") if command.severity else None
    frames = []
    for who in targets:
        row = play.rules.row_for(type_, -who.hp if severity is None else severity)
        if who.minion and row is not play.rules.wounds[type_][-1]:
            play.tell(Noted(who, "no wounds"))
        elif len(who.wounds) >= MOST_OF_A_KIND:
            raise OverLimit(f"A sheet holds {MOST_OF_A_KIND} wounds at most.")
        else:
            frames.append(wounding(play, who, row, Blow(amount=0, type=type_)))
    play.state.frames.extend(reversed(frames))
