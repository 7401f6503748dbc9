"""Telling what happened."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from rules.engine.play import AmountRolled, Said
from rules.games.two_d10.degrees import NEAR_MISS, Roll, in_words
from rules.games.two_d10.equipment.projects import Project
from rules.games.two_d10.model import events as on
from rules.games.two_d10.model.sheet import Sheet
from rules.games.two_d10.model.zones import Zone
from rules.text import (
    Line,
    Text,
    Words,
    bold,
    counted,
    dotted,
    joined,
    listed,
    note,
    phrase,
    roll_line,
    story,
    terms,
    typed,
)
from rules.text.lines import worded

_STORIES: dict[on.Happening, str] = {
    "turn": "▶️ {who}'s turn begins.",
    "given turn": "👉 {who} is given the turn.",
    "resumed": "↩️ Back to {who}'s turn.",
    "blazes": "🔥 {who} rises in a **Blaze of Glory**!",
    "burns out": "💀 {who}'s Blaze of Glory burns out. They are dead for good.",
    "untouched": "🔥 Nothing touches {who} now.",
    "sets off": "👣 {who} makes for **{text}**, and leaves an opening.",
    "moves": "👣 {who} moves to **{text}**{beside}.",
    "stays put": "{who} gets no further than **{text}**.",
    "engages": "🤺 {who} engages {others}.",
    "steps": "👣 {who} steps to **{text}**{beside}.",
    "steps away": "👣 {who} steps clear of {others}.",
    "falls": "🪂 {who} falls to **{text}**.",
    "placed": "📍 {who} is at **{text}**.",
    "blocks": "🚧 {who} blocks the way to **{text}**.",
    "unblocks": "{who} no longer blocks the way to **{text}**.",
    "blocks squares": "🚧 {who} blocks **{text}**.",
    "unblocks squares": "{who} no longer blocks **{text}**.",
    "held": "🚧 {others} holds the way, and {who} stays put.",
    "breaks through": "{who} forces a way past {others}.",
    "readies": "⏳ {who} readies an action: {words}",
    "readies attack": "⏳ {who} readies an attack against {others}: {words}",
    "triggers": "⚡ {who}'s readied action is set off: {words}",
    "holds back": "{who} lets the moment pass.",
    "passes": "{who} lets the opening pass.",
    "acts": "✨ {who} acts: {words}",
    "uses": "🎒 {who} uses **{text}**{on}{left}.",
    "coup": "🗡️ {who} deals {others} the **coup de grace**.",
    "aims": "🏹 {who} aims {text} at {others}, and leaves an opening.",
    "shot wasted": "{who}'s shot is wasted.",
    "strike not made": "{others} is down, so {who} does not strike with {text}.",
    "guards": "🛡️ {who} guards with the other weapon: +1 Defense until their next turn.",
    "buys success": "{who} pushes through: the Near Miss is **1 degree of success**.",
    "accepts": "{who} accepts the Near Miss.",
    "begins loading": "🏹 {who} begins to load {text}.",
    "unfinished": "⏳ It needs {more_actions}, and goes on as their next turn starts.",
    "goes on": "⏳ {who} spends {actions} on **{text}**.",
    "loaded": "🏹 {who}'s {text} is loaded.",
    "takes in": "It takes in {others}.",
    "no one there": "Nobody is there for it to touch.",
    "walled off": "🧱 A wall keeps **{text}** from {others}.",
    "spell lost": "💨 {who} loses **{text}** before it is finished.",
    "sustains": "🪄 {who} sustains **{text}**.",
    "spell ends": "💨 {who}'s **{text}** ends.",
    "down": "🩸 {who} is **down**.",
    "gets up": "{who} gets back up.",
    "dies": "💀 {who} is dead.",
    "revived": "🌅 {who} lives again!",
    "broken": "💔 {who} is **broken**: no rolls and no turns until the Stress eases.",
    "unbroken": "{who} is no longer broken.",
    "skips rest": "{who} is dead, and takes no rest.",
    "project dropped": "🔨 {who} gives up on **{text}**.",
    "uses up": "🎒 {who} uses up **{text}**{left}.",
    "made": "📝 {who}'s sheet {now_has}.",
}
_ANNOUNCEMENTS: dict[on.Change, str] = {
    "round": "🔔 **Round {text}** begins.",
    "surprise": "❗ **Surprise!** The side **{text}** will go first.",
    "zone removed": "🗺️ **{text}** is gone from the map.",
    "grid": "🗺️ The battlefield is a **{text}** grid, from A1 to {detail}.",
    "terrain": "🗺️ Terrain at {text}: **{detail}**.",
    "stressful": "😰 The check was stressful: take 1 Stress.",
    "deadly": "☠️ The check was **deadly**. The GM rules on what failing it means.",
}
_NOTES: dict[on.Happening, str] = {
    "blazes": "One last turn: every roll is a double 10, and nothing touches them. Then they die.",
    "blocks squares": "An enemy needs a Fortitude contest to enter, and one who wins can push right past them.",
    "ruling": "The GM rules on what comes of it.",
    "will sustain": "{text} lasts while they spend an action on it each turn.",
    "may blaze": "Healing gets them back up. Or `/2d10 blaze` buys one last turn with their life.",
}
_RESTS = {
    "breather": "takes a breather",
    "hour": "rests for an hour",
    "night": "rests for the night",
    "haven": "spends the night in a haven",
}


def word(events: Sequence[on.Event]) -> list[Line]:
    return [line for event in events for line in _tell(event)]


def describe_zone(zone: Zone) -> Words:
    links = Text("linked to {}", listed(map(typed, zone.links))) if zone.links else "no links"
    traits = [zone.terrain if zone.terrain != "normal" else "", "roofed" if zone.roofed else "", links]
    return joined(filter(None, traits))


def _tell(event: on.Event) -> Iterator[Line]:
    match event:
        case on.Noted(who, what):
            yield from worded(what, _blanks(event), story=_STORIES, note=_NOTES)
            if what == "burns out" and who.player:
                yield note(
                    "A player's first replacement character keeps the level; each later one starts a level lower."
                )
        case on.Announced("near miss"):
            yield note("If it matters, 1 Stress turns it into a success.")
        case on.Announced(change, text, detail):
            yield story(Text(_ANNOUNCEMENTS[change], text=typed(text), detail=detail))
        case on.ZoneSet(name, zone, took_everyone):
            yield story(
                "🗺️ Zone {}: {}.{}", bold(name), describe_zone(zone), " Everyone is in it." if took_everyone else ""
            )
        case on.Initiative(rolls):
            yield roll_line("🎲 Initiative")
            yield from (roll_line("{}: {}", who, _total(who, roll)) for who, roll in rolls)
        case on.Attacked(attacker, target, strike):
            how = f" ({strike.hand} hand)" if strike.hand else f" ({strike.opening})" if strike.opening else ""
            icon = "🏹" if strike.weapon.ranged else "⚔️"
            yield story("{} {} attacks {} with {}{}.", icon, attacker, target, typed(strike.weapon.name), how)
        case on.CastingBegan():
            yield story(_casting(event))
        case on.AttackRolled(who, roll, spell):
            yield roll_line(
                Text("🎲 {}: {}", typed(spell), _roll(who, roll)) if spell else Text("🎲 {}", _roll(who, roll))
            )
        case on.Contested(who, roll, mover):
            yield roll_line("🎲 {} {}: {}", who, "pushes" if mover else "holds", _total(who, roll))
        case on.Compared():
            yield story(_compared(event))
        case on.Checked():
            yield from _checked(event)
        case on.Hurt():
            yield story(_hurt(event))
        case on.Healed(who, amount, health):
            yield story("💚 {} {} → {}", who, who.gm_only(f"regains **{amount}** HP", "is healed"), health)
        case on.Stressed(who, stress):
            yield story("😰 {} takes 1 Stress{}", who, who.gm_only(f" → {stress}/{who.max_stress}"))
        case Said(line):
            yield line
        case AmountRolled():
            yield from event.lines()
        case on.Rested(who, kind, restores_hp):
            yield story("🏕️ {} {} → {}", who, _RESTS[kind], who.summary())
            if not restores_hp:
                yield note("At this table it takes an hour's rest to regain HP.")
        case on.ProjectBegun(who, project):
            yield from _project_begun(who, project)
        case on.Worked():
            yield story(_worked(event))
        case on.DayPaid(who, cost, left):
            yield note(who.gm_only(f"The day cost {cost:,} gold, leaving {left:,}."))
        case on.RitualBegun(who, ritual, gold):
            hours = counted(ritual.hours, "hour")
            yield story("🔮 {} spends {:,} gold on a ritual of {} for {}.", who, gold, hours, bold(ritual.name))
        case on.Enchanted():
            yield from _enchanted(event)
        case _:
            assert_never(event)


def _total(who: Sheet | None, roll: Roll) -> Words:
    dice = "a double 10" if roll.blazing else f"2d10 ({roll.faces[0]}, {roll.faces[1]})"
    working = f" = {dice}{terms(roll.bonuses)}"
    return Text("**{}**{}", roll.total, who.gm_only(working) if who else working)


def _roll(who: Sheet | None, roll: Roll) -> Words:
    """Word a roll whose degrees count, and so its doubles."""
    return dotted(
        _total(who, roll), {1: "**double**, +1 degree", -1: "**low double**, −1 degree"}.get(roll.doubles, "")
    )


def _icon(degrees: int) -> str:
    return "✅" if degrees > NEAR_MISS else "😬" if degrees == NEAR_MISS else "❌"


def _casting(event: on.CastingBegan) -> Words:
    caster, spell = event.caster, event.spell
    aims = [*map(bold, event.places), *("themselves" if each is caster else Text(each) for each in event.targets)]
    where = " on the whole field" if spell.area == "all" else Text(" on {}", listed(aims)) if aims else ""
    points = caster.gm_only(f" for {counted(spell.cost, 'spell point')}") if spell.cost else ""
    return Text("🪄 {} casts {}{}{}.", caster, bold(spell.name), where, points)


def _compared(event: on.Compared) -> Words:
    target, degrees = event.target, event.degrees - event.resisted
    defense = target.gm_only(f"'s Defense {event.defense}")
    resisted = Text(", after {}resistance", target.gm_only(f"{event.resisted} for ")) if event.resisted else ""
    return Text("{} Against {}{}: {}{}.", _icon(degrees), target, defense, in_words(degrees), resisted)


def _checked(event: on.Checked) -> Iterator[Line]:
    who, degrees = event.who, event.degrees + sum(event.shifts.values())
    whose = Text("{}'s {}", who, event.purpose) if who else event.purpose.capitalize()
    against = event.set_by.gm_only(f" against {event.target}") if event.set_by else f" against {event.target}"
    rolled = _roll(who, event.roll) if event.roll else "no roll, being down or broken"
    after: Words = ""
    if who and (causes := [name for name, shift in event.shifts.items() if shift]):
        after = who.gm_only(f" ({event.degrees}{terms(event.shifts)})", f", after {listed(causes)}")
    outcome = in_words(degrees)
    yield roll_line("🎲 {}{}: {}", whose, against, rolled)
    yield story("{} {}{}{}.", _icon(degrees), outcome[0].upper(), outcome[1:], after)


def _hurt(event: on.Hurt) -> Words:
    how: Words = ""
    if damage := event.working:
        extra = terms(damage.extra)
        times = f"({damage.degrees}{extra})" if extra else f"{damage.degrees}"
        how = damage.dealer.gm_only(f" ({damage.base} × {times})")
    element = Text("{} ", typed(event.element)) if event.element else ""
    left = event.who.gm_only(Text(" → {}", event.hp_text), ".") if event.felled else Text(" → {}", event.hp_text)
    return Text("💥 {} takes **{:,}** {}damage{}{}", event.who, event.amount, element, how, left)


def _project_begun(who: Sheet, project: Project) -> Iterator[Line]:
    needs = f"{counted(project.needs, 'token')} needed, target {project.target}"
    yield story("🔨 {} begins {}: {}, {:,} gold a day.", who, bold(project.name), needs, project.daily_cost)
    material = Text(" The first day's work uses up {}.", typed(project.material)) if project.material else ""
    yield note(who.gm_only(Text("It makes: {}.{}", typed(project.makes or ""), material)))


def _worked(event: on.Worked) -> Words:
    project, gained = event.project, event.gained
    change = f"{'gains' if gained > 0 else 'loses'} {counted(abs(gained), 'token')}" if gained else "gains no token"
    done = " It is **done**!" if project.tokens >= project.needs else ""
    return Text("🔨 {} {} → {}/{}.{}", bold(project.name), change, project.tokens, project.needs, done)


def _enchanted(event: on.Enchanted) -> Iterator[Line]:
    who, ritual, rolls = event.who, event.ritual, event.rolls
    if rolls:
        hours = joined(f"**{roll.total}**" + who.gm_only(f" ({roll.faces[0]}, {roll.faces[1]})") for roll in rolls)
        yield roll_line(
            "🎲 2d10{} each hour, against {}: {}", who.gm_only(terms(rolls[0].bonuses)), ritual.target, hours
        )
    if event.degrees > NEAR_MISS:
        yield story("✅ {} is **enchanted**, and their spell points are spent.", bold(ritual.name))
        return
    hour = f"{_icon(event.degrees)} Hour {ritual.hours_held + 1} is {in_words(event.degrees)}."
    unless = Text(", unless {} takes 1 Stress to go on", who) if event.may_buy else ""
    yield story("{} The spell, its points and the materials are **lost**{}.", hour, unless)


def _blanks(event: on.Noted) -> dict[str, object]:
    who, number = event.who, event.number
    others = listed("themselves" if other is who else Text(other) for other in event.others)
    return {
        "who": who,
        "text": typed(event.text),
        "words": phrase(event.text),
        "others": others,
        "on": Text(" on {}", others) if event.others and list(event.others) != [who] else "",
        "beside": Text(", engaged with {}", others) if event.others else "",
        "actions": counted(number, "action"),
        "more_actions": who.gm_only(counted(number, "more action"), "more time"),
        "left": who.gm_only(f" ({number} left)"),
        "now_has": who.gm_only(Text("now has {}", bold(event.text)), "has the result"),
    }
