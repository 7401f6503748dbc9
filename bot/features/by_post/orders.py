"""Giving, listing and clearing standing orders, queued turns and autopilot."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Literal

from bot.features.characters import sheets
from bot.features.fight import hiding
from bot.render.controls import ROWS, Button, Card, Option, Row, control_id, key, menu_rows
from bot.render.markdown import plain
from bot.session import dropped
from bot.session.context import Context
from bot.session.hints import unrolled_hint
from bot.session.referee import Referee
from bot.session.step import Happened
from bot.store import dropped as kept_narration
from bot.store import steps
from rules.auto.plans import Deputy, Focus, Order, Queue, Queued, Subject, Target
from rules.data import from_json, to_json
from rules.engine.commands import GiveTurn
from rules.errors import OverLimit, Refusal, UnknownName
from rules.game import require_rules
from rules.names import fold, pick, pick_name
from rules.sheets.combatant import FOES, PARTY, Combatant
from rules.text import Text, Words, bold, counted, dotted, joined, listed, mention, narration, note, phrase, typed
from rules.text.markdown import opening

ASK_ME = "ask me"
MOST_ORDERS, MOST_ORDERS_IN_ALL, MOST_QUEUED = 50, 1_000, 10
_FALLBACK = (
    "For players' characters it is a fallback: it answers at their deadline, or at once if they are away with no "
    "cover. Their own orders come first."
)

Switch = Literal["repeat", "fall_back", "then_end"]
SWITCHES: dict[Switch, str] = {"repeat": "Repeat", "fall_back": "Pick another target", "then_end": "Then end turn"}

_OPTIONS = {
    "spell": "{}", "item": "{}", "what": "{}", "intent": "to {}", "to": "to {}", "weapon": "with {}",
    "second_target": "and {}", "against": "against {}", "edge": "at {}",
}  # fmt: skip
"""How a queued action's options read after its verb."""
_FREE_TEXT = ("what", "to", "stunt", "trigger")
_OPENING = 60

FOCUSES: dict[Target, str] = {"weakest": "the weakest foe", "random": "a foe drawn at random each turn"}


async def subjects(referee: Referee, text: str | None) -> list[Subject]:
    """Return whom `text` names. For a GM that can be a side or a template, which covers later arrivals too."""
    state, wanted = referee.state, fold(referee.unmasked(text or ""))
    if text and referee.is_gm and not any(fold(each.name) == wanted for each in state.combatants):
        if wanted in (PARTY, FOES, *state.sides()):
            return [Subject(kind="side", key=wanted)]
        known = [*await sheets.templates(referee, referee.table.game)]
        for template in known + [each.template for each in state.combatants if each.template]:
            if wanted.removeprefix("template ") == fold(template):
                hiding.require_known_template(referee, template)
                return [Subject(kind="template", key=template)]
    return [Subject.of(each) for each in referee.actors(text)]


def add(referee: Referee, subject: Subject, question: str, answer: str, below: int | None) -> None:
    table, plans = referee.table, referee.table.plans
    require_rules(table.game)
    kind = pick_name(question, table.game.QUESTIONS, "kind of question")
    answers: dict[str, str | None] = {table.label(id_): id_ for id_ in _answers(referee, subject, kind)}
    chosen = answer if answer in answers.values() else pick(answer, answers | {ASK_ME: None}, "answer")
    order = Order(subject=subject, question=kind, answer=chosen, below=below, deputy=_deputy(referee, subject))
    theirs = plans.orders_of(subject)
    if order not in theirs:
        if len(theirs) >= MOST_ORDERS:
            raise OverLimit(f"That makes more than {MOST_ORDERS} orders. `/orders clear` makes room.")
        if len(plans.orders) >= MOST_ORDERS_IN_ALL:
            raise Refusal(f"A table holds {MOST_ORDERS_IN_ALL:,} orders in all. One order for a side covers its NPCs.")
        plans.orders.append(order)
    _note_playing(referee)
    _replanned(referee, [subject])
    referee.whisper(Text("📜 {}: {}.", _name(referee, subject), _order(referee, order)))
    if subject.kind != "combatant" and any(each.player and subject.covers(each) for each in referee.state.combatants):
        referee.whisper(note(_FALLBACK if subject.kind == "side" else "It answers only for NPCs."))
    earlier = takewhile(lambda each: each != order, _orders(referee, subject))
    if first := next((each for each in earlier if _shadows(each, order)), None):
        referee.whisper(note("An earlier order comes first whenever it is legal: {}.", _order(referee, first)))


