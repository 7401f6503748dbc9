"""Telling what happened."""

from collections.abc import Sequence
from typing import assert_never

from rules.corpses import events as on
from rules.corpses.conditions import CONDITIONS
from rules.dice import faces, working
from rules.marks import bold, counted, listed, typed

_TURNS = {
    "chit": "🎟️ {who}'s chit is drawn.",
    "free": "⚡ {who} gets a **free turn**!",
    "given": "👉 {who} is given the turn.",
    "surprise": "",
    "resumed": "↩️ Back to {who}, who has an attack to come.",
}
_DEFENSES = {
    "Dodge": "💨 {who} **Dodges**{what}, and moves 5 feet away.",
    "Take It": "🛡️ {who} **Takes It**{forced}.",
    "Parry": "🤺 {who} **Parries**, and ripostes!",
}
_NOTES: dict[on.Deed, str] = {
    "moves": "👣 {who} moves{to}{speed}.",
    "acts": "✨ {who} acts: {text}\n-# The GM rules on what comes of it.",
    "passes": "{who} lets the moment pass.",
    "casts": "🪄 {who} casts **{text}**{on}.",
    "uses": "🎒 {who} uses **{text}**{on}{left}.",
    "hits back": "⚔️ {who} hits back with {text}.",
    "cannot hit back": "{who} has no ranged weapon in hand to hit back with.",
    "cannot move": "📌 {who} strains against the pin, and goes nowhere.",
    "wasted": "{who}'s {text} is wasted.",
    "drops": "{who} is **disarmed**: their {text} falls to the ground.",
    "picks up": "{who} picks up their {text}.",
    "regains": "{who} has their {text} back.",
    "leaves weapon": "{who}'s {text} stays in {others}.",
    "pushed": "{who} is pushed 10 feet.",
    "chooses": "🩸 {who} · {text}.",
    "ruling": "-# The GM rules on what that does.",
    "out for hours": "{who} is out for d6 ({number}) hours.",
    "destroyed": "{who}'s **{text}** is destroyed.",
    "nothing to destroy": "{who} carries nothing more that it can destroy.",
    "etched": "{who} loses 2 armor{now}.",
    "withered": "{who} loses d3 ({number}) STR and CON.",
    "stressed": "{who} takes d6 ({number}) Stress.",
    "cracks": "🎲 Roll to Crack: d20 ({number}){stress}. {who} Cracks!",
    "holds": "🎲 Roll to Crack: d20 ({number}){stress}. {who} holds.",
    "mended": "💚 {who} is healed of **{text}**.",
    "nothing to mend": "{who} has no wound to mend.",
    "revived": "🌅 {who} lives again!",
    "still dead": "-# {who} is still dead: it takes {needed}more healing, or `/gm heal` with no amount and no wound.",
    "chits left": "🎟️ {who} now has {chits} in the bag.",
    "skips rest": "{who} can't take the rest: {text}.",
    "no wounds": "{who} takes no wound{minion}.",
    "choice lapses": "The choice for {who}'s {text} lapses.",
    "unchanged": "{who} is already {text}.",
    "only fists": "{who} has no weapon in hand to drop.",
    "defense lapses": "The exchange is cut short, and {who} has no choice to make.",
    "surprise resumes": "↩️ {who}'s free turn ends. The surprise goes on: {waiting} can still act.",
}


def word(events: Sequence[on.Event]) -> list[str]:
    return [line for event in events for line in _tell(event).split("\n") if line]


def _tell(event: on.Event) -> str:
    match event:
        case on.RoundBegan(1):
            return "🔔 The chits go into the bag. **Round 1** begins."
        case on.RoundBegan(number):
            return f"🔔 End Round! The chits go back, and **round {number}** begins."
        case on.SurpriseBegan(side):
            return f"❗ **Surprise!** Everyone on the side {bold(side)} takes a turn before any chit is drawn."
        case on.TurnBegan(who, how):
            return _TURNS[how].format(who=who)
        case on.Attacked(attacker, defender, weapon, hand, stunt):
            dual = f" (dual-wielding, {hand} of 2)" if hand else ""
            tries = f"\n🎭 Stunt: {typed(stunt)}" if stunt else ""
            icon = "🏹" if weapon.ranged else "⚔️"
            return f"{icon} {attacker} attacks {defender} with {typed(weapon.name)}{dual}.{tries}"
        case on.Contest():
            return _contest(event)
        case on.Stunt(text, landed):
            return f"🎭 The Stunt works: {bold(text)}" if landed else "🎭 The Stunt fails."
        case on.Defended(who, choice, riposte, forced):
            return _DEFENSES[choice].format(
                who=who, what=" the riposte" * riposte, forced=", having no choice" * forced
            )
        case on.DamageRolled():
            return _amount(event)
        case on.Hurt(health, amount, what, soaked):
            armor = f" after {health.who.veil(f'{soaked} ')}armor" if soaked else ""
            return f"💥 {health.who} takes **{amount}** {what}{armor} → {_health(health)}"
        case on.Healed(health, amount):
            return f"💚 {health.who} {health.who.veil(f'regains **{amount}** HP', 'is healed')} → {_health(health)}"
        case on.Saved(roll, ability, purpose, target, passed):
            save = f"{ability.upper()} save {purpose}".strip()
            return f"🎲 {roll.who}'s {save}: {_d20(roll)}, needing {target}. {'✅ Passed' if passed else '❌ Failed'}."
        case on.Wounded(who, row):
            return f"🩸 {who} is wounded: **{row.name}** ({row.text})."
        case on.Died(who, row):
            return f"💀 **{row.name}!** {who} is {row.text}." if row else f"💀 {who} is dead."
        case on.ConditionChanged():
            return _condition(event)
        case on.Rested():
            return _rest(event)
        case on.Noted():
            return _note(event)
        case _:
            assert_never(event)


