"""The GM's corrections."""

import re

from rules.engine import commands as shared
from rules.engine.scene import living
from rules.errors import Refusal
from rules.games.two_d10.combat.conditions import gain, lose
from rules.games.two_d10.combat.harm import drop_out, go_down, heal, hurt, kill
from rules.games.two_d10.combat.near_misses import is_asked
from rules.games.two_d10.degrees import NEAR_MISS
from rules.games.two_d10.equipment.changes import RULES_CONDITIONS, Changes, read_condition
from rules.games.two_d10.equipment.gear import read_ability
from rules.games.two_d10.model.play import Play
from rules.games.two_d10.model.sheet import Sheet
from rules.games.two_d10.model.state import Concentration, Saving
from rules.names import fold, pick_name, tidy_folded
from rules.sheets.combatant import Span
from rules.sheets.gear import read_amount
from rules.sheets.stats import MOST

USUAL_SAVE_TARGET = 12


def edit(play: Play, who: Sheet, stats: str) -> None:
    """Write a stats line. It says exactly what the sheet is, so HP written onto the down costs no Stress."""
    was_broken = who.broken
    play.edit(who, stats)
    if who.broken != was_broken:
        play.note(who, "broken" if who.broken else "unbroken")
    drop_out(play, who)


def damage(play: Play, command: shared.Damage) -> None:
    targets = living(play.state.each(command.targets))
    _deal(play, targets, play.amount(None, read_amount(command.amount)), _read_element(command.type))


def force_save(play: Play, command: shared.ForceSave) -> None:
    targets, ability = living(play.state.each(command.targets)), read_ability(command.ability)
    command.formula()  # bad dice are refused before any save is rolled
    target = USUAL_SAVE_TARGET if command.dc is None else command.dc
    saves = [(who, play.save(who, ability, target)) for who in targets]
    asked = [who for who, degrees in saves if is_asked(play, who, degrees)]
    shares = play.save_damage(command, [(who, degrees > NEAR_MISS) for who, degrees in saves])
    in_full, element = shares[0][1] if shares else 0, _read_element(command.type)
    play.then(*(Saving(who=who.id, damage=in_full, element=element, half=command.half) for who in asked))
    for victims, amount in shares:
        _deal(play, [who for who in victims if who not in asked], amount, element)


def restore(play: Play, command: shared.Heal) -> None:
    """Heal them: in full, if no amount is given."""
    if command.wound:
        raise Refusal("2d10 has no wounds. Give an `amount`, or shed Stress with `/gm set` and `stress -= 1`.")
    amount = play.amount(None, read_amount(command.amount)) if command.amount else MOST
    for who in play.state.each(command.targets):
        heal(play, who, amount)


def set_condition(play: Play, command: shared.SetCondition) -> None:
    targets = play.state.each(command.targets)
    if command.remove:
        if fold(command.name) in ("down", "dead"):
            raise Refusal("`/gm heal` gets someone back up, or brings them back.")
        name = pick_name(
            _named(command.name), [name for who in targets for name in who.conditions], "condition of theirs"
        )
        for who in targets:
            _relieve(play, who, name)
        return
    name, changes = read_condition(command.name)
    if fold(name) in RULES_CONDITIONS and command.span:
        raise Refusal(f"Being {fold(name)} does not run out, so leave `rounds` and `turns` out.")
    for who in living(targets):
        _afflict(play, who, name, changes, command.span)


def _named(text: str) -> str:
    return re.sub(r" ?\([^()]*[-+]=[^()]*\)$", "", text)


def _afflict(play: Play, who: Sheet, name: str, changes: Changes, span: Span | None) -> None:
    if fold(name) == "dead":
        kill(play, who)
    elif who.stance.blazing:
        play.note(who, "untouched")
    elif fold(name) == "down":
        go_down(play, who)
    elif fold(name) == "broken":
        who.stress = min(max(who.stress, who.max_stress + 1), MOST)
        play.note(who, "broken")
        drop_out(play, who)
    else:
        gain(play, who, name, changes, span)


def _relieve(play: Play, who: Sheet, name: str) -> None:
    if name in who.noted_conditions:
        lose(play, who, name)
    elif name == "broken" and who.broken:
        who.stress = who.max_stress
        play.note(who, "unbroken")


def _read_element(text: str | None) -> str | None:
    return tidy_folded(text, "A damage type") if text else None


def _deal(play: Play, targets: list[Sheet], amount: int, element: str | None) -> None:
    """Damage from nobody hurts, but is no attack. Resistance counts in degrees, and this has none."""
    play.then(*[Concentration(who=who.id, attacked=False, hurt=hurt(play, who, amount, element)) for who in targets])
