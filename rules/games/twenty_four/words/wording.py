"""Telling what happened."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from rules.engine.play import AmountRolled, Said
from rules.games.twenty_four.model import events as on
from rules.games.twenty_four.model.body import PARTS
from rules.games.twenty_four.model.circumstances import Attempt, Points
from rules.games.twenty_four.model.roll import Outcome, Roll
from rules.games.twenty_four.model.sheet import Axis, Sheet
from rules.games.twenty_four.model.terrain import SPOTS
from rules.games.twenty_four.model.tokens import TOKENS, Intent, Token
from rules.text import (
    Line,
    Text,
    Words,
    bold,
    counted,
    dotted,
    has_condition,
    joined,
    listed,
    note,
    roll_line,
    story,
    terms,
    typed,
)
from rules.text.lines import worded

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
    "gear stressed": "has their",
    "fled": "has",
    "yielded": "has",
    "path denied": "has their",
    "lane held": "has their",
}
_STORIES: dict[on.Happening, str] = {
    "turn": "▶️ {who}'s turn begins.",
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
    "yields": "🏳️ {who} yields, and is out of the fight.",
    "flees": "🏃 {who} flees, and is out of the fight.",
    "recovers": "🌅 {who} is back on their feet.",
    "unchanged": "No change to {who}'s {text}.",
    "rests": "🏕️ {who} {text}.",
    "skips rest": "{who} can't take the rest: they are dead.",
}
_NOTES: dict[on.Happening, str] = {
    "shown": "{text}",
    "lapses": "{who}'s remaining choices lapse.",
    "still out": "{who} is still out: {way_back}.",
}


def word(events: Sequence[on.Event]) -> list[Line]:
    """Tell what happened. A choice shares its line with the first thing that it did."""
    lines: list[Line] = []
    for before, event in zip([None, *events], events, strict=False):
        told = list(_tell(event))
        if told and told[0].kind == "story" and isinstance(before, on.Chose) and not isinstance(event, on.Chose):
            told[0] = story("{}: {}", lines.pop(), told[0])
        lines += told
    return lines


def word_dc(attempt: Attempt, pressure: int) -> Words:
    """Word a DC. A hidden foe's parry is their Melee rank, so players get it as a sum without that."""
    base, pressed = attempt.base_dc, terms({"Pressure": pressure})
    parts = terms({"parry": attempt.parry or 0}) + pressed
    plain = f"DC {attempt.dc + pressure} ({base}{parts})" if parts else f"DC {attempt.dc + pressure}"
    return plain if attempt.parry is None else attempt.target.gm_only(plain, f"DC {base} + their parry{pressed}")


def itemised(points: Points) -> str:
    return ", ".join(f"{source} {amount:+}" for source, amount in points.items())


def token_name(token: Token, other: Sheet | None) -> Words:
    """Name a token in full: "provoked by Ira", "controlled (no harm)"."""
    link = Text(" {} {}", TOKENS[token.name].link, typed(other.name)) if other and token.name in TOKENS else ""
    choice = f"no {token.choice}" if token.name == "controlled" else token.choice
    return Text("{}{} ({})", typed(token.name), link, choice) if token.choice else Text("{}{}", typed(token.name), link)


def _tell(event: on.Event) -> Iterator[Line]:
    match event:
        case on.SurpriseSet(side):
            yield story("❗ **Surprise!** Everyone outside the side {} takes −2 on initiative.", bold(side))
        case on.InitiativeRolled(who, (first, second), surprised, total):
            penalty = " − 2 surprised" if surprised else ""
            yield roll_line(
                Text("🎲 {}'s initiative: **{}**", who, total) + who.gm_only(f" = 2d12 ({first}, {second}){penalty}")
            )
        case on.RoundBegan(number, order):
            yield story("🔔 **Round {}**: {}", number, joined([typed(who.name) for who in order], " → "))
        case on.Attempted(attempt, roll):
            yield from _attempt(attempt, roll)
        case on.Checked(who, skill, roll):
            yield from _check(who, skill, roll)
        case on.Chose(choice):
            yield story(f"▸ **{choice}**")
        case on.Changed():
            yield story(_change(event))
        case on.Wounded():
            yield story(_wounds(event))
        case on.Collapsed(who, axis, dead):
            yield story(
                Text("💀 {} is **dead** of core wounds.", who)
                if dead
                else Text("🔻 {} is **down**: {}.", who, _AXES[axis])
            )
        case on.TokenGained():
            yield story(_token(event))
        case on.RangeChanged(one, other, to):
            yield story("{} and {} are {}**{}**.", one, other, "" if to == "separated" else "at ", to.title())
        case on.RangesSet(pairs, to):
            yield story(f"{pairs:,} pairs of combatants are now **{to.title()}**. `/24 board` shows them.")
        case on.Moved(who, spot):
            yield story("{} is **{}**.", who, SPOTS[spot].where)
            if spot != "open":
                yield note(SPOTS[spot].effect)
        case on.TerrainSet(spots):
            yield story("🗺️ The scene has {}.", listed(map(bold, spots)) or "no terrain")
            yield from (note(f"{spot}: {SPOTS[spot].effect}") for spot in spots)
        case on.Progressed(side, total, goal):
            yield story(Text("Progress for {} is **{}**", bold(side), total) + (f" of {goal}." if goal else "."))
            if goal and total >= goal:
                yield story("🏁 {}: the goal is reached, and the fight is won!", bold(side.capitalize()))
        case Said(line):
            yield line
        case AmountRolled():
            yield from event.lines()
        case on.Noted():
            yield from worded(event.what, _blanks(event), story=_STORIES, note=_NOTES)
        case _:
            assert_never(event)


