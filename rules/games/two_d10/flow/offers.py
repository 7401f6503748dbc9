"""The legal commands. The likeliest are buttons, and the rest fold into menus."""

from collections.abc import Iterator

from rules.campaign.fates import Flee, is_cut_off
from rules.engine.choices import Offer, first_few, with_weapon
from rules.engine.commands import Act, Attack, Cast, Command, Next, Use
from rules.games.two_d10.combat.actions import COUP_ACTIONS, can_ready, unloaded
from rules.games.two_d10.combat.aiming import aims
from rules.games.two_d10.combat.attack import base_damage, usable_weapons
from rules.games.two_d10.combat.spells import lying_in_wait, provokes
from rules.games.two_d10.combat.turns import can_begin, can_go_on, late_mover
from rules.games.two_d10.equipment.gear import FISTS, Spell, Weapon
from rules.games.two_d10.flow.move_offers import MOVE, move_offers
from rules.games.two_d10.flow.pending import question
from rules.games.two_d10.model import commands as own
from rules.games.two_d10.model.house_rules import HouseRules
from rules.games.two_d10.model.sheet import Sheet
from rules.games.two_d10.model.state import State
from rules.games.two_d10.words.prices import Price, best_of, is_threatened
from rules.text import Text, Words, counted, dotted, some, typed

CAST, MORE, BLAZE = "Cast", "More", "Blaze of Glory"
MENUS = ("", MOVE, CAST, MORE, BLAZE)


def legal(state: State, rules: HouseRules) -> list[Offer]:
    if state.encounter is None or question(state, rules):
        return []
    up = state.up()
    offers = list(_turn_offers(state, rules, up[0])) if up else []
    if (who := up[0] if up else state.turn) and who.stance.blocking:
        offers.append(Offer("Give up the block", own.Block(actor=who.id), menu=MOVE, hint="Free"))
    if late := late_mover(state):
        moves = [
            offer for offer in move_offers(state, late) if not (offer.then or isinstance(offer.command, own.Block))
        ]
        offers += [offer._replace(main=False, menu=f"{late.name} moves first") for offer in moves]
    if state.fighting:
        offers += _interruptions(state)
    if can_go_on(state):
        label = "End turn" if state.turn else "Next turn" if state.fighting else "Roll initiative"
        offers.append(Offer(label, Next(), main=not up))
    return sorted(offers, key=_place)  # so that no button jumps about


def _place(offer: Offer) -> tuple[int, bool]:
    return MENUS.index(offer.menu) if offer.menu in MENUS else len(MENUS), not offer.then


def forfeit(state: State, who: Sheet) -> Command:
    return own.HoldBack(actor=who.id) if who.stance.triggered else Next()


def castable(who: Sheet) -> list[Spell]:
    affordable = (spell for spell in who.spells if spell.cost <= who.spell_points and who.can_use("spell", spell.name))
    return [spell for spell in affordable if can_begin(who, spell.actions) and (who.attacks_left or not spell.base)]


def _turn_offers(state: State, rules: HouseRules, who: Sheet) -> Iterator[Offer]:
    if who.attacks_left:
        yield from _attacks(state, rules, who)
    yield from move_offers(state, who)
    yield from _spells(state, rules, who)
    yield from _upkeep(who)
    yield from _the_rest(state, who)


def _interruptions(state: State) -> Iterator[Offer]:
    for who in state.combatants:
        if (readied := who.stance.readied) and who.stance.reaction and who is not state.turn:
            yield Offer(f"Trigger: {who.name}", own.Trigger(actor=who.id), hint=typed(readied.trigger))
        if who.player and who.fate == "down":
            hint = "One last turn, and then death for good"
            yield Offer(f"Blaze of Glory: {who.name}", own.Blaze(actor=who.id), menu=BLAZE, hint=hint)


def _attacks(state: State, rules: HouseRules, who: Sheet) -> Iterator[Offer]:
    shots_provoke = rules.ranged_provokes and is_threatened(state, who)

    def price(weapon: Weapon) -> Price:
        return Price(provokes=weapon.ranged and shots_provoke)

    def hint(weapon: Weapon) -> Words:
        blow = who.gm_only(Text("{}, {} a degree", typed(weapon.name), base_damage(who, weapon, None)))
        reload = who.gm_only(f"then {counted(weapon.load, 'action')} to load") if weapon.load else ""
        return dotted(price(weapon).hint, blow, reload)

    foes = [each for each in state.enemies(who) if each.standing]
    engaged = [foe for foe in foes if state.engaged(who, foe)]
    for foe in foes:
        weapons = usable_weapons(state, who, foe)
        own_fists = any(weapon.name == FISTS.name for weapon in who.weapons)
        if state.engaged(who, foe) and all(weapon.ranged for weapon in weapons) and not own_fists:
            weapons.append(FISTS)
        weapons = list(first_few(weapons, foes))
        best = best_of(who, [each for each in weapons if not price(each).provokes and each is not FISTS] or weapons[:1])
        for weapon in weapons:
            attack = Attack(actor=who.id, target=foe.id, weapon=weapon.name)
            if weapon is best:
                verb = "Shoot" if price(weapon).provokes else "Attack"
                label = with_weapon(f"{verb} {foe.name}", who, weapon.name, *price(weapon).remarks)
                yield Offer(label, attack, main=True, hint=hint(weapon))
            else:
                yield Offer(f"Attack {foe.name} with {weapon.name}", attack, menu=MORE, hint=hint(weapon))
    if len(who.paired_weapons) > 1:
        for foe in first_few(engaged, engaged):
            for second in engaged:
                dual = Attack(actor=who.id, target=foe.id, dual=True, second_target=second.id)
                whom = foe.name if second is foe else f"{foe.name}, then {second.name}"
                yield Offer(f"Two weapons: {whom}", dual, menu=MORE, hint="1 action · two strikes, with Agility split")