def _d20(roll: on.D20) -> str:
    kept = roll.faces.index(roll.natural)
    shown = ", ".join(f"{face}" if index == kept else f"~~{face}~~" for index, face in enumerate(roll.faces))
    parts = "".join(f" {'+' if n > 0 else '−'} {abs(n)} {name}" for name, n in roll.bonuses.items() if n)
    dice = f"d20 ({shown})" + (f" at {roll.edge}" if roll.edge else "")
    return roll.who.veil(f"**{roll.total}** = {dice}{parts}", f"**{roll.total}** on {dice}")


def _contest(event: on.Contest) -> str:
    attack, defense = event.attack, event.defense
    lines = [f"🎲 Attack {_d20(attack)}", f"🎲 Defense {_d20(defense)}" if defense else "No defense roll."]
    if attack.natural == 20:
        lines.append("**Natural 20: a critical hit!**")
    elif attack.natural == 1:
        lines.append("**Natural 1: a miss!**")
    elif defense and defense.total == attack.total:
        why = "the defender" if attack.who.player == defense.who.player else "the player"
        lines.append(f"**{'A hit' if event.hit else 'A miss'}:** a tie goes to {why}.")
    else:
        lines.append("**A hit!**" if event.hit else "**A miss.**")
    return "\n".join(lines)


def _amount(event: on.DamageRolled) -> str:
    dice, total = faces(event.rolled), max(event.rolled.total, 0)
    if not dice:
        return ""
    full = f"**{total}** = {working(event.rolled)}"
    return f"🎲 {event.label} {event.roller.veil(full, f'**{total}** on {dice}') if event.roller else full}"


def _health(health: on.Health) -> str:
    return health.who.veil(f"{health.hp}/{health.most} HP", health.word)


def _condition(event: on.ConditionChanged) -> str:
    noun = event.name.startswith("broken")
    if not event.gained:
        return f"{event.who} {'no longer has' if noun else 'is no longer'} {bold(event.name)}."
    rule = CONDITIONS.get(event.name)
    verb = "is" if not noun else "has" if event.name.endswith("s") else "has a"
    rounds = f" for {counted(event.rounds, 'round')}" if event.rounds else ""
    return f"{event.who} {verb} {bold(event.name)}{rounds}{f' ({rule.effect})' if rule else ''}."


def _rest(event: on.Rested) -> str:
    who = event.who
    line = f"🏕️ {who} takes a {event.kind} rest"
    if event.faces:
        line += who.veil(f", rolling {len(event.faces)}d{who.hit_die} ({', '.join(map(str, event.faces))})")
    left = f"{counted(who.hit_dice, 'Hit Die', 'Hit Dice')} and {counted(who.rations, 'ration')} left"
    return f"{line} → {_health(event.health)}{who.veil(f' · {left}')}"


def _note(event: on.Noted) -> str:
    who, text = event.who, typed(event.text)
    others = listed("themselves" if other is who else str(other) for other in event.others)
    return _NOTES[event.what].format(
        who=who,
        text=text,
        number=event.number,
        others=others,
        waiting=listed(map(str, event.others)),
        minion=who.veil(", being a minion"),
        on=f" on {others}" if event.others and list(event.others) != [who] else "",
        to=f": {text}" if event.text else "",
        speed={2: ", at half speed", 4: ", at quarter speed"}.get(event.number, ""),
        left=who.veil(f" ({event.number} left)"),
        needed=who.veil(f"{event.number} HP "),
        chits=who.veil(counted(event.number, "chit"), "a new number of chits"),
        now=who.veil(f", down to {event.number}"),
        stress=who.veil(f" against {text} Stress"),
    )
