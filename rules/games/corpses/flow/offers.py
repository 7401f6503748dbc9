"""The legal commands."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from rules.campaign.fates import Flee
from rules.engine.choices import Offer, first_few, with_weapon
from rules.engine.commands import Act, Attack, Cast, Command, Move, Next, Recover, Use
from rules.games.corpses.combat.actions import can_flee, recoveries
from rules.games.corpses.flow.judging import Judge
from rules.games.corpses.model.commands import Pass
from rules.games.corpses.model.gear import Weapon
from rules.games.corpses.model.house_rules import HouseRules
from rules.games.corpses.model.sheet import Sheet
from rules.games.corpses.model.state import State, Turn
from rules.names import at_most
from rules.text import Text, typed

_ANYONE = Sheet(id=0, name="Anyone", hp=20)
"""Weapons are judged against this sheet, since the best one for a real foe would give its numbers away."""


def legal(state: State, rules: HouseRules) -> list[Offer]:
    if state.frames or state.encounter is None:
        return []
    offers: list[Offer] = []
    if (who := state.turn) and who.active and not state.starts_surprise(who):
        offers += _turn_offers(state, rules, who, state.turns[-1])
    members = [each for each in state.up() if state.starts_surprise(each)]
    for member in members:
        own = [*_turn_offers(state, rules, member, Turn(actor=member.id)), Offer("Pass", Pass(actor=member.id))]
        if len(members) > 1 or offers:
            own = [Offer(each.label, each.command, menu=member.name, hint=each.hint, asks=each.asks) for each in own]
        offers += own
    if late := state.late_mover():
        offers.append(Offer(f"{late.name} moves first", Move(actor=late.id)))
    if state.can_draw():
        offers.append(_next(state))
    return offers


def forfeit(state: State, who: Sheet) -> Command:
    in_surprise = state.yet_to_surprise() and not state.free_turn_holds()
    return Pass(actor=who.id) if in_surprise else Next()


def _next(state: State) -> Offer:
    if state.interrupted() or (state.yet_to_surprise() and state.turns and state.turns[-1].free):
        return Offer("End turn", Next())
    if state.yet_to_surprise():
        return Offer("Draw (GM)", Next(by_gm=True))
    return Offer("End turn", Next()) if state.up() else Offer("Draw", Next(), main=True)


def _turn_offers(state: State, rules: HouseRules, who: Sheet, turn: Turn) -> Iterator[Offer]:
    if (not turn.acted or state.attack_due(turn)) and not who.bars_to("attack"):
        yield from _attacks(state, rules, who, turn)
    if not turn.acted:
        for name, condition in recoveries(state, who).items():
            if condition.recover_takes == "action" or not turn.moved:
                yield Offer(condition.recover, Recover(actor=who.id, what=name))
        if not turn.moved and not who.bars_to("cast"):
            yield from _spells(state, who)
        if not who.bars_to("use"):
            yield from _items(state, who)
        yield Offer("Act…", Act(actor=who.id, what="something else"), asks="what")
    if not turn.moved and not who.bars_to("move"):
        yield Offer(_move_label(who), Move(actor=who.id))
    if who.player and not turn.acted and can_flee(state, who):
        yield Offer("Flee", Flee(actor=who.id), hint="Run, and be out of the fight")


def _move_label(who: Sheet) -> str:
    if not any(condition.instead_of_moving for condition in who.held().values()):
        return "Move"
    return "Move (and bleed)" if who.has("pinned") else "Try to move"


def weapons_to_hand(state: State, who: Sheet, turn: Turn) -> Sequence[Weapon]:
    """Return what the next attack could use, the default first."""
    weapons = state.off_hand(turn) or who.ready
    return first_few(weapons, state.combatants) if len(weapons) > 1 else weapons


@lru_cache(maxsize=4_096)  # the same few come up on every card, and all through a simulation
def attack_on(actor: int, target: int, weapon: str, *, stunt: str | None = None, dual: bool = False) -> Attack:
    return Attack(actor=actor, target=target, weapon=weapon, stunt=stunt, dual=dual)


def _attacks(state: State, rules: HouseRules, who: Sheet, turn: Turn) -> Iterator[Offer]:
    weapons = weapons_to_hand(state, who, turn)
    best = max(weapons, key=Judge(rules, who, _ANYONE).weapon) if weapons[1:] else weapons[0]
    fixed = first_few(list(rules.book.stunts.items()), state.combatants)
    stunts = {name: Text("On a hit: {}", typed(each.effect)) for name, each in fixed}
    can_dual = not turn.acted and len(who.carried) > 1 and not who.bars_to("dual-wield")
    for foe in state.enemies(who):
        if not foe.present:
            continue
        for weapon in sorted(weapons, key=lambda each: each is not best):  # so that no menu's button jumps about
            attack = attack_on(who.id, foe.id, weapon.name)
            label, hint = f"{foe.name} with {weapon.name}", typed(weapon.details)
            if weapon is best:
                yield Offer(with_weapon(f"Attack {foe.name}", who, weapon.name), attack, main=True, hint=foe.summary())
            else:
                yield Offer(f"Attack {label}", attack, menu="More attacks", hint=hint)
            for name, on_a_hit in stunts.items() if weapon is best else ():
                stunt = attack_on(who.id, foe.id, weapon.name, stunt=name)
                yield Offer(f"{name} {foe.name}", stunt, menu="Stunt", hint=on_a_hit)
            stunt = attack_on(who.id, foe.id, weapon.name, stunt="a stunt")
            yield Offer(f"Stunt on {label}", stunt, menu="Stunt", hint="A miss gives them a free turn", asks="stunt")
            if can_dual:
                dual = attack_on(who.id, foe.id, weapon.name, dual=True)
                yield Offer(f"Dual-wield: {label} first", dual, menu="More attacks", hint="Two attacks, smaller dice")


def _spells(state: State, who: Sheet) -> Iterator[Offer]:
    for spell in first_few([each for each in who.spells if who.can_use("spell", each.name)], state.combatants):
        harms = bool(spell.dice or spell.save)
        helps = bool(spell.heals or spell.mends)
        if not (harms or helps or spell.effects):
            yield Offer(f"Cast {spell.name}", Cast(actor=who.id, spell=spell.name), menu="Cast")
            continue
        targets = [each for each in state.combatants if each.present]
        if harms or helps:  # effects alone could be for a friend or a foe
            targets = [each for each in targets if (each.side != who.side) == harms]
        for each in targets:
            cast = Cast(actor=who.id, spell=spell.name, target=each.name)
            yield Offer(f"{spell.name} on {each.name}", cast, menu="Cast", hint=typed(spell.details))
        if len(targets) > 1 and spell.targets != 1:
            whom = ", ".join(at_most([each.name for each in targets], spell.targets))
            cast = Cast(actor=who.id, spell=spell.name, target=whom if spell.targets else targets[0].side)
            yield Offer(f"{spell.name} on several…", cast, menu="Cast", hint=typed(spell.details), asks="target")


def _items(state: State, who: Sheet) -> Iterator[Offer]:
    alive = [each for each in state.combatants if each.present]
    allies = [each for each in alive if each.side == who.side]
    for item in first_few(who.items, alive if any(item.effects for item in who.items) else allies):
        others = alive if item.effects else [who]
        for each in allies if item.heals or item.mends else others:
            if item.heals or item.effects or not item.mends or each.wounds:
                label = f"Use {item.name}" + (f" on {each.name}" if each is not who else "")
                use = Use(actor=who.id, item=item.name, target=each.id)
                yield Offer(label, use, menu="Use", hint=typed(item.details))
