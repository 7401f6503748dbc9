"""Telling what happened."""

from collections.abc import Sequence
from typing import assert_never

from rules.dice import faces, working
from rules.marks import bold, counted, listed, typed
from rules.twenty_four import events as on
from rules.twenty_four.body import PARTS
from rules.twenty_four.circumstances import Attempt, Points
from rules.twenty_four.roll import Outcome, Roll
from rules.twenty_four.sheet import Axis, Sheet
from rules.twenty_four.terrain import SPOTS
from rules.twenty_four.tokens import TOKENS, Intent, Token

_OUTCOMES: dict[Outcome, str] = {"Miss": "❌", "Success": "✅", "Partial Critical": "✨", "Legendary": "🌟"}
_DECLARATIONS: dict[Intent, str] = {
    "harm": "{icon} {actor} attacks {target} with {weapon}.",
    "position": "👣 {actor} works for position against {target}.",
    "control": "✋ {actor} tries to control {target}.",
    "tempo": "⏱️ {actor} tries to take the tempo from {target}.",
    "read": "👁️ {actor} tries to read {target}.",
}
_AXES: dict[Axis, str] = {
    "stamina": "their **stamina** is spent",
    "footing": "their **footing** is gone",
    "arms": "**both arms** are disabled",
    "head": "**head** wounds leave them unconscious",
    "core": "**core** wounds leave them dying",
    "response": "they **cannot respond**",
}
_WAYS_BACK = {
    "stamina": "`/gm heal` restores stamina",
    "footing": "`/gm heal` with `wound:footing` restores footing",
    "arms": "name an arm as the `wound` to heal",
    "head": "name the head as the `wound` to heal",
    "core": "name the core as the `wound` to heal",
    "response": "remove the condition with `/gm condition`",
}
_VERBS = {
    "insight": "has",
    "no escape": "has",
    "weak point": "has a",
    "path denied": "has their",
    "lane held": "has their",
}
_NOTES: dict[on.Happening, str] = {
    "given turn": "👉 {who} is given the turn.",
    "passes": "{who} passes{spent}.",
    "package": "{who} takes **{text}**.",
    "nowhere to move": "{who} has no move to make, but still earns the rest.",
    "pushed": "{who} is driven back.",
    "pursues": "{who} follows, and they stay at {text}.",
    "blocked": "{who} is {text}, so the push is blocked.",
    "seizes tempo": "{who} rises to the head of the order, and {other} drops to its end.",
    "loses angle": "{who} loses Advantaged Position over {other}.",
    "sheds": "{who} sheds **{text}**.",
    "stressed": "{who}'s {gear} is **stressed**; once more, and it breaks.",
    "broken": "{who}'s {gear} **breaks**.",
    "shown": "-# {text}",
    "lapses": "-# {who}'s remaining choices lapse.",
    "yields": "🏳️ {who} yields.",
    "flees": "🏃 {who} flees.",
    "recovers": "🌅 {who} is back on their feet.",
    "still out": "-# {who} is still out: {way_back}.",
    "unchanged": "No change to {who}'s {text}.",
    "rests": "🏕️ {who} {text}.",
    "skips rest": "{who} can't take the rest: they are dead.",
}


def word(events: Sequence[on.Event]) -> list[str]:
    """A choice shares its line with the first thing that it did."""
    lines: list[str] = []
    for before, event in zip([None, *events], events, strict=False):
        told = [line for line in _tell(event).split("\n") if line]
        if told and isinstance(before, on.Chose) and not isinstance(event, on.Chose):
            lines[-1] += f": {told.pop(0)}"
        lines += told
    return lines


def word_dc(attempt: Attempt, pressure: int) -> str:
    """A hidden foe's parry is their Melee rank, so players get the DC as a sum without it."""
    base, pressed = attempt.base_dc, f" + {pressure} Pressure" * bool(pressure)
    parts = f" + {attempt.parry} parry" * bool(attempt.parry) + pressed
    plain = f"DC {attempt.dc + pressure}" + f" ({base}{parts})" * bool(parts)
    return plain if attempt.parry is None else attempt.target.veil(plain, f"DC {base} + their parry{pressed}")