def make_default(referee: Referee, who: Combatant, kind: str, answer: str) -> None:
    """Give an order in one click. It replaces those with no condition, and comes after those with one."""
    referee.require_control(who)
    plans, subject = referee.table.plans, Subject.of(who)
    plans.orders = [each for each in plans.orders if (each.subject, each.question, each.below) != (subject, kind, None)]
    add(referee, subject, kind, answer, None)
    referee.whisper(
        note("It answers at once from now on. `/orders list` shows your orders, and `/orders clear` ends them.")
    )


def clear(referee: Referee, named: list[Subject] | None, question: str | None) -> None:
    """Clear the plans that the caller can see. A GM who names a player's character clears all of theirs."""
    plans, overrules = referee.table.plans, referee.is_gm and named is not None
    subjects = own_subjects(referee) if named is None else named
    kind = question and pick_name(question, referee.table.game.QUESTIONS, "kind of question")
    theirs = [order for each in subjects for order in (plans.orders_of(each) if overrules else _orders(referee, each))]
    orders = {order for order in theirs if kind in (None, order.question)}
    queued = [each for each in subjects if each.key in plans.queues and (overrules or _sees_queue(referee, each))]
    queued = [] if kind else queued
    if not (cleared := [*(order.subject for order in theirs if order in orders), *queued]):
        raise Refusal("You have nothing to clear. `/orders list` shows what you have set.")
    _replanned(referee, cleared)
    plans.orders = [order for order in plans.orders if order not in orders]
    for subject in queued:
        _cancel(referee, int(subject.key))
    counts = {f"{kind} order" if kind else "order": len(orders), "queued turn": len(queued)}
    what = listed(counted(count, noun) for noun, count in counts.items() if count)
    referee.whisper(Text("Cleared {} for {}.", what, listed(_name(referee, each) for each in dict.fromkeys(cleared))))
    others = [each for each in referee.state.combatants if _deputy(referee, Subject.of(each))]
    spared = [each for each in others if not (overrules and Subject.of(each) in subjects)]
    if names := [each for each in spared if any(subject.covers(each) for subject in cleared)]:
        how = " To clear that too, name the character in `who`." if referee.is_gm else ""
        referee.whisper(Text("Anything that a player has set for {} stays.{}", listed(names, "or"), how))


def delete(referee: Referee, order_key: str) -> None:
    mine = (order for subject in own_subjects(referee) for order in _orders(referee, subject))
    if not (order := next((each for each in mine if key(to_json(each)) == order_key), None)):
        raise Refusal("That order is already gone. `/orders list` shows what is set.")
    referee.table.plans.orders.remove(order)
    _replanned(referee, [order.subject])
    referee.whisper(Text("Deleted an order of {}: {}.", _name(referee, order.subject), _order(referee, order)))


def own_subjects(context: Context) -> list[Subject]:
    """Return those whom the caller may plan for."""
    mine = [Subject.of(each) for each in context.state.combatants if context.is_gm or context.plays(each)]
    groups = [
        order.subject for order in context.table.plans.orders if order.subject.kind != "combatant" and context.is_gm
    ]
    return list(dict.fromkeys(mine + groups))


