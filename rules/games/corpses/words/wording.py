"""Telling what happened."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import assert_never

from rules.engine.play import AmountRolled, Said
from rules.games.corpses.model import events as on
from rules.sheets.traits import TRAIT_WORDS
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
    phrase,
    roll_line,
    story,
    terms,
    typed,
)
from rules.text.lines import worded

_TURNS = {
    "chit": "🎟️ {who}'s chit is drawn.",
    "rolled": "👉 It is {who}'s turn.",
    "free": "⚡ {who} gets a **free turn**!",
    "given": "👉 {who} is given the turn.",
    "resumed": "↩️ Back to {who}'s turn.",
}
_DEFENSES = {
    "Dodge": "💨 {who} **Dodges**{what}, and moves 5 feet away.",
    "Take It": "🛡️ {who} **Takes It**{forced}.",
    "Parry": "🤺 {who} **Parries**, and ripostes!",
}
_STORIES: dict[on.Happening, str] = {
    "moves": "👣 {who} moves{to}{speed}.",
    "acts": "✨ {who} acts: {words}",
    "passes": "{who} lets the moment pass.",
    "casts": "🪄 {who} casts **{text}**{on}.",
    "uses": "🎒 {who} uses **{text}**{on}{left}.",
    "hits back": "⚔️ {who} hits back with {text}.",
    "cannot hit back": "{who} has no ranged weapon in hand to hit back with.",
    "cannot move": "📌 {who} is {text}, strains to move, and goes nowhere.",
    "wasted": "{who}'s {text} is wasted.",
    "drops": "{who} is **disarmed**: their {text} falls to the ground.",
    "picks up": "{who} picks up their {text}.",
    "regains": "{who} has their {text} back.",
    "leaves weapon": "{who}'s {text} stays in {others}.",
    "pushed": "{who} is pushed {number} feet.",
    "chooses": "🩸 {who} · {text}.",
    "out for hours": "{who} is out for {hours}, on a d6.",
    "destroyed": "{who}'s **{text}** is destroyed.",
    "nothing to destroy": "{who} carries nothing more that it can destroy.",
    "loses": "{who} loses {text}.",
    "stressed": "{who} takes {text} Stress.",
    "cracks": "{who} **Cracks**!",
    "holds": "{who} holds.",
    "mended": "💚 {who} is healed of **{text}**.",
    "nothing to mend": "{who} has no wound to mend.",
    "revived": "🌅 {who} lives again!",
    "chits left": "🎟️ {who} now has {chits} in the bag.",
    "skips rest": "{who} can't take the rest: {text}.",
    "no wounds": "{who} takes no wound{minion}.",
    "choice lapses": "The choice for {who}'s {text} lapses.",
    "unchanged": "{already}.",
    "immune": "{who} is immune to **{text}**.",
    "only fists": "{who} has no weapon in hand to drop.",
    "defense lapses": "The exchange is cut short, and {who} has no choice to make.",
    "surprise resumes": "↩️ {who}'s free turn ends. The surprise goes on: {waiting} can still act.",
}
_ROLLS: dict[on.Happening, str] = {
    "cracks": "🎲 Roll to Crack: d20 ({number}){stress}",
    "holds": "🎲 Roll to Crack: d20 ({number}){stress}",
}
_NOTES: dict[on.Happening, str] = {
    "acts": "The GM rules on what comes of it.",
    "no table": "This table has no {text} wounds, so {who} takes none.",
    "ruling": "The GM rules on what that does.",
    "still dead": "{who} is still dead: it takes {needed}more healing, or `/gm heal` with no amount and no wound.",
}


def word(events: Sequence[on.Event]) -> list[Line]:
    """Tell what happened. Rounds in which nothing did are told as one."""
    lines = []
    for is_round, run in groupby(events, key=lambda event: isinstance(event, on.RoundBegan)):
        together = list(run)
        if is_round and len(together) > 1:
            lines.append(_empty_rounds([event.number for event in together if isinstance(event, on.RoundBegan)]))
        else:
            lines += [line for event in together for line in _tell(event)]
    return lines


def _empty_rounds(numbers: list[int]) -> Line:
    opening = numbers[0] == 1
    drawn = len(numbers) - 1 if opening else len(numbers)
    times = {1: "first", 2: "twice in a row"}.get(drawn, f"{drawn} times in a row")
    start = "The chits go into the bag. End Round comes out" if opening else "End Round comes out"
    return story(f"🔔 {start} {times}, so **round {numbers[-1]}** begins.")


def _tell(event: on.Event) -> Iterator[Line]:
    match event:
        case on.RoundBegan(number, "rolled"):
            yield story(f"🔔 **Round {number}** begins.")
        case on.InitiativeRolled(rolls, order):
            yield from (roll_line("🎲 {}'s initiative {}", roll.who, _d20(roll)) for roll in rolls)
            yield story("⏭️ In order: {}.", joined(order))
        case on.SurpriseBegan(side, "rolled"):
            yield story(
                "❗ **Surprise!** Everyone on the side {} takes a turn before initiative is rolled.", bold(side)
            )
        case on.RoundBegan(1):
            yield story("🔔 The chits go into the bag. **Round 1** begins.")
        case on.RoundBegan(number):
            yield story(f"🔔 End Round! The chits go back, and **round {number}** begins.")
        case on.SurpriseBegan(side):
            yield story("❗ **Surprise!** Everyone on the side {} takes a turn before any chit is drawn.", bold(side))
        case on.TurnBegan(who, how):
            if how != "surprise":  # their first action tells it
                yield story(Text(_TURNS[how], who=who))
        case on.Attacked(attacker, defender, weapon, hand, stunt):
            icon, dual = "🏹" if weapon.ranged else "⚔️", f" (dual-wielding, {hand} of 2)" if hand else ""
            yield story("{} {} attacks {} with {}{}.", icon, attacker, defender, typed(weapon.name), dual)
            if stunt:
                yield story("🎭 Stunt: {}", phrase(stunt))
        case on.Contest(attack, defense):
            yield roll_line("🎲 Attack {}", _d20(attack))
            yield roll_line("🎲 Defense {}", _d20(defense)) if defense else story("No defense roll.")
            yield story(_verdict(event))
        case on.Stunt(text, landed):
            yield story(Text("🎭 The Stunt works: {}", phrase(text)) if landed else "🎭 The Stunt fails.")
        case on.Defended(who, choice, riposte, forced):
            what, why = " the riposte" if riposte else "", ", having no choice" if forced else ""
            yield story(Text(_DEFENSES[choice], who=who, what=what, forced=why))
        case Said(line):
            yield line
        case AmountRolled():
            yield from event.lines("Damage")
        case on.Hurt(who, health, amount, what, armor, trait):
            after = Text(" after {}armor", who.gm_only(f"{armor} ")) if armor else ""
            yield story("💥 {} takes **{}** {}{}{} → {}", who, amount, typed(what), after, TRAIT_WORDS[trait], health)
        case on.Healed(who, health, amount):
            yield story("💚 {} {} → {}", who, who.gm_only(f"regains **{amount}** HP", "is healed"), health)
        case on.Saved(roll, ability, purpose, target, passed):
            save, verdict = typed(f"{ability.upper()} save {purpose}".strip()), "✅ Passed" if passed else "❌ Failed"
            yield roll_line("🎲 {}, needing {}", _d20(roll), target)
            yield story("{}: {}'s {}.", verdict, roll.who, save)
        case on.Wounded(who, name, text):
            yield story("🩸 {} is wounded: {}{}.", who, bold(name), Text(" ({})", typed(text)) if text else "")
        case on.Died(who, name, text):
            yield story(
                Text("💀 **{}!** {} is {}.", typed(name), who, typed(text)) if name else Text("💀 {} is dead.", who)
            )
        case on.ConditionChanged():
            yield story(_condition(event))
        case on.Rested():
            yield _rest(event)
        case on.Noted():
            yield from worded(event.what, _blanks(event), roll=_ROLLS, story=_STORIES, note=_NOTES)
        case _:
            assert_never(event)


def _d20(roll: on.D20) -> Words:
    kept = roll.faces.index(roll.natural)
    shown = ", ".join(f"{face}" if index == kept else f"~~{face}~~" for index, face in enumerate(roll.faces))
    edge = f" at {roll.edge}" if roll.edge else ""
    return f"**{roll.total}**" + roll.who.gm_only(f" = d20 ({shown}){edge}{terms(roll.bonuses)}", edge)


def _verdict(event: on.Contest) -> str:
    attack, defense = event.attack, event.defense
    if attack.natural == 20:
        return "**Natural 20: a critical hit!**"
    if attack.natural == 1:
        return "**Natural 1: the attack is a fumble!** The defender wins."
    if defense and defense.total == attack.total:
        winner = "the defender" if attack.who.player == defense.who.player else "the player"
        return f"**{'A hit' if event.hit else 'The defender wins'}:** a tie goes to {winner}."
    return "**A hit!**" if event.hit else "**The defender wins the exchange.**"


def _condition(event: on.ConditionChanged) -> Words:
    if not event.gained:
        return has_condition(event.who, event.name, "no longer") + "."
    span = f" for {event.span}" if event.span else ""
    effect = Text(" ({})", typed(event.effect)) if event.effect else ""
    return Text("{}{}{}.", has_condition(event.who, event.name), span, effect)


def _rest(event: on.Rested) -> Line:
    who = event.who
    line: Words = Text("🏕️ {} takes a {} rest", who, event.kind)
    if event.faces:
        line += who.gm_only(f", rolling {len(event.faces)}d{who.hit_die} ({', '.join(map(str, event.faces))})")
    left = f"{counted(who.hit_dice, 'Hit Die', 'Hit Dice')} and {counted(who.rations, 'ration')} left"
    return story(dotted(Text("{} → {}", line, event.health), who.gm_only(left)))


def _blanks(event: on.Noted) -> dict[str, object]:
    who, given = event.who, event.text
    text, words = (typed(given), phrase(given)) if isinstance(given, str) else (given, given)
    others = listed("themselves" if other is who else Text(other) for other in event.others)
    return {
        "who": who,
        "text": text,
        "words": words,
        "number": event.number,
        "hours": counted(event.number, "hour"),
        "already": has_condition(who, given, "already") if event.what == "unchanged" and isinstance(given, str) else "",
        "others": others,
        "waiting": listed(event.others),
        "minion": who.gm_only(", being a minion"),
        "on": Text(" on {}", others) if event.others and list(event.others) != [who] else "",
        "to": Text(": {}", words) if event.text else "",
        "speed": {2: ", at half speed", 4: ", at quarter speed"}.get(event.number, ""),
        "left": who.gm_only(f" ({event.number} left)"),
        "needed": who.gm_only(f"{event.number} HP "),
        "chits": who.gm_only(counted(event.number, "chit"), "a new number of chits"),
        "stress": who.gm_only(Text(" against {} Stress", text)),
    }
