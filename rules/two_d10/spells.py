"""Casting a spell, what it does when it goes off, and sustaining it."""

from rules.commands import Cast
from rules.errors import Refusal
from rules.marks import bold, counted
from rules.names import UnknownName, pick_name
from rules.scene import living
from rules.stats import find
from rules.two_d10.attack import out_of_range, provoke, resistance, resolve
from rules.two_d10.events import AttackRolled, CastingBegan, Damage
from rules.two_d10.gear import Spell
from rules.two_d10.grid import RADII, Grid, distance
from rules.two_d10.harm import heal, hurt
from rules.two_d10.house_rules import HouseRules
from rules.two_d10.play import Play
from rules.two_d10.sheet import Sheet
from rules.two_d10.stance import Casting
from rules.two_d10.state import Blow, Concentration, Provoked, State
from rules.two_d10.turns import begin_work, count_attack, require_turn, spend


def cast(play: Play, caster: Sheet, command: Cast) -> None:
    """Points are paid, range is checked, and the spell provokes and counts as an attack, all as casting starts."""
    state, spell = play.state, find(command.spell, caster.spells, "spell")
    if spell.base:
        require_turn(state, caster)
    if spell.cost > caster.spell_points:
        cost = counted(spell.cost, "spell point")
        raise Refusal(f"{bold(spell.name)} costs {cost}, and {caster} has {caster.spell_points}.")
    casting = _aim(state, caster, spell, command.target)
    begin_work(play, caster, casting, spell.actions, "that spell")
    if spell.base:
        count_attack(caster)
    caster.spell_points -= spell.cost
    targets = [state[id_] for id_ in casting.targets]
    play.tell(CastingBegan(caster, spell, targets, casting.places))
    if casting.left:
        play.note(caster, "unfinished", number=casting.left)
    if state.fighting:
        _draw_attacks(play, caster, spell)


def provokes(spell: Spell, rules: HouseRules) -> bool:
    return rules.casting_provokes or (rules.ranged_provokes and spell.base > 0 and spell.ranged)


def go_off(play: Play, caster: Sheet, casting: Casting, faces: tuple[int, int] | None) -> None:
    spell, targets = casting.spell, caught(play.state, caster, casting)
    if spell.area:
        play.note(caster, "takes in" if targets else "no one there", others=targets)
    elif casting.targets and not targets:
        play.note(caster, "no one there")
    if spell.save:
        _force_saves(play, caster, spell, targets)
    elif spell.base and targets:
        _roll_against(play, caster, spell, targets, faces)
    if spell.heals:
        for patient in [caster] if spell.base else targets:
            heal(play, patient, spell.heals)
    if spell.sustained:
        caster.stance.let_go(spell.name)  # a second casting replaces the first
        caster.stance.sustaining.append(spell.name)
        play.note(caster, "will sustain", spell.name)
    if not (spell.base or spell.heals):
        play.state.ruling = True
        play.note(caster, "ruling")


def caught(state: State, caster: Sheet, casting: Casting) -> list[Sheet]:
    """Return the living whom a spell would affect now. An area takes in everyone there but the caster."""
    area, field = casting.spell.area, state.field
    if area is None:
        return [who for id_ in casting.targets if (who := state.get(id_)) and not who.dead]
    others = [each for each in state.combatants if each is not caster and not each.dead]
    if area == "all":
        return others
    if isinstance(field, Grid):
        points = list(filter(field.holds, casting.places))
        return [each for each in others if any(distance(each.stance.place, at) <= RADII[area] for at in points)]
    return [each for each in others if each.stance.place in casting.places]


def spell_bonuses(caster: Sheet) -> dict[str, int]:
    return caster.attack_bonuses(caster.casting, caster.score(caster.casting))


def save_target(caster: Sheet) -> int:
    return 10 + caster.score(caster.casting) + caster.training


def sustain(play: Play, caster: Sheet, text: str) -> None:
    stance = caster.stance
    if not stance.sustaining:
        raise Refusal(f"{caster} is sustaining no spell.")
    name = pick_name(text, stance.sustaining, "sustained spell")
    if name not in stance.unsustained:
        raise Refusal(f"{bold(name)} already lasts until {caster}'s next turn.")
    spend(play, caster, 1, "sustaining")
    stance.unsustained.remove(name)
    play.note(caster, "sustains", name)