async def overview(context: Context) -> Card:
    plans, card, options = context.table.plans, Card(), []
    for subject in own_subjects(context):
        name, orders = _name(context, subject), _orders(context, subject)
        if orders:
            card.lines += [
                Text("📜 {}", name),
                *(Text("{}. {}", number, _order(context, each)) for number, each in enumerate(orders, 1)),
            ]
        options += [
            Option(plain(Text("{}: {}", name, _order(context, each)), secrets=True), key(to_json(each)))
            for each in orders
        ]
        if _sees_queue(context, subject) and context.state.encounter is not None:
            queued = queue_card(context, context.state[int(subject.key)])
            card.lines += queued.lines
            card.rows += queued.rows
    unposted = await _dropped_card(context)
    last_rows = [*unposted.rows, *menu_rows("Delete one order…", "unorder", options)]
    card.rows = [*card.rows[: ROWS - 1 - len(unposted.rows)], *last_rows][:ROWS]
    piloted = [each for each in plans.autopilot if each.kind != "combatant" or context.state.get(int(each.key))]
    if piloted:
        card.lines.append(Text("🤖 On autopilot: {}.", listed(_name(context, each) for each in piloted)))
    card.lines += unposted.lines
    nothing = "You have no orders here. `/orders add` gives one, and a turn's command given out of turn can be queued."
    return card if card.lines else Card([nothing])


def discard_dropped(context: Context, up_to: int) -> None:
    kept_narration.discard(context.db, context.table.id, context.user, up_to)


async def keep_draft(context: Context, queued: Queued) -> int:
    """Keep an action for its Queue it button. A misspelt name is refused now, and not days later."""
    trial, action = context.table.copy(), queued.action()
    try:
        trial.rehearse(GiveTurn(target=action.actor))
        trial.rehearse(action)
    except UnknownName:
        raise
    except Refusal:
        pass  # anything else may be legal by the time that it runs
    return await steps.keep_draft(context.db, context.table.id, context.user, to_json(queued))


async def enqueue_draft(referee: Referee, draft: int) -> None:
    action = await steps.take_draft(referee.db, draft, referee.user)
    if not action:
        raise Refusal("That is already queued, or too old. `/orders list` shows your queued turn.")
    enqueue(referee, from_json(Queued, action))


def enqueue(referee: Referee, queued: Queued, *then: Queued) -> None:
    who, queues = referee.state[queued.action().actor], referee.table.plans.queues
    referee.require_control(who)
    referee.state.require_encounter()
    _replanned(referee, [Subject.of(who)])
    deputy = _deputy(referee, Subject.of(who))
    made_in = referee.state.turn_number if who is referee.state.turn else None
    queue = queues.setdefault(who.id, Queue(made_in=made_in, deputy=deputy))
    queue.deputy = queue.deputy if deputy else None  # once its player adds to it, it is theirs alone
    if len(queue.actions) + len(then) >= MOST_QUEUED:
        raise OverLimit(f"A queue holds {MOST_QUEUED} commands at most. Cancel it in `/orders list`.")
    queue.actions += [queued, *then]
    referee.narrations = dropped.queued(referee.table)
    _note_playing(referee)
    card = queue_card(referee, who)
    referee.whisper(*card.lines, note("Queue more: what does not fit in a turn runs in the next."), rows=card.rows)
    referee.whisper(*unrolled_hint(None if queued.rolls else queued.say))


def change_queue(referee: Referee, who: Combatant, switch: str, on: bool) -> None:
    referee.require_control(who)
    queues = referee.table.plans.queues
    if who.id not in queues:
        raise Refusal("{} has no queued turn any more: it has run, or was cancelled.", who)
    _replanned(referee, [Subject.of(who)])
    if switch in SWITCHES:
        setattr(queues[who.id], switch, on)
        card = queue_card(referee, who)
        referee.whisper(*card.lines, rows=card.rows)
    else:
        _cancel(referee, who.id)
        referee.whisper(Text("{}'s queued turn is cancelled.", who))


