"""Casting a spell, what it does when it goes off, and sustaining it."""

from rules.engine.commands import Cast
from rules.errors import Refusal
from rules.games.two_d10.combat.aiming import aim, caught, named
from rules.games.two_d10.combat.attack import provoke, resistance, resolve
from rules.games.two_d10.combat.conditions import bestow, release
from rules.games.two_d10.combat.harm import heal, hurt
from rules.games.two_d10.combat.near_misses import is_asked
from rules.games.two_d10.combat.turns import begin_work, count_attack, require_turn, spend
from rules.games.two_d10.degrees import NEAR_MISS
from rules.games.two_d10.equipment.gear import Spell
from rules.games.two_d10.model.events import AttackRolled, CastingBegan, Damage
from rules.games.two_d10.model.house_rules import HouseRules
from rules.games.two_d10.model.play import Play
from rules.games.two_d10.model.sheet import Sheet
from rules.games.two_d10.model.stance import Casting
from rules.games.two_d10.model.state import Blow, Concentration, Provoked, Saving, State
from rules.names import pick_name
from rules.sheets.stats import find
from rules.text import bold, counted


def cast(play: Play, caster: Sheet, command: Cast) -> None:
    """Points are paid, range is checked, and the spell provokes and counts as an attack, all as casting starts."""
    state, spell = play.state, find(command.spell, caster.spells, "spell")
    if spell.base:
        require_turn(state, caster)
    if spell.cost > caster.spell_points:
        cost = counted(spell.cost, "spell point")
        raise Refusal("{} costs {}, and {} has {}.", bold(spell.name), cost, caster, caster.spell_points)
    casting = aim(state, caster, spell, command.target)
    begin_work(play, caster, casting, spell.actions, "that spell")
    if spell.base:
        count_attack(caster)
    caster.spell_points -= spell.cost
    targets = [state[id_] for id_ in casting.targets]
    play.tell(CastingBegan(caster, spell, targets, casting.places))
    play.use(caster, "spell", spell.name)
    if casting.left:
        play.note(caster, "unfinished", number=casting.left)
    if state.fighting:
        _draw_attacks(play, caster, spell)


def provokes(spell: Spell, rules: HouseRules) -> bool:
    return rules.casting_provokes or (rules.ranged_provokes and spell.base > 0 and spell.ranged)


def lying_in_wait(state: State, caster: Sheet) -> list[Sheet]:
    """Return those who have an attack readied for the start of this caster's spell."""
    return [each for each in state.combatants if each.stance.readied and each.stance.readied.against == caster.id]


def go_off(play: Play, caster: Sheet, casting: Casting, faces: tuple[int, int] | None) -> None:
    spell, targets = casting.spell, caught(play.state, caster, casting)
    if spell.sustained and spell.effects:
        release(play, caster, spell.name)
        caster.stance.held_on[spell.name] = [each.id for each in targets]
    if spell.area:
        play.note(caster, "takes in" if targets else "no one there", others=targets)
    elif sheltered := [each for each in named(play.state, casting) if each not in targets]:
        play.note(caster, "walled off", spell.name, others=sheltered)
    elif casting.targets and not targets:
        play.note(caster, "no one there")
    if spell.save:
        _force_saves(play, caster, spell, targets)
    elif spell.base and targets:
        _roll_against(play, caster, spell, targets, faces)
    else:
        for target in targets:
            bestow(play, target, spell.effects)
    if spell.heals:
        for patient in [caster] if spell.base else targets:
            heal(play, patient, spell.heals)
    if spell.sustained:
        caster.stance.let_go(spell.name)  # a second casting replaces the first
        caster.stance.sustaining.append(spell.name)
        play.note(caster, "will sustain", spell.name)
    if not (spell.base or spell.heals or spell.effects):
        play.state.ruling = True
        play.note(caster, "ruling")


def spell_bonuses(caster: Sheet) -> dict[str, int]:
    return caster.attack_bonuses(caster.casting, caster.score(caster.casting))


def save_target(caster: Sheet) -> int:
    return 10 + caster.score(caster.casting) + caster.training + caster.change("training")


def sustain(play: Play, caster: Sheet, text: str) -> None:
    stance = caster.stance
    if not stance.sustaining:
        raise Refusal("{} is sustaining no spell.", caster)
    name = pick_name(text, stance.sustaining, "sustained spell")
    if name not in stance.unsustained:
        raise Refusal("{} already lasts until {}'s next turn.", bold(name), caster)
    spend(play, caster, 1, "sustaining")
    stance.unsustained.remove(name)
    play.note(caster, "sustains", name)


def _draw_attacks(play: Play, caster: Sheet, spell: Spell) -> None:
    """Readied attacks come first, then opportunity attacks."""
    state = play.state
    if provokes(spell, play.rules):
        provoke(play, caster, state.engaged_with(caster))
    waiting = lying_in_wait(state, caster)
    play.then(*(Provoked(kind="readied attack", who=each.id, target=caster.id) for each in waiting))


def _roll_against(play: Play, caster: Sheet, spell: Spell, targets: list[Sheet], faces: tuple[int, int] | None) -> None:
    """Roll once, against each target's Defense."""
    roll = play.roll(caster, spell_bonuses(caster), faces)
    play.tell(AttackRolled(caster, roll, spell.name))
    blows = [
        Blow(who=caster.id, target=each.id, base=spell.base, element=spell.element, effects=spell.effects)
        for each in targets
    ]
    play.then(*[resolve(play, blow, roll, only_target=len(blows) == 1) for blow in blows])


def _force_saves(play: Play, caster: Sheet, spell: Spell, targets: list[Sheet]) -> None:
    """Roll the targets' saves. Each takes base × (1 - their degrees - their resistance), if that is positive."""
    assert spell.save
    waiting: list[Saving | Concentration] = []
    for target in targets:
        shifts = {
            "resistance": resistance(caster, target, spell.element),
            "Blaze of Glory": -2 if caster.stance.blazing and target.side != caster.side else 0,
        }
        degrees = play.save(target, spell.save, save_target(caster), caster, shifts)
        if target.active and is_asked(play, target, degrees):
            waiting.append(
                Saving(
                    who=target.id,
                    damage=spell.base,
                    element=spell.element,
                    attacked=spell.base > 0,
                    effects=spell.effects,
                )
            )
            continue
        if spell.base:
            times = 1 - degrees
            working = Damage(caster, spell.base, times)
            touched = times > 0 and hurt(play, target, spell.base * times, spell.element, working)
            waiting.append(Concentration(who=target.id, attacked=True, hurt=touched))
        if degrees <= NEAR_MISS:
            bestow(play, target, spell.effects)
    play.then(*waiting)
