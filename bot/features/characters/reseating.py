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
from rules.text import Text, bold, channel, some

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
            else:
                self._make_npc(change)

    async def redo(self, changes: Sequence[SeatChange]) -> None:
        for change in changes:
            if change.kind == "came":
                await self._sit(change)
            elif change.kind == "went":
                await self._stand(change)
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
        if not (seat := self.referee.table.seats.pop(change.seat, None)):
            name = self.referee.state.get(change.seat) or "An NPC"
            raise Refusal("{} was handed to a player and has left since, so undo stops there. {}", name, _INSTEAD)
        characters.delete(self.referee.db, seat.character)
        characters.drop_former_seat(self.referee.db, self.referee.table.id, change.seat)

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
                "Undo fewer changes. {}",
                restored,
                since,
                _INSTEAD,
            )

    def _leave_out(self, left_out: list[Combatant]) -> None:
        if left_out:
            names, have = some(list(left_out)), "has" if len(left_out) == 1 else "have"
            self.referee.tell(
                Text("🚪 That leaves out {}, who {} since sat down elsewhere, or been changed or deleted.", names, have)
            )
            self.referee.apply(Depart(who=tuple(each.id for each in left_out)))

    def _sheet(self, change: SeatChange) -> Combatant:
        return snapshots.read(self.referee.table.game, change.sheet).combatants[0]


def _is_same(one: Combatant, other: Combatant) -> bool:
    return (one.name, one.side, one.stats(), one.sealed) == (other.name, other.side, other.stats(), other.sealed)