def queue_card(context: Context, who: Combatant) -> Card:
    queue = context.table.plans.queues[who.id]
    notes = [
        "It runs every turn." if queue.repeat else "It runs once.",
        "If its target is down or out of reach, it picks another." if queue.fall_back else "It keeps its target.",
        "Then it ends the turn." if queue.then_end else "Any actions left over are yours to play.",
    ]
    row: Row = [
        *(
            Button(label, control_id("queued", who.id, switch, int(not on)), "success" if on else "secondary")
            for switch, label in SWITCHES.items()
            for on in [getattr(queue, switch)]
        ),
        Button("Cancel", control_id("queued", who.id, "cancel", 0), "danger"),
    ]
    actions = [Text("{}. {}", number, _queued(context, each)) for number, each in enumerate(queue.actions, 1)]
    return Card([Text("⏩ {}'s queued turn", who), *actions, note(" ".join(notes))], [row])


def set_autopilot(referee: Referee, named: list[Subject], *, on: bool, focus: str | None = None) -> None:
    require_rules(referee.table.game)
    if focus and not on:
        raise Refusal("A `focus` is for those on autopilot, so leave out `off`.")
    plans, everyone = referee.table.plans, referee.state.combatants
    covered = [each for each in everyone if any(subject.covers(each) for subject in named)]
    if on:
        plans.autopilot = list(dict.fromkeys(plans.autopilot + named))
    else:
        # Taking one out of a side on autopilot leaves the others on, each by name.
        others = [Subject.of(each) for each in everyone if plans.on_autopilot(each) and each not in covered]
        kept = [each for each in plans.autopilot if each not in named and not any(map(each.covers, covered))]
        plans.autopilot = kept + [
            each for each in others if not any(k.covers(referee.state[int(each.key)]) for k in kept)
        ]
    referee.tell(
        Text("🤖 Autopilot is {} for {}.", "on" if on else "off", listed(_name(referee, each) for each in named))
    )
    _set_focus(referee, named, covered, focus)


def focus_names(context: Context) -> list[str]:
    return [*map(str, FOCUSES), *(each.name for each in context.state.combatants)]


def _set_focus(referee: Referee, named: list[Subject], covered: list[Combatant], text: str | None) -> None:
    """Replace the subjects' focus. It is the GM's tactics, so only they are told."""
    plans = referee.table.plans
    target = _read_focus(referee, covered, text) if text else "usual"
    plans.focuses = [each for each in plans.focuses if each.subject not in named]
    if text or plans.focuses:  # "usual" has to be said, to overrule a focus of their side
        plans.focuses += [Focus(subject=each, on=target) for each in named]
    if text:
        whom = referee.state[target] if isinstance(target, int) else FOCUSES[target]
        referee.whisper(Text("🎯 They go for {}.", whom))


def _read_focus(context: Context, covered: list[Combatant], text: str) -> Target:
    ways: dict[str, Target] = {str(way): way for way in FOCUSES}
    target = pick(text, ways | {each.name: each.id for each in context.state.combatants}, "focus")
    if isinstance(target, int) and {each.side for each in covered} == {context.state[target].side}:
        raise Refusal("{} is on their own side. Name one of their foes, `weakest` or `random`.", context.state[target])
    return target


async def _dropped_card(context: Context) -> Card:
    queued_again = {each.text for each in dropped.queued(context.table)}
    kept = await kept_narration.of_user(context.db, context.user, context.table.id)
    if not (kept := [each for each in kept if each.text not in queued_again]):
        return Card()
    lines = [
        line
        for each in kept
        for line in (Text("📝 Queued for {}, and never posted:", bold(each.name)), *narration(each.text))
    ]
    return Card([*lines], [[Button("Discard unposted narration", control_id("discard", kept[-1].id), "danger")]])


