"""The commands of the 24-System."""

import asyncio
from dataclasses import replace

from discord import app_commands

from bot.delivery import messages
from bot.features.dice import checks
from bot.pictures.twenty_four import board
from bot.session.context import Context
from bot.session.elsewhere import at_their_table
from bot.session.referee import Referee
from bot.views import cards
from cogs import _complete as complete
from cogs._base import Cog, Interaction, Name, Names, Say, anywhere, control, slash
from rules.chance import Cup
from rules.errors import Refusal
from rules.games.twenty_four import TWENTY_FOUR
from rules.games.twenty_four.model.commands import Check, Declare, SetGoal, SetRange, SetSpot, SetTerrain, Yield
from rules.games.twenty_four.model.events import Checked
from rules.games.twenty_four.model.house_rules import HouseRules
from rules.games.twenty_four.model.roll import SKILLS, read_skill, roll
from rules.games.twenty_four.model.state import State
from rules.games.twenty_four.model.terrain import RANGES, SPOTS
from rules.games.twenty_four.model.tokens import INTENTS
from rules.text import Line, narration

Dc = app_commands.Range[int, 0, 99]
Points = app_commands.Range[int, -20, 20]


_intents = complete.fixed(INTENTS)
_skills = complete.fixed(SKILLS)
_ranges = complete.fixed(RANGES)
_spots = complete.fixed([*list(SPOTS)[1:], "none"], several=True)
_tags = complete.topic("tag", several=True)
_NO_RANK = "There is no 24-System sheet here to take a rank from. Give `rank` instead."