def _spells(state: State, rules: HouseRules, who: Sheet) -> Iterator[Offer]:
    for spell in first_few(castable(who), state.combatants):
        price, choices = _spell_price(state, rules, who, spell), list(aims(state, who, spell))
        for target, within in choices:
            cast = Cast(actor=who.id, spell=spell.name, target=target)
            whom = Text(" · takes in {}", some([typed(each.name) for each in within]) or "nobody") if spell.area else ""
            yield Offer(f"{spell.name} on {target or 'the whole field'}", cast, menu=CAST, hint=price + whom)
        if choices and (spell.area in ("zone", "two") or min(spell.targets, len(choices)) > 1):
            cast = Cast(actor=who.id, spell=spell.name, target=choices[0][0])
            label = f"{spell.name} elsewhere…" if spell.area else f"{spell.name} on up to {spell.targets}…"
            yield Offer(label, cast, menu=CAST, hint=price, asks="target")


def _spell_price(state: State, rules: HouseRules, who: Sheet, spell: Spell) -> Words:
    return dotted(
        Price(spell.actions, provokes(spell, rules) and is_threatened(state, who)).hint,
        counted(spell.cost, "point") if spell.cost else "",
        "runs into your next turn" if spell.actions > who.actions_left else "",
        "draws a readied attack" if lying_in_wait(state, who) else "",
    )


def _upkeep(who: Sheet) -> Iterator[Offer]:
    for name in who.stance.unsustained:
        yield Offer(f"Sustain {name}", own.Sustain(actor=who.id, spell=name), hint="1 action")
    for weapon in unloaded(who):
        if can_begin(who, weapon.load):
            load = own.Load(actor=who.id, weapon=weapon.name)
            label, price = f"Load {weapon.name}", Price(weapon.load)
            if who.is_secret:  # a button would name a foe's weapon to everyone
                yield Offer(label, load, menu=MORE, hint=who.gm_only(price.hint))
            else:
                yield Offer(price.on(label), load, hint=price.hint)
    if who.stance.triggered:
        yield Offer("Hold back", own.HoldBack(actor=who.id))


def _the_rest(state: State, who: Sheet) -> Iterator[Offer]:
    near = [each for each in state.combatants if each.present and state.at_hand(who, each)]
    for item in first_few(who.items, near):
        for each in [each for each in near if each.side == who.side] if item.heals or item.effects else [who]:
            label = f"Use {item.name}" if each is who else f"Use {item.name} on {each.name}"
            hint = dotted("1 action", typed(item.details) if item.details else "")
            yield Offer(label, Use(actor=who.id, item=item.name, target=each.id), menu=MORE, hint=hint)
    for each in near:
        if each.side != who.side and not each.standing and who.actions_left >= COUP_ACTIONS:
            coup = own.Coup(actor=who.id, target=each.id)
            yield Offer(f"Coup de grace on {each.name}", coup, menu=MORE, hint=Price(COUP_ACTIONS).hint)
    act = Act(actor=who.id, what="something else")
    yield Offer("Act…", act, menu=MORE, hint="1 action · for the GM to rule on", asks="what")
    if who.player and state.fighting and not (who.stance.blazing or is_cut_off(who)):
        yield Offer("Flee", Flee(actor=who.id), menu=MORE, hint=Price(provokes=is_threatened(state, who)).hint)
    if can_ready(who):
        yield from _readies(state, who)


def _readies(state: State, who: Sheet) -> Iterator[Offer]:
    ready = own.Ready(actor=who.id, trigger="the right moment")
    yield Offer("Ready…", ready, menu=MORE, hint="1 action, kept for someone else's turn", asks="trigger")
    for foe in state.enemies(who) if who.attacks_left else []:
        if foe.active and (foe.is_secret or foe.spells):  # leaving out a hidden foe would tell that they have no spells
            ready = own.Ready(actor=who.id, trigger="when they start a spell", against=foe.id)
            hint = "1 action and an attack · for when they start a spell"
            yield Offer(f"Ready an attack on {foe.name}", ready, menu=MORE, hint=hint)
