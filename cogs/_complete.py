"""Autocomplete: matching what is typed against the names that a table suggests."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from discord.app_commands import Choice

from bot.features import suggestions
from bot.features.characters import owned
from bot.features.dice import macros
from bot.features.fight import history
from bot.render.controls import PER_MENU
from bot.render.markdown import clip
from bot.session.context import Context
from cogs._base import Cog, Completer, Interaction
from rules.errors import Refusal
from rules.names import fold
from rules.sheets.combatant import FOES, PARTY
from rules.text import scrubbed

Source = Callable[[Context, Any], Iterable[str] | Awaitable[Iterable[str]]]


def choices(names: Iterable[str], text: str, before: str = "") -> list[Choice[Any]]:
    """Return the names that hold the typed text, those that start with it first."""
    wanted = fold(text)
    found = [name for name in dict.fromkeys(names) if wanted in fold(name) and len(before + name) <= 100]
    found.sort(key=lambda name: not fold(name).startswith(wanted))
    return [Choice(name=whole, value=whole) for name in found[:PER_MENU] for whole in [scrubbed(before + name)]]


def from_table(source: Source, *, several: bool = False, party: bool = False) -> Completer:
    """Complete from a table's names: with `several` the last of a comma list, and with `party` from any channel."""

    async def complete(interaction: Interaction, text: str) -> list[Choice[Any]]:
        done, comma, last = text.rpartition(",") if several else ("", "", text)
        with suppress(Refusal):
            async with (Cog.party_look if party else Cog.look)(interaction) as context:
                names = source(context, interaction.namespace)
                return choices(
                    await names if isinstance(names, Awaitable) else names, last, f"{done}, " if comma else ""
                )
        return []

    complete.__qualname__ = "complete"  # or discord.py takes a nested function for a method
    return complete


def fixed(names: Iterable[str], *, several: bool = False) -> Completer:
    return from_table(lambda *_: names, several=several)


def topic(name: str, *, several: bool = False) -> Completer:
    return from_table(partial(suggestions.topic, name), several=several, party=True)


async def macro(interaction: Interaction, text: str) -> list[Choice[Any]]:
    async with Cog.account(interaction) as account:
        return _labelled(await macros.suggest_names(account), text)


async def dice(interaction: Interaction, text: str) -> list[Choice[Any]]:
    text = scrubbed(text).strip()
    async with Cog.account(interaction) as account:
        return _labelled(await macros.suggest_dice(account, text), text)


async def undo(interaction: Interaction, text: str) -> list[Choice[Any]]:
    summaries = []
    with suppress(Refusal):
        async with Cog.party_look(interaction) as context:
            summaries = await history.undoable(context)
    labels = {f"{count} · {summary}": count for count, summary in enumerate(summaries, 1)}
    found = [
        Choice(name=clip(label, 100), value=count) for label, count in labels.items() if fold(str(text)) in fold(label)
    ]
    return found[:PER_MENU]


def _labelled(labels: Mapping[str, str], text: str) -> list[Choice[Any]]:
    return [Choice(name=clip(labels[each.value], 100), value=each.value) for each in choices(labels, text)]


leavers = from_table(suggestions.leavers, several=True)
target = from_table(suggestions.target, party=True)
targets = from_table(suggestions.targets, several=True, party=True)
targets_or_hidden = from_table(suggestions.targets_or_hidden, several=True, party=True)
who = from_table(suggestions.who, party=True)
several_who = from_table(suggestions.several_who, several=True, party=True)
side = from_table(lambda context, _: [PARTY, FOES, *context.state.sides()])
answer = from_table(suggestions.answers)
template = from_table(suggestions.templates)
own_character = from_table(lambda context, _: owned.own(context))
visible_sheet = from_table(suggestions.visible_sheets)
anywhere = from_table(suggestions.anywhere, several=True)
