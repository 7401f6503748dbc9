"""An open table's pages of `/help`."""

from rules.games.open_table.house_rules import HouseRules

_OVERVIEW = """\
An **open table** keeps the turns, HP and counters of any game, and enforces no rules.
**GM:** `/encounter start system:Open table`, with an `order` and `names` such as `Pim, Elf vs Troll, Goblin x3`.
**Players:** to mark your own HP, `/character create` with stats such as `hp 14, luck 9`.
**GM:** press **Start the fight**.
On your turn `/roll` what your game asks, then press **End turn**. `/counter` adjusts HP or any other number.
`/status` shows the fight and its buttons again. `/gm undo` takes back a slip."""


def manual(rules: HouseRules) -> dict[str, str]:
    return {
        "an open table": _OVERVIEW,
        "order": f"This table's order is `{rules.order}`. `/table set order` changes it, in a fight too.\n"
        "**rolled**: the highest `initiative` first. It is a number, dice or a bonus to d20, and is rolled once. "
        "The party wins a tie, and then the higher bonus. "
        "A number set during an encounter, such as `initiative 15.5`, is for that fight alone. "
        "See the house rules `group_initiative` and `reroll_initiative`.\n"
        "**chits**: each has `chits` in a bag, 2 unless their sheet says otherwise. End Round refills it.\n"
        "**sides**: the party first. A side's members act in any order, and each ends their own turn.\n"
        "**any**: everyone acts once a round, in any order.",
        "hp and scores": "At 0 **HP** someone is **down** and skipped, as is anyone with the condition `down` or "
        "`dead`. A player's character who is down still gets a turn. With no HP, damage is counted up. "
        "`temp hp` goes first, and `resist`, `immune` and `vulnerable` halve, stop and double a type of damage. "
        "Any other name and number on a sheet is a **score**, which rolls can name: `d20+luck`.\n"
        "A short or long **rest** only refills the counters that reset at it, and ends timed conditions.",
        "attacks and saves": "`/attack` rolls a weapon such as `weapon Sword attack +5 d8+3 slashing`. You judge the "
        "hit, and the attacker or a GM presses **Apply** or **Half**.\n"
        "`/gm save` rolls a d20 and a score against `dc`. With `half`, a success takes half the damage.",
    }
