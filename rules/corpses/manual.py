"""The rules in brief, as one table plays them."""

from rules.corpses.conditions import CONDITIONS
from rules.corpses.house_rules import HouseRules
from rules.corpses.wound_table import DamageType, spans


def manual(rules: HouseRules) -> dict[str, str]:
    cap = f" and at most {rules.max_chits}" if rules.max_chits else ""
    strength = " STR is bonus damage in melee." if rules.strength_damage else ""
    counters = (
        "" if rules.ranged_counters else "\nAgainst a ranged attack, Parry and hitting back need a ranged weapon."
    )
    return {
        "chits": f"Everyone has 1 + DEX chits in the bag, at least 1{cap}. Each `/draw` takes one out and gives "
        "its owner a turn. The End Round chit puts them all back.\nA side with surprise takes one turn each first.",
        "turns": "One action and a move, in either order: `/attack`, `/use`, `/recover`, or `/act` for anything "
        "else. `/cast` takes the whole turn, and so does standing up.\n"
        "If the table ends your turn before you have moved, you still can until the next combatant acts.",
        "attacks": "The attacker rolls d20 + level + STR (DEX at range) against the defender's d20 + level + DEX + "
        f"armor. Ties go to the player. A hit deals full damage, whatever the armor.{strength}\n"
        "A natural 20 always hits, for twice the dice and bonus. "
        "A natural 1 misses and gives the defender a free turn.",
        "defense": "A defender who wins chooses:\n**Dodge**: no damage, and move 5 feet.\n"
        "**Take It**: take the damage less your armor, then hit back for your own less theirs.\n"
        f"**Parry**: no damage, and a riposte that the attacker must Dodge or Take.{counters}",
        "stunts": "Add any effect to an attack, in your own words. It happens on a hit; on a miss the defender "
        "gets a free turn.",
        "dual-wielding": "Say `dual` on the first attack, then attack again with another weapon. Both damage dice "
        "step down one size.",
        "saves": f"d20 + level + the ability, needing {rules.save_target}. With disadvantage the lower of two counts.\n"
        "To roll to Crack, roll d20: at or under your Stress, you Crack.",
        "wounds": "A blow that leaves you at 0 HP or less gives a wound, by its damage type and how far below 0 you "
        f"are. You fight on until a wound stops you, and die at {rules.death_at}.\n`/wound` looks up a row.",
        "conditions": "\n".join(f"**{name}**: {condition.effect}" for name, condition in CONDITIONS.items()),
        "rests": "**Short** (10 minutes): a ration and a Hit Die, for its roll in HP. A party's skips the unhurt.\n"
        "**Daily** (8 hours): a ration. Roll all your Hit Dice; if that beats your HP, it becomes your HP.\n"
        "**Long** (a day in shelter): full HP, one wound healed, no Stress.",
        **{f"{type_} wounds": _table(type_, rules) for type_ in rules.wounds},
    }


def _table(type_: DamageType, rules: HouseRules) -> str:
    reach = spans(type_, rules.death_at, rules.wounds)
    return "\n".join(
        f"`{reach[row.name]}` **{row.name}**: {row.text}" for row in rules.wounds[type_] if row.name in reach
    )
