"""The names that autocomplete offers, given the options filled in so far. None is one that the caller may not see."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from bot.features.by_post import orders
from bot.features.characters import owned, sheets
from bot.features.fight import hiding
from bot.features.library import bestiary
from bot.session import naming
from bot.session.context import Context
from rules.campaign import stash
from rules.campaign.dealings import EVERYTHING
from rules.campaign.goods import goods_of
from rules.errors import Refusal
from rules.names import pick
from rules.sheets.combatant import PARTY, Combatant


def topic(name: str, context: Context, options: Any) -> Iterable[str]:
    return context.table.suggest(name, _actor(context, options))


def target(context: Context, options: Any) -> list[str]:
    """Return everyone here: enemies first, and the dead last."""
    side = actor.side if (actor := _actor(context, options)) else PARTY
    return [each.name for each in sorted(context.state.combatants, key=lambda c: (c.status == "dead", c.side == side))]


def targets(context: Context, options: Any) -> list[str]:
    return target(context, options) + _groups(context)


def targets_or_hidden(context: Context, options: Any) -> list[str]:
    return targets(context, options) + hiding.names(context)


def who(context: Context, _: Any) -> list[str]:
    return [each.name for each in context.state.combatants if context.is_gm or context.plays(each)]


def several_who(context: Context, options: Any) -> list[str]:
    return who(context, options) + (_groups(context) if context.is_gm else [])


def npcs(context: Context, _: Any) -> list[str]:
    return [each.name for each in context.state.combatants if not each.player]


def answers(context: Context, _: Any) -> Iterable[str]:
    question = context.table.question
    return map(question.label, question.options) if question else []


def order_answers(context: Context, options: Any) -> list[str]:
    kind = pick(options.question or "", context.table.game.QUESTIONS, "question")
    named = topic(kind.names, context, options) if kind.names else []
    return [*map(context.table.label, [*kind, *named]), orders.ASK_ME]


async def templates(context: Context, options: Any) -> Iterable[str]:
    game = context.game_named(options.system)
    return (
        await sheets.templates(context, game)
        if context.is_gm
        else [each.name for each in context.table.homebrew_of(game).heroes]
    )


async def kept_templates(context: Context, options: Any) -> Iterable[str]:
    bestiary.require_keeper(context)
    return await sheets.templates(context, context.game_named(options.system))


async def removable_templates(context: Context, options: Any) -> list[str]:
    bestiary.require_keeper(context)
    return [each.name for each in await bestiary.removable(context, context.game_named(options.system))]


async def visible_sheets(context: Context, _: Any) -> list[str]:
    return [
        *(each.name for each in context.state.combatants if context.sees_secrets or not each.is_secret),
        *hiding.names(context),
        *await _elsewhere(context),
    ]


async def leavers(context: Context, options: Any) -> list[str]:
    seated = [name for name, each in (await owned.own(context)).items() if each.seated_at]
    return [*who(context, options), *seated, *several_who(context, options)]


async def anywhere(context: Context, options: Any) -> list[str]:
    return [*several_who(context, options), *await _elsewhere(context)]


async def counters(context: Context, options: Any) -> list[str]:
    there, sheet = await naming.locate(context, await naming.meant(context, options.who))
    return list(sheet.adjustable()) if not there or there.is_gm or there.plays(sheet) else []


def goods(context: Context, options: Any) -> list[str]:
    return [each.name for each in goods_of(actor)] if (actor := _actor(context, options)) else []


def loot(context: Context, _: Any) -> list[str]:
    return [*(each.name for each in goods_of(context.state.loot)), EVERYTHING] if context.state.loot else []


def receivers(context: Context, options: Any) -> list[str]:
    return [*target(context, options), *(stash.NAMES[:1] if context.state.combatants else ())]


def checks(context: Context, _: Any) -> list[str]:
    party = context.state.party() if context.is_gm else []
    return [
        *(skill for who in party for skill in who.skills),
        *context.table.suggest("ability"),
        *(name for who in party for name in who.game_numbers()),
    ]


def concealed(context: Context, _: Any) -> list[str]:
    foes = [
        *(each.sheet for each in context.state.hiding),
        *(each for each in context.state.combatants if each.real_name),
    ]
    return [each.real_name or each.name for each in foes if context.is_gm]


async def _elsewhere(context: Context) -> list[str]:
    return [each.label for each in await naming.everyone(context) if each.table != context.table.id]


def _actor(context: Context, options: Any) -> Combatant | None:
    with suppress(Refusal):
        return context.actor(options.who)
    return None


def _groups(context: Context) -> list[str]:
    stems = [each.name.rpartition(" ")[0] for each in context.state.combatants if each.name.split()[-1].isdigit()]
    return [*context.state.sides(), *(f"{stem} *" for stem in stems if stems.count(stem) > 1)]
