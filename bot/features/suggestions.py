"""The names that autocomplete offers, given the options filled in so far. None is one that the caller may not see."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from bot.features.by_post import orders
from bot.features.characters import owned, sheets
from bot.features.fight import hiding
from bot.features.library import bestiary
from bot.session import naming
from bot.session.context import Visit
from rules.campaign.dealings import EVERYTHING
from rules.campaign.goods import goods_of
from rules.errors import Refusal
from rules.names import pick
from rules.sheets.combatant import PARTY, Combatant


def topic(name: str, visit: Visit, options: Any) -> Iterable[str]:
    return visit.table.suggest(name, _actor(visit, options))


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
    kind = pick(options.question or "", visit.table.game.QUESTIONS, "question")
    named = topic(kind.names, visit, options) if kind.names else []
    return [*map(visit.table.label, [*kind, *named]), orders.ASK_ME]


async def templates(visit: Visit, options: Any) -> Iterable[str]:
    game = visit.game_named(options.system)
    return (
        await sheets.templates(visit, game)
        if visit.is_gm
        else [each.name for each in visit.table.homebrew_of(game).heroes]
    )


async def kept_templates(visit: Visit, options: Any) -> Iterable[str]:
    bestiary.require_keeper(visit)
    return await sheets.templates(visit, visit.game_named(options.system))


async def removable_templates(visit: Visit, options: Any) -> list[str]:
    bestiary.require_keeper(visit)
    return [each.name for each in await bestiary.removable(visit, visit.game_named(options.system))]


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


async def _elsewhere(visit: Visit) -> list[str]:
    return [each.label for each in await naming.everyone(visit) if each.table != visit.table.id]


def _actor(visit: Visit, options: Any) -> Combatant | None:
    with suppress(Refusal):
        return visit.actor(options.who)
    return None


def _groups(visit: Visit) -> list[str]:
    stems = [each.name.rpartition(" ")[0] for each in visit.state.combatants if each.name.split()[-1].isdigit()]
    return [*visit.state.sides(), *(f"{stem} *" for stem in stems if stems.count(stem) > 1)]