def _cancel(referee: Referee, id_: int) -> None:
    """Drop a queue. Its narration goes too if the caller wrote it, and is otherwise kept for whoever did."""
    del referee.table.plans.queues[id_]
    if any((each.who.id, each.writer) == (id_, referee.user) for each in referee.narrations):
        referee.narrations = [each for each in referee.narrations if each.who.id != id_]


def _replanned(referee: Referee, named: list[Subject]) -> None:
    """Record new plans for someone awaited.

    Anyone else's must not set play going, which would replay an undone step.
    """
    awaited = [who for who in referee.table.awaited() if who]
    if any(subject.covers(who) for subject in named for who in awaited):
        referee.record(Happened.REPLANNED)


def _answers(context: Context, subject: Subject, name: str) -> Sequence[str]:
    kind = context.table.game.QUESTIONS[name]
    who = context.state.get(subject.key) if isinstance(subject.key, int) else None
    return context.table.suggest(kind.names, who) if kind.names else kind


def _deputy(context: Context, subject: Subject) -> Deputy:
    """Return what the caller is to the subject, if that is another player's character."""
    who = context.state.get(subject.key) if isinstance(subject.key, int) else None
    if context.table.owner(who) in (None, context.user):
        return None
    return "gm" if context.is_gm else "cover"


def _orders(context: Context, subject: Subject) -> list[Order]:
    """Return the orders that the caller may see. A player's own are private even from the GM."""
    return [each for each in context.table.plans.orders_of(subject) if _deputy(context, subject) in (None, each.deputy)]


def _sees_queue(context: Context, subject: Subject) -> bool:
    queue = context.table.plans.queues.get(subject.key) if isinstance(subject.key, int) else None
    return queue is not None and _deputy(context, subject) in (None, queue.deputy)


def _note_playing(referee: Referee) -> None:
    """Count a new plan as playing, which ends an absence that missed deadlines caused."""
    was_away = referee.table.away(referee.user, referee.now)
    referee.table.clock.heard_from(referee.user)
    if was_away and not referee.table.away(referee.user, referee.now):
        referee.tell(Text("👋 {} is back.", mention(referee.user)))


def _shadows(first: Order, second: Order) -> bool:
    wider = first.below is None or (second.below is not None and second.below <= first.below)
    return wider and (first.subject, first.question) == (second.subject, second.question)


def _name(context: Context, subject: Subject) -> Words:
    if subject.kind == "combatant":
        return Text(context.state[int(subject.key)])
    if subject.kind != "side":
        return Text("every {}", bold(str(subject.key)))
    return Text("the {}" if subject.key in (PARTY, FOES) else "the {} side", bold(str(subject.key)))


def _order(context: Context, order: Order) -> Words:
    below = "" if order.below is None else f", below {order.below}"
    return Text("{}{} → {}", order.question, below, bold(context.table.label(order.answer) if order.answer else ASK_ME))


def _queued(context: Context, queued: Queued) -> Words:
    """Return a queued action in words: "Attack **Ogre** with Sword", and how its narration opens."""
    words: list[Words] = [queued.slash.split()[-1].capitalize()]
    for option, value in queued.options.items():
        if option not in ("actor", "by_gm") and value not in (None, [], {}):
            words.append(_option(context, option, value, follows_a_name=len(words) > 1))
    return dotted(joined(words, " "), Text("“{}”", phrase(opening(queued.say.strip(), _OPENING))) if queued.say else "")


def _option(context: Context, option: str, value: object, *, follows_a_name: bool) -> Words:
    name = option.replace("_", " ")
    if value is True:
        return f"({name})"
    if option in ("target", "second_target", "against") and isinstance(value, int):
        shown: Words = Text(context.state.get(value) or "someone who has left")
    else:
        text = ", ".join(map(str, value)) if isinstance(value, list | dict) else str(value)
        shown = phrase(text) if option in _FREE_TEXT else typed(text)
    if option == "target":
        return Text("on {}", shown) if follows_a_name else shown
    return Text(_OPTIONS.get(option, f"({name}: {{}})"), shown)
