"""Rolling a weapon's dice. The table says whether it hits, and then applies the damage or leaves it."""

from rules.dice import Formula, parse_formula
from rules.engine.choices import Offer
from rules.engine.commands import Attack, Deed
from rules.engine.scene import living, present
from rules.errors import Refusal
from rules.game import DO_IT_YOURSELF
from rules.games.open_table.corrections import hurt
from rules.games.open_table.sheet import Sheet, Weapon
from rules.games.open_table.state import MOST_BLOWS, Blow, Part, Play, State
from rules.games.open_table.weapons import DamageDice, attack_dice, damage_dice
from rules.sheets.stats import find
from rules.text import Text, bold, roll_line, typed
from rules.text.lines import story


class Apply(Deed):
    """Deal a blow's damage. Undo lets its number be used again, so a button names the target and the total too."""

    blow: int
    target: int
    total: int
    half: bool = False


def attack(play: Play, command: Attack) -> None:
    state = play.state
    who, [target] = present([state[command.actor]])[0], present([state[command.target]])
    if command.stunt or command.dual or command.second_target is not None:
        raise Refusal("An open table rolls one weapon at a time, and has no stunts. `say` narrates the attack.")
    weapon = _weapon(who, command.weapon)
    try:
        to_hit, damage = attack_dice(who, weapon), damage_dice(who, weapon)
    except Refusal as refusal:
        raise Refusal("The dice of {} can't be rolled. {}", bold(weapon.name), refusal) from None
    if not (to_hit or damage):
        raise Refusal(
            "{} has no dice. Write it like `weapon Sword attack +5 d8+3`. {}", bold(weapon.name), DO_IT_YOURSELF
        )
    if not to_hit and (command.modifier or command.edge):
        raise Refusal("{} has no attack roll to change. Add one to it, such as `attack +5`.", bold(weapon.name))
    play.say(story("⚔️ {} attacks {} with {}.", who, target, typed(weapon.name)))
    play.use(who, "weapon", weapon.name)
    if to_hit:
        play.amount(who, _with_edge(to_hit, command).plus(command.modifier), "Attack")
    parts = [_roll_damage(play, who, each) for each in damage]
    if parts:
        state.blows_rolled += 1
        blow = Blow(number=state.blows_rolled, actor=who.id, target=target.id, parts=parts)
        state.blows = [*state.blows, blow][-MOST_BLOWS:]


def _roll_damage(play: Play, who: Sheet, damage: DamageDice) -> Part:
    label = Text("Damage ({})", typed(" ".join(damage.words))) if damage.words else "Damage"
    amount = play.amount(who, damage.dice, label)
    if damage.flat:  # no roll shows it, and the table should know what Apply will deal
        play.say(roll_line("{} **{}**", label, amount))
    return Part(amount=amount, words=damage.words)


def follow_ups(state: State) -> list[Offer]:
    return [
        Offer(label, Apply(actor=blow.actor, blow=blow.number, target=blow.target, total=blow.total, half=half))
        for blow in state.blows
        for label, half in (("Apply", False), ("Half", True))
    ]


def apply(play: Play, command: Apply) -> None:
    state = play.state
    if not (blow := next((each for each in state.blows if each.number == command.blow), None)):
        raise Refusal("That damage has already been dealt.")
    state.blows.remove(blow)
    [target] = living([state[blow.target]])
    by_type: dict[str | None, int] = {}
    for part in blow.parts:
        type_ = next((word for word in part.words if word in target.traits), None)
        by_type[type_] = by_type.get(type_, 0) + part.amount
    for type_, amount in by_type.items():
        hurt(play, target, amount // 2 if command.half else amount, type_)


def _weapon(who: Sheet, name: str | None) -> Weapon:
    """Return the one named, or else the first that has more than a name and is not used up."""
    if not who.weapons:
        raise Refusal("{} has no weapon on the sheet, such as `weapon Sword attack +5 d8+3`. {}", who, DO_IT_YOURSELF)
    if name:
        return find(name, who.weapons, "weapon")
    return min(who.weapons, key=lambda each: (not each.details, not who.can_use("weapon", each.name)))


def _with_edge(dice: Formula, command: Attack) -> Formula:
    if not command.edge:
        return dice
    if str(dice).startswith("d20") and not str(dice)[3:4].isdigit():
        return parse_formula(f"{dice} {command.edge}")
    return parse_formula(f"{{({dice}),({dice})}}{'kh' if command.edge == 'advantage' else 'kl'}")
