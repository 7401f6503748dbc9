"""The GM's corrections."""

import asyncio

import discord
from discord import app_commands

from bot.delivery import messages, reach
from bot.features import suggestions
from bot.features.by_post import orders
from bot.features.campaign import checks
from bot.features.characters import levels, owned, sides
from bot.features.fight import corrections, hiding, history, transfer
from bot.files import table_files
from cogs import _complete as complete
from cogs._base import Cog, Interaction, Name, Names, Say, Sentence, Stats, control, read_upload, slash
from rules.campaign.commands import Award
from rules.engine.commands import Damage, ForceSave, SetCondition
from rules.sheets.belongings import RICHEST


class Gm(Cog):
    gm = app_commands.Group(name="gm", description="GM: correct anything at any moment")

    @slash(gm, target=complete.targets, type=complete.topic("damage type"))
    async def damage(
        self, interaction: Interaction, target: Names, amount: Name, type: Name | None = None, say: Say | None = None
    ) -> None:
        """Deal damage that ignores armor.

        Args:
            target: A name, a comma list, a side or Goblin *
            amount: A number or dice
            type: The damage type, which decides any wound
        """
        async with self.gm_step(interaction) as referee:
            referee.play(Damage(targets=referee.targets(target), amount=amount, type=type), say)

    @slash(gm, target=complete.targets, wound=complete.topic("wound"))
    async def heal(
        self,
        interaction: Interaction,
        target: Names,
        amount: Name | None = None,
        wound: Name | None = None,
        say: Say | None = None,
    ) -> None:
        """Heal, even the dead. With neither amount nor wound, it restores in full.

        Args:
            target: A name, a comma list, a side or Goblin *
            amount: A number or dice
            wound: A wound to heal
        """
        async with self.gm_step(interaction) as referee:
            corrections.heal(referee, target, amount, wound, say)

    @slash(gm, target=complete.targets, ability=complete.topic("ability"), type=complete.topic("damage type"))
    async def save(
        self,
        interaction: Interaction,
        target: Names,
        ability: Name,
        dc: app_commands.Range[int, -99, 999] | None = None,
        damage: Name | None = None,
        type: Name | None = None,
        half: bool = False,
        say: Say | None = None,
    ) -> None:
        """Roll a save for them at once. Those who fail take the damage.

        Args:
            target: A name, a comma list, a side or Goblin *
            ability: The ability that it uses
            dc: What it has to reach, if not the usual
            damage: A number or dice
            type: The damage type
            half: Those who succeed take half
        """
        async with self.gm_step(interaction) as referee:
            targets = referee.targets(target)
            command = ForceSave(targets=targets, ability=ability, dc=dc, damage=damage, type=type, half=half)
            referee.play(command, say)

    @slash(gm, target=complete.targets_or_hidden)
    async def set(self, interaction: Interaction, target: Names, stats: Stats) -> None:
        """Set anything on a sheet.

        Args:
            target: A name, a comma list, a side or Goblin *
            stats: Such as: hp 3/14, armor += 1, no weapon Sword
        """
        async with self.party_step(interaction) as referee:
            corrections.set_stats(referee, target, stats)

    @slash(gm, target=complete.targets, name=complete.topic("condition", several=True), until=complete.target)
    async def condition(
        self,
        interaction: Interaction,
        target: Names,
        name: Names,
        remove: bool = False,
        rounds: app_commands.Range[int, 1, 999] | None = None,
        turns: app_commands.Range[int, 1, 999] | None = None,
        until: Name | None = None,
        at_start: bool = False,
        lasts: Name | None = None,
        say: Say | None = None,
    ) -> None:
        """Give or remove a condition: one from the rules, or any words.

        Args:
            target: A name, a comma list, a side or Goblin *
            name: The condition, or several. Put ; between those in your own words
            remove: End it instead
            rounds: How many rounds it lasts, counting this one
            turns: Or how many of their own turns, starting with their next
            until: It ends with this combatant's next turn, or with as many of their turns as you give
            at_start: It ends as that turn starts, and not as it ends
            lasts: Or how long by the game's clock, such as 1h
        """
        async with self.gm_step(interaction) as referee:
            referee.narrate(say)
            command = SetCondition(
                targets=referee.targets(target),
                name=name,
                remove=remove,
                rounds=rounds,
                turns=turns,
                until=referee.target(until) if until else None,
                at_start=at_start,
            )
            corrections.set_conditions(referee, command, lasts)

    @slash(gm, target=complete.targets, what=complete.from_table(suggestions.checks, party=True))
    async def check(
        self,
        interaction: Interaction,
        target: Names,
        what: Name,
        dc: app_commands.Range[int, 0, 999] | None = None,
        secret: bool = False,
        ask: bool = False,
        say: Say | None = None,
    ) -> None:
        """Call for a check, by the game's own roll.

        Args:
            target: A name, a comma list, or party
            what: An ability, a skill, or dice such as 2d6+dex
            dc: What it has to reach
            secret: Only you learn that it was rolled
            ask: Each player rolls their own, with a button
        """
        async with self.party_step(interaction) as referee:
            checks.call(referee, target, what, dc, say, secret=secret, ask=ask)

    @slash(gm, target=complete.target)
    async def turn(self, interaction: Interaction, target: Name, say: Say | None = None) -> None:
        """End this turn and start theirs.

        Args:
            target: Whose turn it becomes
        """
        async with self.gm_step(interaction) as referee:
            corrections.give_turn(referee, target, say)

    @slash(gm, target=complete.targets)
    async def award(
        self,
        interaction: Interaction,
        target: Names,
        gold: app_commands.Range[int, 0, RICHEST] = 0,
        xp: app_commands.Range[int, 0, RICHEST] = 0,
        item: Sentence | None = None,
        split: bool = False,
    ) -> None:
        """Give gold, XP or an item.

        Args:
            target: A name, a comma list or a side
            gold: For each, unless it is split
            xp: For each, unless it is split
            item: Such as: 20 arrows, Healing Draught, Longsword
            split: Share it out; the first named gets the remainder and the item
        """
        async with self.party_step(interaction) as referee:
            before = levels.xp_of(referee)
            referee.play(Award(targets=referee.targets(target), gold=gold, xp=xp, item=item, split=split))
            levels.offer_after_award(referee, before)

    @slash(gm, target=complete.from_table(suggestions.concealed, several=True))
    async def reveal(self, interaction: Interaction, target: Names, turn: bool = False) -> None:
        """Bring a hidden foe in, or drop a foe's alias.

        Args:
            target: A name, a comma list, a side or Goblin *
            turn: It acts at once, and then the turn under way goes on
        """
        async with self.party_step(interaction) as referee:
            hiding.reveal(referee, target, turn=turn)

    @control("numbers")
    async def show_numbers(self, interaction: Interaction) -> None:
        assert interaction.message
        async with self.look(interaction) as context:
            lines = await history.numbers(context, interaction.message.id)
        await messages.reply(interaction, lines, secrets=True)

    @slash(gm, target=complete.targets, focus=complete.from_table(lambda context, _: orders.focus_names(context)))
    async def autopilot(
        self, interaction: Interaction, target: Names, off: bool = False, focus: Name | None = None
    ) -> None:
        """Let the bot play NPCs.

        Args:
            target: A name, a comma list, Goblin *, a template or a side
            off: Take them back
            focus: Whom they go for: a name, weakest or random
        """
        async with self.party_step(interaction) as referee:
            referee.require_gm()
            orders.set_autopilot(referee, await orders.subjects(referee, target), on=not off, focus=focus)

    @slash(gm, steps=complete.undo)
    async def undo(self, interaction: Interaction, steps: app_commands.Range[int, 1, 100_000] = 1) -> None:
        """Take back the last changes, and tell the channel.

        Args:
            steps: How many; pick the earliest change to undo
        """
        async with self.party_step(interaction, even_deserted=True) as referee:
            await history.undo(referee, steps)

    @slash(gm)
    async def step_down(self, interaction: Interaction) -> None:
        """Be only a player in this fight. An undo then needs the other side's consent."""
        async with self.step(interaction) as referee:
            sides.step_down(referee)

    @slash(gm)
    async def redo(self, interaction: Interaction) -> None:
        """Put back the last change that was undone."""
        async with self.party_step(interaction, even_deserted=True) as referee:
            await history.redo(referee)

    @slash(gm)
    async def export(self, interaction: Interaction) -> None:
        """Get the whole table as a JSON file."""
        async with self.party_look(interaction, even_deserted=True) as context:
            context.require_gm()
            context.state.combatants = [await owned.as_seen(context, each) for each in context.state.combatants]
        await messages.defer(interaction)
        file = ("table.json", await asyncio.to_thread(table_files.export, context.table))
        await messages.reply(interaction, "The whole table. `/gm import` sets it up in any channel.", file=file)

    @slash(gm)
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Set up an exported table here, mid-fight if need be.

        Args:
            file: A file from /gm export
        """
        async with self.look(interaction) as context:
            transfer.require_vacant(context)
        imported = await asyncio.to_thread(table_files.read, await read_upload(interaction, file))
        async with self.step(interaction) as referee:
            await transfer.import_(referee, imported)
            referee.whisper(*reach.warnings(interaction))
