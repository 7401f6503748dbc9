"""The names that autocomplete offers, given the options filled in so far. None is one that the caller may not see."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from bot.play import bestiary, hiding, naming, orders, owned, sheets
from bot.play.visit import Visit
from rules import twenty_four, two_d10
from rules.campaign.dealings import EVERYTHING
from rules.campaign.goods import goods_of
from rules.combatant import PARTY, Combatant
from rules.errors import Refusal
from rules.names import pick
from rules.system import Topic
from rules.two_d10.zones import Zones


def topic(name: Topic, visit: Visit, options: Any) -> Iterable[str]:
    return visit.table.game.suggest(name, _actor(visit, options))


def target(visit: Visit, options: Any) -> list[str]:
    """Return everyone here: enemies first, and the dead last."""
    side = actor.side if (actor := _actor(visit, options)) else PARTY
    return [each.name for each in sorted(visit.state.combatants, key=lambda c: (c.status == "dead", c.side == side))]


def targets(visit: Visit, options: Any) -> list[str]:
    return target(visit, options) + _groups(visit)


def targets_or_hidden(visit: Visit, options: Any) -> list[str]:
    return targets(visit, options) + hiding.names(visit)


def who(visit: Visit, _: Any) -> list[str]:
    return [each.name for each in visit.state.combatants if visit.is_gm or visit.plays(each)]


def several_who(visit: Visit, options: Any) -> list[str]:
    return who(visit, options) + (_groups(visit) if visit.is_gm else [])


def npcs(visit: Visit, _: Any) -> list[str]:
    return [each.name for each in visit.state.combatants if not each.player]


def answers(visit: Visit, _: Any) -> Iterable[str]:
    question = visit.table.question
    return map(question.label, question.options) if question else []


def order_answers(visit: Visit, options: Any) -> list[str]:
    game = visit.table.game
    kind = pick(options.question or "", game.system.QUESTIONS, "question")
    named = topic(kind.names, visit, options) if kind.names else []
    return [*map(game.label, [*kind, *named]), orders.ASK_ME]


async def templates(visit: Visit, options: Any) -> Iterable[str]:
    system = visit.system_named(options.system)
    return (
        await sheets.templates(visit, system)
        if visit.is_gm
        else [each.name for each in visit.table.homebrew_of(system).heroes]
    )


async def kept_templates(visit: Visit, options: Any) -> Iterable[str]:
    bestiary.require_keeper(visit)
    return await sheets.templates(visit, visit.system_named(options.system))


async def removable_templates(visit: Visit, options: Any) -> list[str]:
    bestiary.require_keeper(visit)
    return [each.name for each in await bestiary.removable(visit, visit.system_named(options.system))]


async def visible_sheets(visit: Visit, _: Any) -> list[str]:
    return [
        *(each.name for each in visit.state.combatants if visit.sees_secrets or not each.hidden),
        *hiding.names(visit),
        *await _elsewhere(visit),
    ]


async def leavers(visit: Visit, options: Any) -> list[str]:
    seated = [name for name, each in (await owned.own(visit)).items() if each.seated_at]
    return [*who(visit, options), *seated, *several_who(visit, options)]


async def anywhere(visit: Visit, options: Any) -> list[str]:
    return [*several_who(visit, options), *await _elsewhere(visit)]


async def counters(visit: Visit, options: Any) -> list[str]:
    there, sheet = await naming.locate(visit, await naming.meant(visit, options.who))
    return list(sheet.adjustable()) if not there or there.is_gm or there.plays(sheet) else []


def goods(visit: Visit, options: Any) -> list[str]:
    return [each.name for each in goods_of(actor)] if (actor := _actor(visit, options)) else []


def loot(visit: Visit, _: Any) -> list[str]:
    return [*(each.name for each in goods_of(visit.state.loot)), EVERYTHING] if visit.state.loot else []


def concealed(visit: Visit, _: Any) -> list[str]:
    foes = [*(each.sheet for each in visit.state.hiding), *(each for each in visit.state.combatants if each.real_name)]
    return [each.real_name or each.name for each in foes if visit.is_gm]


def tags(visit: Visit, options: Any) -> Iterable[str]:
    actor = _actor(visit, options)
    return actor.tags if isinstance(actor, twenty_four.Sheet) else []


def zones(visit: Visit, _: Any) -> Iterable[str]:
    state = visit.state
    return state.field.laid_out if isinstance(state, two_d10.State) and isinstance(state.field, Zones) else []


def unsustained(visit: Visit, options: Any) -> Iterable[str]:
    actor = _actor(visit, options)
    return actor.stance.unsustained if isinstance(actor, two_d10.Sheet) else []


def projects(visit: Visit, options: Any) -> Iterable[str]:
    actor = _actor(visit, options)
    return [each.name for each in actor.projects] if isinstance(actor, two_d10.Sheet) else []


async def _elsewhere(visit: Visit) -> list[str]:
    return [each.label for each in await naming.everyone(visit) if each.table != visit.table.id]


def _actor(visit: Visit, options: Any) -> Combatant | None:
    with suppress(Refusal):
        return visit.actor(options.who)
    return None


def _groups(visit: Visit) -> list[str]:
    stems = [each.name.rpartition(" ")[0] for each in visit.state.combatants if each.name.split()[-1].isdigit()]
    return [*visit.state.sides(), *(f"{stem} *" for stem in stems if stems.count(stem) > 1)]