def itemised(points: Points) -> str:
    return ", ".join(f"{source} {amount:+}" for source, amount in points.items())


def token_name(token: Token, other: Sheet | None) -> str:
    """In full: "provoked by Ira", "controlled (no harm)"."""
    link = f" {TOKENS[token.name].link} {typed(other.name)}" if other and token.name in TOKENS else ""
    choice = f" ({'no ' * (token.name == 'controlled')}{token.choice})" if token.choice else ""
    return f"{typed(token.name)}{link}{choice}"


def _tell(event: on.Event) -> str:
    match event:
        case on.SurpriseSet(side):
            return f"❗ **Surprise!** Everyone outside the side {bold(side)} takes −2 on initiative."
        case on.InitiativeRolled(who, (first, second), surprised, total):
            return f"🎲 {who}'s initiative: **{total}** = 2d12 ({first}, {second}){' − 2 surprised' * surprised}"
        case on.RoundBegan(number, order):
            return f"🔔 **Round {number}**: {' → '.join(typed(who.name) for who in order)}"
        case on.Attempted(attempt, roll):
            return _attempt(attempt, roll)
        case on.Checked(who, skill, roll):
            return _check(who, skill, roll)
        case on.Chose(label):
            return f"▸ **{label}**"
        case on.Changed():
            return _change(event)
        case on.Wounded():
            return _wounds(event)
        case on.Collapsed(who, axis, dead):
            return f"💀 {who} is **dead** of core wounds." if dead else f"🔻 {who} is **down**: {_AXES[axis]}."
        case on.TokenGained():
            return _token(event)
        case on.RangeChanged(one, other, to):
            return f"{one} and {other} are {'at ' * (to != 'separated')}**{to.title()}**."
        case on.RangesSet(pairs, to):
            return f"{pairs:,} pairs of combatants are now **{to.title()}**. `/24 board` shows them."
        case on.Moved(who, spot):
            return f"{who} is **{SPOTS[spot].where}**." + f"\n-# {SPOTS[spot].effect}" * (spot != "open")
        case on.TerrainSet(spots):
            heading = f"🗺️ The scene has {listed(map(bold, spots)) or 'no terrain'}."
            return "\n".join([heading, *(f"-# {spot}: {SPOTS[spot].effect}" for spot in spots)])
        case on.Progressed(side, total, goal):
            won = f"\n🏁 {bold(side.capitalize())}: the goal is reached, and the fight is won!"
            line = f"Progress for {bold(side)} is **{total}**" + (f" of {goal}." if goal else ".")
            return line + won * bool(goal and total >= goal)
        case on.AmountRolled(rolled):
            return f"🎲 **{max(rolled.total, 0)}** = {working(rolled)}" if faces(rolled) else ""
        case on.Noted():
            return _note(event)
        case _:
            assert_never(event)


def _attempt(attempt: Attempt, roll: Roll) -> str:
    actor, weapon = attempt.actor, attempt.weapon
    declared = _DECLARATIONS[attempt.intent].format(
        actor=actor,
        target=attempt.target,
        icon="🏹" if weapon and weapon.ranged else "⚔️",
        weapon=weapon and typed(weapon.name),
    )
    lines = [
        declared,
        f"🎲 {_dice(roll, attempt.skill, actor)}",
        _leverage(attempt, roll),
        _pressure(attempt, roll),
        f"{_outcome(roll)} against {word_dc(attempt, roll.pressure)}",
    ]
    return "\n".join(lines)


def _check(who: Sheet | None, skill: str, roll: Roll) -> str:
    roller = f"{who}: " if who else ""
    leverage = f"-# Leverage {roll.leverage} (a d{roll.dice[-1].sides})\n" * bool(roll.leverage)
    parts = f" ({roll.dc - roll.pressure} + {roll.pressure} Pressure)" * bool(roll.pressure)
    return f"🎲 {roller}{_dice(roll, skill, who)}\n{leverage}{_outcome(roll)} against DC {roll.dc}{parts}"