def _draw_attacks(play: Play, caster: Sheet, spell: Spell) -> None:
    """Readied attacks come first, then opportunity attacks."""
    state = play.state
    if provokes(spell, play.rules):
        provoke(play, caster, state.engaged_with(caster))
    waiting = [each for each in state.combatants if each.stance.readied and each.stance.readied.against == caster.id]
    play.then(*(Provoked(kind="readied attack", who=each.id, target=caster.id) for each in waiting))


def _roll_against(play: Play, caster: Sheet, spell: Spell, targets: list[Sheet], faces: tuple[int, int] | None) -> None:
    """Roll once, against each target's Defense."""
    roll = play.roll(caster, spell_bonuses(caster), faces)
    play.tell(AttackRolled(caster, roll, spell.name))
    blows = [Blow(who=caster.id, target=each.id, base=spell.base, element=spell.element) for each in targets]
    play.then(*[resolve(play, blow, roll, only_target=len(blows) == 1) for blow in blows])


def _force_saves(play: Play, caster: Sheet, spell: Spell, targets: list[Sheet]) -> None:
    """Roll the targets' saves. Each takes base × (1 - their degrees - their resistance), if that is positive."""
    assert spell.save
    checks = []
    for target in targets:
        shifts = {
            "resistance": resistance(caster, target, spell.element),
            "Blaze of Glory": -2 if caster.stance.blazing and target.side != caster.side else 0,
        }
        times = 1 - play.save(target, spell.save, save_target(caster), caster, shifts)
        if spell.base:
            working = Damage(caster, spell.base, times)
            touched = times > 0 and hurt(play, target, spell.base * times, spell.element, working)
            checks.append(Concentration(who=target.id, attacked=True, hurt=touched))
    play.then(*checks)


def _aim(state: State, caster: Sheet, spell: Spell, text: str | None) -> Casting:
    if spell.area == "all":
        return Casting(spell=spell.model_copy())
    if spell.area:
        return Casting(spell=spell.model_copy(), places=_aim_area(state, caster, spell, text))
    if not text and spell.hostile:
        raise Refusal(f"{bold(spell.name)} needs a `target`: a name, a list of names or a side.")
    targets = living(state.find_all(text)) if text else [caster] if spell.heals else []
    for target in targets:
        if target is caster and spell.base:
            raise Refusal(f"{caster} can't attack themselves. Choose another target.")
        touches = spell.range == "melee" and not spell.hostile and state.at_hand(caster, target)
        if not (touches or state.in_range(caster, spell.range, target)):
            raise Refusal(out_of_range(state, caster, spell.range, target))
    return Casting(spell=spell.model_copy(), targets=[target.id for target in targets])


def _aim_area(state: State, caster: Sheet, spell: Spell, text: str | None) -> list[str]:
    """Return a square, a zone, or two linked zones of which the nearer is in range."""
    field, here = state.field, caster.stance.place
    most = 2 if spell.area == "two" and not isinstance(field, Grid) else 1
    wanted = "a square" if isinstance(field, Grid) else "one zone" if most == 1 else "two linked zones, with a comma"
    if not text and not isinstance(field, Grid) and len(field.ground) == 1:
        return [field.first]
    places = list(dict.fromkeys(_place(state, part.strip()) for part in (text or "").split(",") if part.strip()))
    if not 1 <= len(places) <= most:
        raise Refusal(f"{bold(spell.name)} covers an area, so its `target` is {wanted}.")
    if len(places) == 2 and not field.within("short", *places):
        raise Refusal(f"{bold(places[0])} and {bold(places[1])} are not linked.")
    if not any(field.within(spell.range, here, place) for place in places):
        raise Refusal(out_of_range(state, caster, spell.range, bold(places[0])))
    return places


def _place(state: State, text: str) -> str:
    """Return a zone or a square, or where the combatant of that name stands."""
    try:
        return state.field.find(text)
    except Refusal as no_such_place:
        try:
            return state.find(text).stance.place
        except UnknownName:
            raise no_such_place from None
