"""Carrying out the rows of `wound_table.py`."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.corpses.events import Noted, Wounded
from rules.corpses.gear import Item, Weapon
from rules.corpses.harm import afflict, kill, strike, suffer
from rules.corpses.house_rules import HouseRules
from rules.corpses.play import Play
from rules.corpses.sheet import Sheet, Wound
from rules.corpses.state import State, Wounding
from rules.corpses.wording import label
from rules.corpses.wound_table import Choose, ConSave, Do, Effects, MoreDamage, Row
from rules.dice import parse_formula
from rules.stats import MOST

NOBODY = "Nobody"


@dataclass(slots=True)
class Injury:
    """A wound taking effect."""

    play: Play
    victim: Sheet
    frame: Wounding
    wound: Wound | None = None

    def apply(self, effects: Effects) -> None:
        for effect in effects:
            if self.victim.dead:
                return
            match effect:
                case str():
                    afflict(self.play, self.victim, effect, self.wound)
                case MoreDamage(sides):
                    more_damage(self.play, self.victim, sides)
                case ConSave(failure, success, not_in_metal):
                    saved = not (not_in_metal and self.victim.metal) and self.play.save(self.victim, "con")
                    self.apply(success if saved else failure)
                case Choose():
                    _ask(self)
                case Do(what):
                    _SPECIAL[what](self)


def give_wound(play: Play, frame: Wounding) -> None:
    victim, row = play.state[frame.victim], _row(play.rules, frame)
    wound = None
    if Do("die") not in row.effects:
        victim.wounds.append(wound := Wound(name=row.id))
        play.tell(Wounded(victim, row))
    Injury(play, victim, frame, wound).apply(row.effects)


def more_damage(play: Play, victim: Sheet, sides: int, what: str = "more damage") -> None:
    suffer(play, victim, play.amount(victim, parse_formula(f"d{sides}")), what)


def wound_options(state: State, rules: HouseRules, frame: Wounding) -> dict[str, str]:
    if choice := _choice(rules, frame):
        return {id_: text for id_, (text, _) in choice.options.items()}
    return {NOBODY: "the blow stops there"} | dict.fromkeys(_behind(state, frame), "")


def choose_wound(play: Play, frame: Wounding, option: str) -> None:
    victim, name = play.state[frame.victim], label(play.rules, frame.row)
    if choice := _choice(play.rules, frame):
        play.tell(Noted(victim, "chooses", f"{name}: {label(play.rules, option)}"))
        wound = next(wound for wound in reversed(victim.wounds) if wound.name == frame.row)
        Injury(play, victim, frame, wound).apply(choice.options[option][1])
    elif behind := _behind(play.state, frame).get(option):
        play.tell(Noted(victim, "chooses", f"{name}: {behind.name} is behind"))
        through = [*frame.blow.through, victim.id]
        strike(play, [behind], frame.blow.model_copy(update={"weapon": None, "through": through}))
        if not behind.dead:
            afflict(play, behind, "pinned")
    else:
        play.tell(Noted(victim, "chooses", f"{name}: nobody is behind"))


def _row(rules: HouseRules, frame: Wounding) -> Row:
    row = rules.row(frame.row)
    assert row, "work on a wound that the table lacks has lapsed"
    return row


def _choice(rules: HouseRules, frame: Wounding) -> Choose | None:
    return next((effect for effect in _row(rules, frame).effects if isinstance(effect, Choose)), None)


def _behind(state: State, frame: Wounding) -> dict[str, Sheet]:
    spared = {frame.victim, frame.blow.dealer, *frame.blow.through}
    others = [each for each in state.combatants if each.id not in spared and not each.dead]
    # Odysseus may be at the table.
    return {f"{each.name} (the combatant)" if each.name.casefold() == "nobody" else each.name: each for each in others}


def _ask(injury: Injury) -> None:
    injury.play.state.frames.append(injury.frame.model_copy(update={"kind": "wound"}))


def _ruling(injury: Injury) -> None:
    injury.play.state.ruling = True
    injury.play.tell(Noted(injury.victim, "ruling"))


def _pin(injury: Injury) -> None:
    play, blow = injury.play, injury.frame.blow
    afflict(play, injury.victim, "pinned")
    if dealer := play.state.get(blow.dealer):
        for weapon in dealer.carried:
            if weapon.name == blow.weapon and not weapon.ranged:
                weapon.left_in = injury.victim.id
                play.tell(Noted(dealer, "leaves weapon", weapon.name, others=[injury.victim]))


def _knock_out(injury: Injury) -> None:
    play, victim = injury.play, injury.victim
    afflict(play, victim, "unconscious")
    victim.knocked_out = True
    play.tell(Noted(victim, "out for hours", number=play.die(victim, 6)))


def _scorch(injury: Injury) -> None:
    _destroy_one(injury, [item for item in injury.victim.items if item.flammable])


def _scour(injury: Injury) -> None:
    play, victim = injury.play, injury.victim
    if not victim.items and not victim.carried:
        play.tell(Noted(victim, "nothing to destroy"))
        return
    for _ in range(play.amount(victim, parse_formula("d3"), "Things destroyed")):
        if not _destroy_one(injury, [*victim.items, *victim.carried]):
            break


def _destroy_one(injury: Injury, things: list[Item | Weapon]) -> bool:
    play, victim = injury.play, injury.victim
    if not things:
        play.tell(Noted(victim, "nothing to destroy"))
        return False
    thing = things[play.cup.dice.draw([thing.name for thing in things])]
    if isinstance(thing, Item):
        victim.use_up(thing)
    else:
        victim.weapons.remove(thing)
    play.tell(Noted(victim, "destroyed", thing.name))
    return True


def _etch(injury: Injury) -> None:
    assert injury.wound
    injury.wound.took = 2
    injury.victim.armor -= 2
    injury.play.tell(Noted(injury.victim, "etched", number=injury.victim.armor))


def _wither(injury: Injury) -> None:
    assert injury.wound
    abilities, face = injury.victim.abilities, injury.play.die(injury.victim, 3)
    injury.wound.took = min(face, abilities["str"] + 10, abilities["con"] + 10)
    abilities["str"] -= injury.wound.took
    abilities["con"] -= injury.wound.took
    injury.play.tell(Noted(injury.victim, "withered", number=face))


def _panic(injury: Injury) -> None:
    play, victim = injury.play, injury.victim
    gained = play.die(victim, 6)
    victim.stress = min(victim.stress + gained, MOST)
    play.tell(Noted(victim, "stressed", number=gained))
    face = play.die(victim, 20)
    play.tell(Noted(victim, "cracks" if face <= victim.stress else "holds", f"{victim.stress}", face))
    if face <= victim.stress:
        afflict(play, victim, "cracked")


def _conduct(injury: Injury) -> None:
    if injury.victim.metal and injury.frame.blow.amount:
        suffer(injury.play, injury.victim, injury.frame.blow.amount, "more damage through their metal")


_SPECIAL: dict[str, Callable[[Injury], None]] = {
    "die": lambda injury: kill(injury.play, injury.victim, _row(injury.play.rules, injury.frame)),
    "push": lambda injury: injury.play.tell(Noted(injury.victim, "pushed")),
    "ruling": _ruling,
    "pin": _pin,
    "skewer": _ask,
    "knock out": _knock_out,
    "scorch": _scorch,
    "etch": _etch,
    "scour": _scour,
    "wither": _wither,
    "panic": _panic,
    "conduct": _conduct,
}
