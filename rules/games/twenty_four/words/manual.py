"""The rules in brief, as one table plays them. [R] marks a ruling where the author gives none."""

from collections.abc import Iterable

from rules.games.twenty_four.combat.consequences import MAJORS, MINORS
from rules.games.twenty_four.model.gear import PROPERTIES
from rules.games.twenty_four.model.house_rules import HouseRules
from rules.games.twenty_four.model.roll import RANK_DICE
from rules.games.twenty_four.model.terrain import SPOTS
from rules.games.twenty_four.model.tokens import TOKENS
from rules.games.twenty_four.words.hints import EFFECTS


def manual(rules: HouseRules) -> dict[str, str]:
    ranks = "\n".join(f"`{rank}` d{small} + d{big} + {2 * rank}" for rank, (small, big) in enumerate(RANK_DICE))
    maximums = "Any die rolled counts, kept or not." if rules.max_dice == "any" else "Only kept dice count."
    return {
        "the roll": f"Roll your rank's dice and add its bonus; meet or beat the DC.\n{ranks}\n"
        f"[R] The DC is {rules.base_dc}, plus the target's Melee rank if they are at Melee or Grapple with a weapon "
        "to parry with, plus Pressure. `/24 check` is the bare roll.",
        "leverage": "Leverage 1 to 5 adds a d4, d6, d8, d10 or d12, and you keep the two highest dice. It comes from "
        "each tag that applies, Advantaged Position, a Read, an open or prone target, and Harm from higher terrain.",
        "pressure": f"Each point adds 1 to the DC, up to {rules.pressure_cap}. It comes from tokens, spots, being "
        "outnumbered, and [R] each disabled limb, a wounded head and a failing core.\n"
        "[R] Miss under 2 or more, and you lose 1 footing.",
        "outcomes": "**Miss**: under the DC, whatever the dice show [R].\n**Success**: the intent, and one Minor.\n"
        "**Partial Critical** (a die at its maximum ★): Two Minors, or Minor and property.\n"
        "**Legendary** (24 or more, or two maximums): Major and property, or Two Minors and Major.\n"
        f"{maximums} [R] A property is offered only on Harm with a weapon that has one.",
        "turns": "Initiative is 2d12, −2 if surprised, rolled once; players win ties. A turn is one action, "
        "`/attack` or `/24 act`, and ends with `/next`. Declare an intent and a target, roll, then choose what the "
        "success brings. A Miss, or a turn passed, still spends next-action tokens.",
        "intents": "Skills and effects are [R].\n**harm** (Melee; Ranged at Separated): the weapon's wounds.\n"
        "**position** (Athletics): Close, Withdraw, Take ground or Reorient.\n"
        "**control** (Melee, at Melee or Grapple): forbid one intent on their next action.\n"
        "**tempo** (Athletics): you rise to the head of the order, and they drop to its end.\n"
        "**read** (Lore): they are revealed, and you have 1 Leverage on your next action against them.",
        "moves": "A `/24 act` with the intent **position** ends in one of these.\n"
        "**Close**: one range step nearer to the target, from Separated to Melee, or from Melee to Grapple.\n"
        "**Withdraw**: one range step away from the target.\n"
        "**Take ground**: move to another spot, such as high ground, or to the open.\n"
        "**Reorient**: shed `pinned`, `prone` and any Advantaged Position against you, and regain 1 footing.",
        "wounds": "A weapon deals 1 wound, 2 if two-handed; fists 1 [R]. Wounds land on the core after a Success, a "
        "limb of your choice after a Partial Critical, and the head after a Legendary.\n"
        "**Each arm**: 1 injured, 2 disabled (no two-handed weapon), 3 missing\n"
        "**Legs**: 1-2 injured, 3-4 disabled (no Close or Withdraw), 5-6 missing\n"
        "**Head**: 1 stunned, 2 senses damaged, 3 unconscious\n**Core**: 1-2 wounded, 3-4 failing, 5 dying, 6 dead",
        "armor": "Light, medium and heavy armor turn 1, 2 and 3 wounds of each blow into stamina loss, and have "
        "integrity 2, 3 and 5. [R] At integrity 0 it mitigates nothing; until then, Drain stamina and Force effort "
        "are not offered.",
        "properties": "\n".join(f"**{name}**: {effect}" for name, effect in PROPERTIES.items()),
        "minors": f"Their numbers and durations are [R].\n{_effects(MINORS)}",
        "majors": f"All are [R].\n{_effects(MAJORS)}",
        "tokens": "\n".join(f"**{name}**: {rule.effect}" for name, rule in TOKENS.items()),
        "ranges": "Every pair is at Grapple, Melee or Separated; [R] all start Separated, and a Grapple allows no "
        "two-handed weapon. Two enemies at Melee or Grapple with you are 1 Pressure; three or more are 2, and [R] "
        "you can't declare tempo or read.\n`/24 board` shows who is where.",
        "terrain": "The GM lists it with `/24 terrain`. Close or Withdraw, and you are in the open again. [R] covers "
        "Gain angle, Withdraw, the two steps and the stamina.\n"
        + "\n".join(f"**{spot}**: {ground.effect}" for spot, ground in SPOTS.items() if spot != "open"),
        "pushes": "The target is driven back a step: **Pursue** to keep the range, or **Hold**. [R] Where there is "
        "terrain, you choose where they end up.\nAt a wall, a corner or cover the push is blocked, and the target [R] "
        "chooses **Strain** (1 stamina [R]) or **Lose position** (1 footing of 3 [R]).",
        "collapse": "You are out at 0 **stamina** or 0 **footing**, with both arms disabled, 3 head wounds or 5 "
        "core wounds (thresholds [R]), or when you **yield** with `/24 yield`, or `/flee`. "
        "With 6 core wounds you are dead. A side also wins by reaching "
        "the progress that the GM set with `/24 goal`.",
        "rests": "[R] A rest or the encounter's end clears tokens and restores footing. "
        "A **breather** restores stamina. A **night** also heals one wound on each part that is no worse than "
        "injured, stunned or wounded. The rest, and repairs, are the GM's.",
        **rules.autopilot_pages(),
    }


def _effects(labels: Iterable[str]) -> str:
    return "\n".join(f"**{label}**: {EFFECTS[label]}" for label in labels)
