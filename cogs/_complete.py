"""Autocomplete. It offers nothing that the caller may not see."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import Any

from discord.app_commands import Choice

from bot.play import seating, sheets
from bot.play.referee import Referee
from bot.replies.controls import PER_MENU
from bot.table.systems import SYSTEMS
from cogs._base import Completer, Interaction, look
from rules.errors import Refusal
from rules.marks import unfenced
from rules.names import fold
from rules.scene import FOES, PARTY
from rules.system import Topic

Source = Callable[[Referee, Any], Iterable[str] | Awaitable[Iterable[str]]]
"""Gives the names on offer, from the table and the options filled in so far."""


def choices(names: Iterable[str], text: str, before: str = "") -> list[Choice[Any]]:
    """The names that hold the typed text, those that start with it first."""
    wanted = fold(text)
    found = [name for name in dict.fromkeys(names) if wanted in fold(name) and len(before + name) <= 100]
    found.sort(key=lambda name: not fold(name).startswith(wanted))
    return [Choice(name=whole, value=whole) for name in found[:PER_MENU] for whole in [unfenced(before + name)]]


def from_table(source: Source, *, several: bool = False) -> Completer:
    """With `several`, it completes the last name of a comma list."""

    async def complete(interaction: Interaction, text: str) -> list[Choice[Any]]:
        done, comma, last = text.rpartition(",") if several else ("", "", text)
        with suppress(Refusal):
            async with look(interaction) as referee:
                names = source(referee, interaction.namespace)
                return choices(await names if isinstance(names, Awaitable) else names, last, f"{done}, " * bool(comma))
        return []

    complete.__qualname__ = "complete"  # or discord.py takes a nested function for a method
    return complete


def topic(name: Topic, *, several: bool = False) -> Completer:
    """What the table's system suggests, for the combatant whom the command would act as."""

    def suggest(referee: Referee, options: Any) -> Iterable[str]:
        who = None
        with suppress(Refusal):
            who = referee.actor(options.who)
        return referee.table.system.suggest(referee.state, name, who)

    return from_table(suggest, several=several)


def _targets(referee: Referee, options: Any) -> list[str]:
    """Enemies first, and the dead last."""
    side = PARTY
    with suppress(Refusal):
        side = referee.actor(options.who).side
    return [each.name for each in sorted(referee.state.combatants, key=lambda c: (c.status == "dead", c.side == side))]


def _controlled(referee: Referee, _: Any) -> list[str]:
    return [each.name for each in referee.state.combatants if referee.is_gm or referee.plays(each)]


def _groups(referee: Referee) -> list[str]:
    stems = [each.name.rpartition(" ")[0] for each in referee.state.combatants if each.name.split()[-1].isdigit()]
    return [*referee.state.sides(), *(f"{stem} *" for stem in stems if stems.count(stem) > 1)]


async def _templates(referee: Referee, options: Any) -> Iterable[str]:
    system = SYSTEMS.get(options.system, referee.table.system)
    if referee.is_gm:
        return await sheets.templates(referee, system)
    return [each.name for each in system.HEROES]


async def _own(referee: Referee, _: Any) -> Iterable[str]:
    return await seating.own(referee)


async def _visible(referee: Referee, options: Any) -> Iterable[str]:
    secrets = referee.table.shows_secrets(referee.user)
    return [
        *(each.name for each in referee.state.combatants if secrets or not each.hidden),
        *await seating.own(referee),
    ]


async def _leavers(referee: Referee, options: Any) -> Iterable[str]:
    seated = [name for name, each in (await seating.own(referee)).items() if each.seated_at]
    return [*_controlled(referee, options), *seated, *(_groups(referee) if referee.is_gm else [])]


leavers = from_table(_leavers, several=True)
target = from_table(_targets)
targets = from_table(lambda referee, options: _targets(referee, options) + _groups(referee), several=True)
who = from_table(_controlled)
several_who = from_table(lambda r, options: _controlled(r, options) + _groups(r) * r.is_gm, several=True)
side = from_table(lambda referee, _: [PARTY, FOES, *referee.state.sides()])
answer = from_table(lambda referee, _: question.options if (question := referee.table.question) else [])
template = from_table(_templates)
own_character = from_table(_own)
visible_sheet = from_table(_visible)