def _dice(roll: Roll, skill: str, who: Sheet | None) -> str:
    thrown = [f"d{die.sides} ({die.face}{'★' * die.at_maximum})" for die in roll.dice]
    dice = " + ".join(f"~~{die}~~" if index == roll.dropped else die for index, die in enumerate(thrown))
    start = f"{skill.title()} **{roll.total}**".strip()
    full = f"{start} = {dice}" + f" + {roll.bonus}" * bool(roll.bonus)
    return who.veil(full, f"{start} on {dice}") if who else full


def _outcome(roll: Roll) -> str:
    return f"{_OUTCOMES[roll.outcome]} **{roll.outcome}**"


def _leverage(attempt: Attempt, roll: Roll) -> str:
    tags = itemised({typed(name): count for name, count in attempt.tags.items()})
    tags = tags and attempt.actor.veil(tags, f"tags {sum(attempt.tags.values()):+}")
    sources = ", ".join(filter(None, [tags, itemised(attempt.leverage)]))
    if not sources:
        return ""
    if attempt.disoriented:
        return f"-# No Leverage while disoriented; lost: {sources}"
    die = f" (a d{roll.dice[-1].sides})" if roll.leverage else ""
    return f"-# Leverage {roll.leverage}{', the most' * (attempt.all_leverage > roll.leverage)}{die}: {sources}"


def _pressure(attempt: Attempt, roll: Roll) -> str:
    capped = ", the most" * (attempt.all_pressure > roll.pressure)
    return f"-# Pressure {roll.pressure}{capped}: {itemised(attempt.pressure)}" if attempt.pressure else ""


def _change(event: on.Changed) -> str:
    who, reserve = event.who, event.reserve
    if reserve == "stamina":
        left = who.veil(f" → {event.left}/{who.max_stamina}", f" → {event.health}")
    else:
        left = who.veil(f" → {event.left}")
    if event.by > 0:
        return f"{who} regains {who.veil(f'**{event.by}** ')}{reserve}{left}"
    if reserve == "integrity" and not event.left:
        return f"{who}'s armor **gives way**{f' {event.cause}'.rstrip()}, and mitigates nothing now."
    what = "armor integrity" if reserve == "integrity" else reserve
    return f"{who} loses **{-event.by}** {f'{what} {event.cause}'.strip()}{left}"


def _wounds(event: on.Wounded) -> str:
    who, part = event.who, event.part
    now = f"{PARTS[part].stage(event.total)}{who.veil(f' ({event.total}/{PARTS[part].most})')}"
    if event.by < 0:
        return f"{who} heals {counted(-event.by, 'wound')} to the {part} → {now}"
    return f"🩸 {who} takes {counted(event.by, 'wound')} to the **{part}** → {now}"


def _token(event: on.TokenGained) -> str:
    token, rule = event.token, TOKENS.get(event.token.name)
    stack = f" ×{event.count}" * (event.count > 1)
    rounds = f" for {counted(event.rounds, 'round')}" if event.rounds else ""
    effect = _effect(token, event.count) if rule else ""
    return f"{event.who} {_VERBS.get(token.name, 'is')} **{token_name(token, event.other)}**{stack}{rounds}{effect}."


def _effect(token: Token, count: int) -> str:
    if token.choice == "Leverage":
        return ", for their next action against that target"
    if token.choice == "Pressure":
        return ", until the target reorients or the range changes"
    if token.name == "controlled":
        return " for their next action"
    effect = TOKENS[token.name].effect
    return f" ({effect.replace('1 ', f'{count} ') if TOKENS[token.name].stacks else effect})"


def _note(event: on.Noted) -> str:
    text = typed(event.text)
    return _NOTES[event.what].format(
        who=event.who,
        other=event.other,
        text=text,
        gear=event.who.veil(text, "weapon"),
        spent=f", which spends {text}" if event.text else "",
        way_back=_WAYS_BACK.get(event.text),
    )
