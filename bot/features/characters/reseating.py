"""Bringing players' characters into line with a snapshot that undo or redo has put back.

A character has one sheet, which may have changed at another table since. So their comings and goings are played
again, and someone who can't come back is left out only if nothing happened to them here.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.features.characters import seating
from bot.session.referee import Referee
from bot.session.side_effects import SeatChange, SideEffects
from bot.store import characters, snapshots
from bot.table import Table
from rules.engine.commands import Depart
from rules.errors import Refusal
from rules.sheets.combatant import Combatant
from rules.text import Text, Words, bold, channel, some

_INSTEAD = "`/gm set` can put things right instead."


@dataclass
class Reseating:
    """The work of one undo or redo. The table already has the new state, and `before` is how it stood."""

    referee: Referee
    before: Table
    absent: dict[int, SeatChange] = field(default_factory=dict)
    """By seat, those who should have sat down and can't."""
    blocked: list[SeatChange] = field(default_factory=list)
    """The changes that could not be made for that reason."""
    stood_up: dict[int, Combatant] = field(default_factory=dict)

    async def undo(self, changes: Sequence[SeatChange]) -> None:
        for change in reversed(changes):
            if change.kind == "went":
                await self._sit(change)
            elif change.kind == "came":
                await self._stand(change)
            elif change.kind == "adopted":
                self._make_npc(change)
            else:
                await self._hand_back(change)

    async def redo(self, changes: Sequence[SeatChange]) -> None:
        for change in changes:
            if change.kind == "came":
                await self._sit(change)
            elif change.kind == "went":
                await self._stand(change)
            elif change.kind == "handed":
                await self._hand_on(change)
            elif change.user:
                await seating.adopt(self.referee, change.user, self.referee.state[change.seat])

    async def finish(self, steps: Sequence[SideEffects]) -> list[SeatChange]:
        """Settle who sits here now, or refuse. Returns the goings of those who are left out."""
        table = self.referee.table
        unaccounted = await self._settle_unrecorded()
        former = await characters.vacated_seats(self.referee.db, table.id)
        left_out = [
            each
            for each in table.state.combatants
            if each.id not in table.seats and (each.player or each.id in former or each.id in self.absent)
        ]
        missing = {*unaccounted, *(each.seat for each in self.blocked), *(each.id for each in left_out)}
        if traders := {name for step in steps for seat, name in step.traders.items() if seat in missing}:
            raise Refusal(
                "That reaches a gift or loot, and would leave out {}, so things would be made or lost. {}",
                some([bold(name) for name in sorted(traders)]),
                _INSTEAD,
            )
        goings = []
        for sheet in left_out:
            away = seating.away_from(table, sheet)
            if sheet.id in self.absent:
                await self._require_untouched(self.absent[sheet.id], away)
            if sheet.id in former:
                goings.append(SeatChange(kind="went", seat=sheet.id, sheet=snapshots.pack(table.game, away)))
        self._leave_out(left_out)
        return goings

    async def _sit(self, change: SeatChange) -> None:
        db = self.referee.db
        character = await characters.in_former_seat(db, self.referee.table.id, change.seat)
        if character and not character.seated_at and _is_same(character.unpack(), self._sheet(change)):
            seating.occupy(self.referee, character, change.seat)
            self.stood_up.pop(character.id, None)
        else:
            self.absent[change.seat] = change
            self.blocked.append(change)

    async def _stand(self, change: SeatChange) -> None:
        if change.seat in self.absent:
            await self._require_untouched(self.absent.pop(change.seat), self._sheet(change))
        elif change.seat in self.referee.table.seats:
            self._vacate(change.seat, self._sheet(change))

    def _make_npc(self, change: SeatChange) -> None:
        self._require_seated(change.seat, change.user)
        characters.delete(self.referee.db, self.referee.table.seats.pop(change.seat).character)
        characters.drop_former_seat(self.referee.db, self.referee.table.id, change.seat)

    async def _hand_back(self, change: SeatChange) -> None:
        """Return a character to its earlier player, in place of any copy that they kept."""
        assert change.former_user
        self._require_seated(change.seat, change.user)
        if change.sheet:
            kept, db = self._sheet(change), self.referee.db
            theirs = await characters.of_user(db, change.former_user, self.referee.table.guild)
            copies = [each for each in theirs if not each.seated_at and _is_same(each.unpack(), kept)]
            if not copies:
                raise Refusal(
                    "The copy of {} that its player kept has been used, so undo stops there. {}", kept, _INSTEAD
                )
            characters.delete(db, copies[-1].id)
        await seating.change_owner(self.referee, change.seat, change.former_user)

    async def _hand_on(self, change: SeatChange) -> None:
        assert change.user and change.former_user
        table = self.referee.table
        self._require_seated(change.seat, change.former_user)
        await seating.change_owner(self.referee, change.seat, change.user)
        if change.sheet:
            await characters.add(self.referee.db, table.guild, change.former_user, table.game, self._sheet(change))

    def _require_seated(self, seat: int, user: int | None) -> None:
        if seat not in self.referee.table.seats or self.referee.table.seats[seat].user != user:
            name = self.referee.state.get(seat) or "Someone"
            raise Refusal("{} was handed to a player and has left since, so undo stops there. {}", name, _INSTEAD)

    def names_blocked(self) -> Words:
        return some([bold(name) for name in dict.fromkeys(self._sheet(each).name for each in self.blocked)])

    def _vacate(self, seat: int, sheet: Combatant) -> None:
        table = self.referee.table
        character = table.seats.pop(seat).character
        characters.unseat(self.referee.db, character, table.game, sheet)
        self.stood_up[character] = sheet

    async def _settle_unrecorded(self) -> set[int]:
        """Follow the comings and goings in steps that were stored without them. Returns the seats given up."""
        table = self.referee.table
        unjoined = {seat for seat in table.seats if not table.state.get(seat)}
        for seat in unjoined:
            self._vacate(seat, seating.away_from(self.before, self.before.state[seat]))
        for character in await characters.last_seated_at(self.referee.db, table.id):
            if character.seat and table.state.get(character.seat) and character.seat not in self.absent:
                seating.occupy(self.referee, character, character.seat)
        for seat in table.seats:
            table.state[seat].player = True
        return unjoined

    async def _require_untouched(self, absent: SeatChange, restored: Combatant) -> None:
        """Refuse if undo would change someone whose sheet it can't reach. One who is deleted keeps nothing."""
        character = await characters.in_former_seat(self.referee.db, self.referee.table.id, absent.seat)
        if character and not _is_same(self._sheet(absent), restored):
            since = Text("sat down in {}", channel(character.seated_at)) if character.seated_at else "changed elsewhere"
            raise Refusal(
                "That would take back what happened to {} here, but they have {} since they left, and would keep it. "
                "{}",
                restored,
                since,
                _INSTEAD,
            )

    def _leave_out(self, left_out: list[Combatant]) -> None:
        if left_out:
            names, have = some(left_out), "has" if len(left_out) == 1 else "have"
            self.referee.tell(
                Text("🚪 That leaves out {}, who {} since sat down elsewhere, or been changed or deleted.", names, have)
            )
            self.referee.apply(Depart(who=tuple(each.id for each in left_out)))

    def _sheet(self, change: SeatChange) -> Combatant:
        return snapshots.read(self.referee.table.game, change.sheet).combatants[0]


def _is_same(one: Combatant, other: Combatant) -> bool:
    return (one.name, one.side, one.stats(), one.sealed) == (other.name, other.side, other.stats(), other.sealed)