class TwentyFour(Cog):
    group = anywhere(app_commands.Group(name="24", description="The 24-System"))  # for `check`

    @slash(group, skill=_skills, who=complete.anywhere)
    async def check(
        self,
        interaction: Interaction,
        dc: Dc,
        rank: app_commands.Range[int, 0, 6] | None = None,
        skill: Name | None = None,
        leverage: Points = 0,
        pressure: Points = 0,
        who: Name | None = None,
        say: Say | None = None,
        rolled: Name | None = None,
    ) -> None:
        """Make the bare roll. It needs no table, and uses no action or token.

        Args:
            dc: The number to meet or beat
            rank: The rank to roll; without it, your rank in the skill, else 0
            skill: A skill on your sheet
            leverage: 1 to 5 adds a die, from d4 to d12
            pressure: Added to the DC
        """
        check = Check(actor=0, dc=dc, rank=rank, skill=skill, leverage=leverage, pressure=pressure)
        async with self.account(interaction) as account:
            lines = await _check_without_sheet(await account.context(), check, Cup(self.bot.dice), who, rolled)
        if lines:
            await messages.reply(interaction, [*narration(say), *lines], public=True)
            return
        async with self.step(interaction) as here, at_their_table(here, who) as (referee, who):
            _check_with_sheet(referee, check, who, say, rolled)

    @slash(
        group,
        intent=_intents,
        target=complete.target,
        skill=_skills,
        weapon=complete.topic("weapon"),
        tags=_tags,
        who=complete.who,
    )
    async def act(
        self,
        interaction: Interaction,
        intent: Name,
        target: Name,
        skill: Name | None = None,
        weapon: Name | None = None,
        tags: Names | None = None,
        leverage: Points = 0,
        pressure: Points = 0,
        dc: Dc | None = None,
        who: Name | None = None,
        say: Say | None = None,
        rolled: Name | None = None,
    ) -> None:
        """Take your turn's action: declare an intent and a target, and roll.

        Args:
            intent: harm, position, control, tempo or read
            target: Whom it is against
            skill: GM: another skill than the intent's own
            weapon: For harm: the weapon, if not the first that suits the range
            tags: Your tags that apply, as a comma list; each is 1 Leverage
            leverage: Added to the Leverage that the bot works out
            pressure: Added to the Pressure that the bot works out
            dc: GM: replaces the base DC and the parry
        """
        async with self.step(interaction, TWENTY_FOUR) as referee:
            command = Declare(
                actor=referee.actor(who).id,
                intent=intent,
                target=referee.target(target),
                skill=skill,
                weapon=weapon,
                tags=tags,
                leverage=leverage,
                pressure=pressure,
                dc=dc,
            )
            referee.play(command, say, rolled)

    @slash(group, who=complete.several_who)
    async def yield_(
        self, interaction: Interaction, flee: bool = False, who: Names | None = None, say: Say | None = None
    ) -> None:
        """Give up or run, and be out of the fight.

        Args:
            flee: Run instead of giving up
        """
        async with self.step(interaction, TWENTY_FOUR) as referee:
            actors = referee.actors(who)
            referee.narrate(say)
            leaving = [each for each in actors if each.active] or actors
            for character in [each for each in leaving if each.player]:
                referee.play(Yield(actor=character.id, flee=flee))
            if npcs := [each.id for each in leaving if not each.player]:
                referee.play(Yield(actor=npcs[0], flee=flee, along=tuple(npcs[1:])))

    @slash(group)
    async def board(self, interaction: Interaction) -> None:
        """Show everyone's ranges, spots and tokens, as a picture and as text."""
        await self._show_board(interaction, public=True)

    @control("board")
    async def board_from_card(self, interaction: Interaction) -> None:
        await self._show_board(interaction, public=False)

    async def _show_board(self, interaction: Interaction, *, public: bool) -> None:
        async with self.look(interaction) as context:
            context.require_game(TWENTY_FOUR)
        table, state = context.table, context.state
        assert isinstance(state, State)
        if not state.combatants:
            raise Refusal("Nobody is at this table yet. `/join` or `/npc add` seats someone.")
        secrets = table.shows_secrets(None if public else context.user)
        await messages.defer(interaction, public=public)
        picture = await asyncio.to_thread(board, state, secrets=secrets)
        rows = [] if public else cards.beside_a_picture(table, context.now)  # the card follows a public one
        await messages.reply(
            interaction, table.view(), rows, public=public, secrets=secrets, file=("board.png", picture)
        )

    @slash(group, target=complete.targets, other=complete.targets, state=_ranges)
    async def range(
        self, interaction: Interaction, target: Names, other: Names, state: Name, say: Say | None = None
    ) -> None:
        """GM: set the range between combatants.

        Args:
            target: A name, a comma list, a side or Goblin *
            other: Those at the other end, named the same way
            state: grapple, melee or separated
        """
        async with self.gm_step(interaction, TWENTY_FOUR) as referee:
            referee.play(SetRange(targets=referee.targets(target), others=referee.targets(other), range=state), say)

    @slash(group, spots=_spots)
    async def terrain(self, interaction: Interaction, spots: Names, say: Say | None = None) -> None:
        """GM: list the scene's terrain, in place of any earlier list.

        Args:
            spots: A comma list of wall, corner, cover, slippery, high ground and hazard; or none
        """
        async with self.gm_step(interaction, TWENTY_FOUR) as referee:
            referee.play(SetTerrain(spots=spots), say)

    @slash(group, target=complete.targets, at=complete.topic("place"))
    async def place(self, interaction: Interaction, target: Names, at: Name, say: Say | None = None) -> None:
        """GM: put combatants at a spot.

        Args:
            target: A name, a comma list, a side or Goblin *
            at: open, or a spot of the scene's terrain
        """
        async with self.gm_step(interaction, TWENTY_FOUR) as referee:
            referee.play(SetSpot(targets=referee.targets(target), at=at), say)

    @slash(group, side=complete.side)
    async def goal(
        self, interaction: Interaction, side: Name, needed: app_commands.Range[int, 0, 9_999], say: Say | None = None
    ) -> None:
        """GM: set the progress that wins the fight for a side.

        Args:
            side: party, foes or another side
            needed: The progress that wins; 0 removes the goal
        """
        async with self.gm_step(interaction, TWENTY_FOUR) as referee:
            referee.play(SetGoal(side=side, needed=needed), say)


async def _check_without_sheet(
    context: Context | None, check: Check, cup: Cup, who: str | None, rolled: str | None
) -> list[Line] | None:
    """Roll a check with no sheet, or return None if a sheet is to roll it."""
    rules = context.table.rules if context else None
    if who or (check.skill and check.rank is None):
        if not await checks.has_sheet(context, who):
            raise Refusal(_NO_RANK)
        return None
    if not isinstance(rules, HouseRules):
        rules = HouseRules()
    elif context and len(context.table.characters(context.user)) == 1:
        return None
    checks.put_in(context, cup, rolled)
    skill = read_skill(check.skill) if check.skill else ""
    made = roll(
        cup.held_by(None), rules, rank=check.rank or 0, dc=check.dc, leverage=check.leverage, pressure=check.pressure
    )
    return TWENTY_FOUR.word([Checked(None, skill, made)]) + ([cup.hand_note()] if rolled else [])


def _check_with_sheet(referee: Referee, check: Check, who: str | None, say: str | None, rolled: str | None) -> None:
    if referee.table.game is not TWENTY_FOUR:
        raise Refusal(_NO_RANK)
    referee.play(replace(check, actor=referee.actor(who).id), say, rolled)
