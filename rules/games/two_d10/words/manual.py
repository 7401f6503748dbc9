"""The rules in brief, as one table plays them. [R] marks a ruling where the author is silent."""

from rules.games.two_d10.equipment.gear import STOCK, Weapon
from rules.games.two_d10.model.house_rules import HouseRules
from rules.text import Text, Words, bold, joined, typed

_ON_WEAPONS = (
    "A special weapon needs `trained` in it. Usual names such as longbow, light crossbow, great sword or mace are "
    "played as the nearest of these [R]. Any other is as weak as fists until it is given a `constant`."
)


def manual(rules: HouseRules) -> dict[str, Words]:
    low_doubles = " A double of 5 or lower costs a degree [R]." if rules.low_doubles else ""
    asked = (
        "The bot asks after an attack on one target, a save, and a concentration check. "
        if rules.near_miss_prompt
        else ""
    )
    guard = "\nStriking with only one of the two gives +1 Defense until your next turn." if rules.guard_bonus else ""
    shots = (
        "A ranged attack made while engaged provokes, spell or not [R]; if attacked, concentrate or waste the shot."
        if rules.ranged_provokes
        else "Ranged attacks do not provoke at this table."
    )
    casting = "Any spell cast while engaged provokes." if rules.casting_provokes else "Other spells do not provoke [R]."
    breather = "all HP" if rules.recovery == "breather" else "nothing, at this table"
    return {
        "degrees": "Roll 2d10 + your bonus − your Stress. Reaching the target is 1 degree of success, and each 5 "
        f"beyond is another [R]. A double of 6 or higher adds one.{low_doubles}\nFalling short by 1 to 5 is a "
        "**Near Miss**, and each 5 further is a degree of failure. A player's character may take 1 Stress to make a "
        f"Near Miss a success. {asked}A `/2d10 check`, a day's crafting and a ritual offer a button [R].",
        "turns": "Initiative is 2d10 + Agility, rolled once [R]. A surprising side goes first.\nYou have **three "
        "actions** a turn and **one reaction** a round. A move, attack, step, engage, ready, block, sustain or item "
        "is one action. A spell or a load may cost more than you have left, and goes on by itself next turn.\n"
        "**One attack a turn**, plus any extra attacks. Damaging spells and readied attacks count; opportunity "
        "attacks do not [R]. `/next` ends your turn.\nA button is one safe action unless it says otherwise.",
        "ready": "`/2d10 ready` spends an action and names a trigger. In someone else's turn, `/2d10 trigger` spends "
        "your reaction, and your next one-action command is the deed.\nReady `against` someone, and you are offered "
        "the attack when they start a spell in range. They then have to concentrate, hit or not [R].",
        "attacks": "1. Roll 2d10 + the weapon's attack ability + training + magic against Defense.\n"
        "2. Take off the target's `resist` for the element, less your `pierce`.\n3. A Near Miss may be bought with "
        "Stress.\n4. Only a success adds `precise`, `empower` and `bane`.\n5. Damage is base × degrees. Base is the "
        "constant + the damage ability + magic + damage bonus, at least 1 [R].\nWith no `weapon` named you use the "
        "first that can reach, and a ranged one last while you are engaged [R].",
        "conditions": "A condition can change a sheet while it lasts [R]: `Blessed (fortitude += 2)`, or "
        "`Holy (bane undead 1, defense += 1)`. It never changes maximum HP or Stress.\nA spell or an item gives one "
        "with `on cast` or `on use`, as in `on cast Slowed (speed -= 3) for 2 rounds` or `on use end Slowed`. "
        "A save keeps it off, and an attack has to hit.",
        "two weapons": "`/attack` with `dual` strikes with both for one action, at one engaged enemy or two. Both "
        "must be melee and use Agility for attack and damage. Agility is split, the larger half to the weapon with "
        f"the higher constant. The `two weapon` talent adds to each one's attack and damage.{guard}",
        "weapons": joined([*map(_stock_line, {**STOCK, **rules.stock.weapons}.values()), _ON_WEAPONS], "\n"),
        **_homebrew_pages(rules),
        "armor": "Defense is the armor's base + the higher of Agility and Mind, up to its cap; with none, the base "
        "is 10 [R]. Its penalty comes off Agility checks and saves, and off attacks too if you are not trained in it.",
        "zones": "A zone is about one room. Moving to a linked zone is an action, and engaging someone there is "
        "another. Difficult terrain makes either cost 2, and very difficult 3; `sure-footed` takes a level off.\n"
        "Melee needs engagement. Reach hits anyone in the zone, short range 1 zone away, medium 2, long anywhere.\n"
        "The **Air** is for flyers, 1 away from every zone without a roof. `/2d10 map` shows it all.",
        "engagement": "Melee needs engagement: `/2d10 engage` someone in your zone, or stand next to them on a grid. "
        "It is mutual, and many may engage you. Engaging someone ends your other engagements, and so does changing "
        "zone; both provoke those left behind. `/2d10 step` ends your engagements and provokes nothing.",
        "opportunity attacks": "An **opportunity attack** is one melee attack on an enemy who leaves an opening. It "
        "spends your reaction, needs a melee or reach weapon (not fists [R]), and does not count as your turn's attack "
        "[R]. The bot asks **Attack** or **Pass**.\nYou **provoke** one from each enemy engaged with you when you "
        "change zone or engage someone else, and on a grid from each whose side your move leaves. It comes before the "
        f"move, and if it brings you down you stay put [R].\n{shots} {casting}\n`/2d10 step` gets you clear for one "
        "action, and provokes nothing.",
        "blocking": "`/2d10 block` holds a narrow way until you leave, give it up or go down. An enemy must beat you "
        "in a Fortitude contest to cross, or spends the actions and stays; a tie holds [R]. Enemies on both sides can "
        "engage you, and you can't take the engage action.\nIn zones you hold a link. On a grid you hold your square "
        "and those to your left and right, facing `toward` a square or else the nearest enemy. One who wins the "
        "contest can pass through all three, yours too [R].",
        "line of sight": "On a grid, a **wall** stops reach weapons, shots and spells. The line runs from center to "
        "center: it may graze a wall's corner, but nothing passes where two walls meet, not even a step [R].\nAn area "
        "needs a point that you can see, and takes in only those whom that point can see [R]. Combatants hide nobody. "
        "In zones, line of sight is the GM's call.",
        "grid": "Adjacent is engaged, diagonals too [R]. A move covers your speed for each action; a difficult square "
        "costs 2 and a very difficult one 3. Leaving an enemy's side provokes, but a one-square step does not. Walls "
        "and enemies bar the way.\nReach is 2 squares, short range 12 and medium 18. An area is everything within 3 "
        "squares of a point, or 6 for two zones [R].",
        "spells": "Points are paid and range is checked as casting starts [R]. A spell with a `base` rolls the "
        "casting ability + training once, against each target's Defense. With a `save`, each target rolls against 10 "
        "+ that bonus, and takes the base once for a Near Miss and once more for each degree of failure [R].\nA spell "
        "has **one target**, or as many as its `targets` says, unless it has an area, which takes in everyone there "
        "but you. A sustained spell costs an action each later turn: `/2d10 sustain`.",
        "concentration": f"A Will check against {rules.concentration_target} [R]. If you are attacked while a spell "
        "is unfinished, succeed or lose it. If you are hurt, lose one sustained spell of your choice for each degree "
        "of failure. Going down or breaking ends all your spells [R].",
        "stress": "Each Stress is −1 on every roll. You can bear Fortitude + Will of it, counting each as at least 1. "
        "Past that you are **broken**: no rolls, no turns.\nIt comes from buying a Near Miss, getting back up, "
        "failing a `stressful` check by 2 degrees, and the GM. A night's rest sheds it.",
        "going down": "At 0 HP you are **down**, not dead, and your engagements end. Getting back up costs 1 Stress. "
        "A **coup de grace** takes three actions and kills someone who is down.",
        "blaze of glory": "At 0 HP, `/2d10 blaze` gives you one last turn at once, at 1 HP with full spell points. "
        "Every roll is a double 10, resistance does not apply, enemy saves are 2 degrees worse, and nothing touches "
        "you. When the turn ends you die for good.",
        "rests": f"**Breather** (5 minutes): {breather}.\n**Hour**: all HP, and your `recharge` in spell points.\n"
        "**Night**: all HP, eight hours' spell points, 1 Stress less.\n**Haven** (a night somewhere safe and "
        "comfortable): the same, 2 Stress less.",
        "crafting": "`/2d10 craft start` sets a price, the tokens needed and a target. Each day's `work` costs a "
        "quarter of the price ÷ the tokens needed, and adds the degrees of a Mind + Crafting check [R] to the tokens; "
        "failure takes some away. Projects keep until you come back to them.\nIt makes the carried or stock thing of "
        "its name, or the stats entry in `makes`. One that names your weapon or armor improves it: `armor Mail base "
        "14`. A rare `material` is an item of yours, which the first day's work uses up [R].",
        "enchanting": "`/2d10 enchant` takes a caster, and costs a quarter of the price and any rare `material`. The "
        "ritual lasts as long as it takes to recharge the spell points that you lack, from 1 to 48 hours, with a Will "
        "check each hour [R]. One that does not succeed loses both spell and materials.\nIt writes `makes` onto your "
        "sheet, such as `weapon sword element fire`. Without that, the weapon named gains 1 `magic`, or your armor 1 "
        "`base` [R].",
        **rules.autopilot_pages(),
    }


def _homebrew_pages(rules: HouseRules) -> dict[str, Words]:
    pages = {
        "stock armor": [Text("{}: {}", bold(name), armor.details) for name, armor in rules.stock.armor.items()],
        "homebrew classes": [
            Text("{}: {} HP a level", bold(name), hp) for name, hp in rules.stock.hp_per_level.items()
        ],
    }
    return {topic: joined(lines, "\n") for topic, lines in pages.items() if lines}


def _stock_line(weapon: Weapon) -> Words:
    traits: list[Words] = [f"{weapon.attack.title()} to hit", f"base {weapon.constant} + {weapon.damage.title()}"]
    if weapon.range != "melee":
        traits.append(f"{weapon.range} range" if weapon.ranged else weapon.range)
    if weapon.load:
        traits.append(f"{weapon.load} actions to load")
    if weapon.element:
        traits.append(typed(weapon.element))
    if weapon.special:
        traits.append("special")
    return Text("{}: {}", bold(weapon.name), joined(traits))