def _attempt(attempt: Attempt, roll: Roll) -> Iterator[Line]:
    actor, weapon = attempt.actor, attempt.weapon
    icon, name = "🏹" if weapon and weapon.ranged else "⚔️", weapon and typed(weapon.name)
    yield story(Text(_DECLARATIONS[attempt.intent], actor=actor, target=attempt.target, icon=icon, weapon=name))
    yield roll_line("🎲 {}", _dice(roll, attempt.skill, actor))
    if leverage := _leverage(attempt, roll):
        yield note(leverage)
    if attempt.pressure:
        capped = ", the most" if attempt.all_pressure > roll.pressure else ""
        yield note(f"Pressure {roll.pressure}{capped}: {itemised(attempt.pressure)}")
    yield story("{} against {}", _outcome(roll), word_dc(attempt, roll.pressure))


def _check(who: Sheet | None, skill: str, roll: Roll) -> Iterator[Line]:
    yield roll_line(Text("🎲 {}: {}", who, _dice(roll, skill, who)) if who else Text("🎲 {}", _dice(roll, skill, who)))
    if roll.leverage:
        yield note(f"Leverage {roll.leverage} (a d{roll.dice[-1].sides})")
    parts = f" ({roll.dc - roll.pressure} + {roll.pressure} Pressure)" if roll.pressure else ""
    yield story(f"{_outcome(roll)} against DC {roll.dc}{parts}")


def _dice(roll: Roll, skill: str, who: Sheet | None) -> Words:
    thrown = [f"d{die.sides} ({die.face}{'★' if die.at_maximum else ''})" for die in roll.dice]
    dice = " + ".join(f"~~{die}~~" if index == roll.dropped else die for index, die in enumerate(thrown))
    start = f"{skill.title()} **{roll.total}**".strip()
    full = f"{start} = {dice} + {roll.bonus}" if roll.bonus else f"{start} = {dice}"
    return who.gm_only(full, dotted(start, _maximums(roll))) if who else full


def _maximums(roll: Roll) -> str:
    """Say what made a foe's roll a critical. The face itself would give away the die, and so the rank."""
    count = sum(die.at_maximum for die in roll.dice) if roll.outcome in ("Partial Critical", "Legendary") else 0
    return f"★ {counted(count, 'die', 'dice')} at the maximum" if count else ""


def _outcome(roll: Roll) -> str:
    return f"{_OUTCOMES[roll.outcome]} **{roll.outcome}**"


def _leverage(attempt: Attempt, roll: Roll) -> Words:
    tags: Words = joined(typed(name) + f" {count:+}" for name, count in attempt.tags.items())
    tags = tags and attempt.actor.gm_only(tags, f"tags {sum(attempt.tags.values()):+}")
    sources = joined(filter(None, [tags, itemised(attempt.leverage)]))
    if not sources:
        return ""
    if attempt.disoriented:
        return Text("No Leverage while disoriented; lost: {}", sources)
    die = f" (a d{roll.dice[-1].sides})" if roll.leverage else ""
    capped = ", the most" if attempt.all_leverage > roll.leverage else ""
    return Text("Leverage {}{}{}: {}", roll.leverage, capped, die, sources)


def _change(event: on.Changed) -> Words:
    who, reserve = event.who, event.reserve
    if reserve == "stamina":
        left = who.gm_only(f" → {event.left}/{who.max_stamina}", f" → {event.health}")
    else:
        left = who.gm_only(f" → {event.left}")
    if event.by > 0:
        return Text("{} regains {}{}{}", who, who.gm_only(f"**{event.by}** "), reserve, left)
    if reserve == "integrity" and not event.left:
        return Text("{}'s armor **gives way**{}, and mitigates nothing now.", who, f" {event.cause}".rstrip())
    what = "armor integrity" if reserve == "integrity" else reserve
    return Text("{} loses **{}** {}{}", who, -event.by, f"{what} {event.cause}".strip(), left)


def _wounds(event: on.Wounded) -> Words:
    who, part = event.who, event.part
    now = Text("{}{}", PARTS[part].stage(event.total), who.gm_only(f" ({event.total}/{PARTS[part].most})"))
    if event.by < 0:
        return Text("{} heals {} to the {} → {}", who, counted(-event.by, "wound"), part, now)
    return Text("🩸 {} takes {} to the **{}** → {}", who, counted(event.by, "wound"), part, now)


def _token(event: on.TokenGained) -> Words:
    token, rule = event.token, TOKENS.get(event.token.name)
    stack = f" ×{event.count}" if event.count > 1 else ""
    span = f" for {event.span}" if event.span else ""
    if not rule:
        return Text("{}{}{}.", has_condition(event.who, token.name), stack, span)
    effect = _effect(token, event.count)
    return Text(
        "{} {} **{}**{}{}{}.",
        event.who,
        _VERBS.get(token.name, "is"),
        token_name(token, event.other),
        stack,
        span,
        effect,
    )


def _effect(token: Token, count: int) -> str:
    if token.choice == "Leverage":
        return ", for their next action against that target"
    if token.choice == "Pressure":
        return ", until the target reorients or the range changes"
    if token.name == "controlled":
        return " for their next action"
    effect = TOKENS[token.name].effect
    return f" ({effect.replace('1 ', f'{count} ') if TOKENS[token.name].stacks else effect})"


def _blanks(event: on.Noted) -> dict[str, object]:
    text = typed(event.text)
    return {
        "who": event.who,
        "other": event.other,
        "text": text,
        "gear": event.who.gm_only(text, "weapon"),
        "spent": Text(", which spends {}", text) if event.text else "",
        "way_back": _WAYS_BACK.get(event.text),
    }
