"""The rules in brief, as one table plays them."""

from rules.games.corpses.homebrew.wound_table import spans
from rules.games.corpses.model.house_rules import HouseRules
from rules.text import Text, Words, bold, joined, typed

_EFFECTS = """\
A weapon's follow `on hit`, a spell's `on cast` and an item's `on use`. Homebrew wounds and conditions have them too.
`prone` · `blind for 2 rounds` · `end bleeding` · `d4 damage` · `d6 fire damage` · `damage again` · `heal d6` · \
`d6 stress` · `roll to crack` · `lose 1 armor` · `lose d3 str and con` · `destroy 1 flammable` · `destroy d3 things` · \
`push 10 feet` · `pin` · `skewer` · `knock out` · `ruling` · `die` · `nothing`
`save con or A else B` · `if metal A else B` · `choose deaf or blind` · `choose Burn: d6 damage or Trip: prone`
Join them with `and`. A save or a choice takes all that follows it, up to `then`."""


def manual(rules: HouseRules) -> dict[str, Words]:
    strength = " STR is bonus damage in melee." if rules.strength_damage else ""
    counters = (
        "" if rules.ranged_counters else "\nAgainst a ranged attack, Parry and hitting back need a ranged weapon."
    )
    return {
        **_initiative(rules),
        "turns": "One action and a move, in either order: `/attack`, `/use`, `/recover`, or `/act` for anything "
        "else. `/cast` takes the whole turn, and so does standing up.\n"
        "If the table ends your turn before you have moved, you still can until the next combatant acts.",
        "attacks": "The attacker rolls d20 + level + STR (DEX at range) against the defender's d20 + level + DEX + "
        f"armor. Ties go to the player. A hit deals full damage, whatever the armor.{strength}\n"
        "A natural 20 is a **critical hit**: it always hits, for twice the dice and bonus. "
        "A natural 1 misses and gives the defender a free turn.",
        "defense": "A defender who wins chooses:\n**Dodge**: no damage, and move 5 feet.\n"
        "**Take It**: take the damage less your armor, then hit back for your own less theirs.\n"
        f"**Parry**: no damage, and a riposte that the attacker must Dodge or Take.{counters}",
        "stunts": Text(
            "Add an effect to an attack. It happens on a hit; on a miss the defender gets a free turn. "
            "The GM rules on one in your own words, and these need no ruling:\n{}",
            joined((Text("{}: {}", bold(name), typed(each.effect)) for name, each in rules.book.stunts.items()), "\n"),
        ),
        "dual-wielding": "Say `dual` on the first attack, then attack again with another weapon. Both damage dice "
        "step down one size.",
        "saves": f"d20 + level + the ability, needing {rules.save_target}. With disadvantage the lower of two counts.\n"
        "To roll to Crack, `/save ability:crack` rolls d20: at or under your Stress, you Crack.",
        "wounds": "A blow that leaves you at 0 HP or less gives a wound, by its damage type and how far below 0 you "
        f"are. You fight on until a wound stops you. **Death** comes at {rules.death_at}.\n`/wound` looks up a row.",
        "conditions": joined((_condition(name, rules) for name in rules.book.conditions), "\n"),
        "resistance": "`resist fire` halves damage of that type, rounded down and after armor. `immune` takes none, "
        "and `vulnerable` twice as much.\n`immune` also keeps off the effects of a weapon or spell of that type, "
        "and can name a condition: `immune prone`.",
        "effects": _EFFECTS,
        "rests": "**Short** (10 minutes): a ration and a Hit Die, for its roll in HP. The unhurt spend neither.\n"
        "**Daily** (8 hours): a ration. Roll all your Hit Dice; if that beats your HP, it becomes your HP.\n"
        "**Long** (a day in shelter): full HP, one wound healed, no Stress.",
        **{f"{type_} wounds": _table(type_, rules) for type_ in rules.wounds},
        **rules.autopilot_pages(),
    }


def _initiative(rules: HouseRules) -> dict[str, str]:
    surprise = "A side with surprise takes one turn each first."
    if rules.initiative == "rolled":
        return {
            "initiative": "This table draws no chits. Everyone rolls d20 + DEX once a fight, and has one turn a round, "
            f"from the highest down. The party wins ties. `/draw` starts the next turn.\n{surprise}"
        }
    cap = f" and at most {rules.max_chits}" if rules.max_chits else ""
    return {
        "chits": f"Everyone has 1 + DEX chits in the bag, at least 1{cap}. Each `/draw` takes one out and gives "
        f"its owner a turn. The End Round chit puts them all back.\n{surprise}\n"
        "The house rule `initiative` can put a roll in place of the bag."
    }


def _condition(name: str, rules: HouseRules) -> Words:
    """Describe a condition. A pack's text may be only colour, so its rules follow."""
    condition = rules.book.conditions[name]
    spelt_out = f" ({condition.in_words()})" if condition.text and name in rules.book.homebrew else ""
    return Text("{}: {}", bold(name), typed(condition.effect + spelt_out))


def _table(type_: str, rules: HouseRules) -> Words:
    reach = spans(type_, rules.death_at, rules.wounds)
    return joined(
        (
            Text("`{}` {}: {}", reach[row.name], bold(row.name), typed(rules.book.text_of(row)))
            for row in rules.wounds[type_]
            if row.name in reach
        ),
        "\n",
    )
