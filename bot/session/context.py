"""One caller at one table: what they may do there, and whom they mean."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from bot.store.database.connection import Connection
from bot.store.tables import Loaded, load
from bot.table import Caller, Table
from bot.table.games import GAMES
from rules.chance import read_faces
from rules.engine.commands import Answer, Command, Correction, Deed, Next, Rest
from rules.engine.scene import Scene
from rules.errors import Ambiguous, NotAllowed, Refusal
from rules.game import AnyGame, SomeGame
from rules.names import fold
from rules.sheets.combatant import Combatant
from rules.text import Text, bold, listed


@dataclass
class Context:
    """It lasts for one transaction."""

    db: Connection
    loaded: Loaded
    caller: Caller
    now: float

    def __post_init__(self) -> None:
        self.hides_options = False
        """The command's options hold a secret, which anyone could read off a public first reply."""

    def hide_options(self) -> None:
        self.hides_options = True

    @property
    def table(self) -> Table:
        return self.loaded.table

    @property
    def state(self) -> Scene[Combatant]:
        return self.table.state

    @property
    def user(self) -> int:
        assert self.caller.user
        return self.caller.user

    @property
    def is_gm(self) -> bool:
        return self.table.is_gm(self.caller.user)

    @property
    def sees_secrets(self) -> bool:
        return self.table.shows_secrets(self.caller.user)

    async def at(self, guild: int, channel: int) -> Self:
        """Return the same caller at another table, in the same transaction."""
        if channel == self.table.id:
            return self
        caller = Caller(guild, channel, self.caller.user, manages_server=self.caller.manages_server)
        return replace(self, loaded=await load(self.db, caller), caller=caller)

    def game_named(self, key: str | None) -> AnyGame:
        """Return the system that a command's option names, or else the table's."""
        return GAMES.get(key or "", self.table.game)

    def require_game(self, game: SomeGame) -> None:
        if self.table.game is not game:
            raise Refusal(
                f"That is for {game.TITLE}, and this table plays {self.table.game.TITLE}. "
                "`/help` lists its commands, and `/encounter start` chooses a system."
            )

    # Rights

    def require_gm(self, *, even_stepped_down: bool = False) -> None:
        if self.caller.user in self.table.gms and even_stepped_down:
            return
        if self.caller.user in self.table.gms and not self.is_gm:
            raise NotAllowed("You have stepped down for this fight. You are a GM again once it is decided.")
        if not self.table.gms:
            way = "`/encounter start`" if self.state.encounter is None else "`/table gm`"
            raise NotAllowed(f"This table has no GM. {way} makes you one.")
        if not self.is_gm:
            way = "`/table gm` makes you one" if self.caller.manages_server else "A GM can add you with `/table gm`"
            raise NotAllowed(f"Only a GM of this table can do that. {way}.")

    def hand_rolled(self, rolled: str) -> list[int]:
        """Return the faces of the caller's physical dice, if they may use them here."""
        if not self.is_gm and not self.table.options.hand_rolls:
            raise Refusal("At this table the bot throws all dice. A GM can `/table set hand_rolls yes`.")
        return read_faces(rolled)

    def plays(self, who: Combatant | None) -> bool:
        """Return whether the caller owns this combatant, or covers for the owner."""
        return self.caller.user is not None and self.caller.user in (
            self.table.owner(who),
            self.table.player(who, self.now),
        )

    def require_control(self, who: Combatant | None) -> None:
        if not self.is_gm and not self.plays(who):
            whose = Text("{}'s player or a GM", who) if who and who.player else "a GM"
            raise NotAllowed("Only {} can do that{}.", whose, Text(" for {}", who) if who and not who.player else "")

    def check(self, command: Command) -> list[Combatant]:
        """Refuse a command that is not the caller's to give. Returns those for whom it is given."""
        question = self.table.question if isinstance(command, Answer) else None
        match command:
            case Correction():
                self.require_gm()
            case Next():
                self._check_next()
            case Answer() if question and not question.who:
                self.require_gm(even_stepped_down=True)
        ids = [command.actor] if isinstance(command, Deed) else command.who if isinstance(command, Rest) else []
        actors = [question.who] if question and question.who else [self.state[id_] for id_ in ids]
        for who in actors:
            self.require_control(who)
        return actors

    def _check_next(self) -> None:
        state = self.state
        state.require_encounter()
        if self.is_gm or self.table.question:
            return
        if not state.fighting:
            raise NotAllowed("The GM starts the fight.")
        if state.ruling:
            raise Refusal("Play is waiting for the GM's ruling, and goes on when they press Continue.")
        if self.plays(state.turn) or self.own_parts():
            return
        if up := state.up():
            raise NotAllowed("{} can still act. Until then only they or a GM can move play on.", listed(up))
        if not any(map(self.plays, state.combatants)):
            raise NotAllowed("Only players and GMs move play on. `/join` seats your character.")

    # Finding combatants

    def own_parts(self) -> tuple[int, ...]:
        """Return the caller's among those who share this turn. A GM's are also those whom nobody else plays."""
        sharing = self.state.sharing_turn()
        return tuple(
            who.id for who in sharing if self.plays(who) or (self.is_gm and not self.table.player(who, self.now))
        )

    def actor(self, who: str | None = None) -> Combatant:
        """Return the combatant named, else the caller's whose turn it is, else their own before those they cover.

        A GM who has nobody of their own falls back on whoever is acting, and then on the only NPC.
        """
        state = self.state
        if who:
            named = self.find(who)
            self.require_control(named)
            return named
        own = [each for each in state.combatants if self.plays(each)]
        npcs = [each for each in state.combatants if self.is_gm and self.table.player(each, self.now) is None]
        living = [each for each in own if each.status != "dead"]
        up, turn = state.up(), [state.turn] if state.turn else []
        choices = (
            [each for each in up if each in own + npcs]
            or [each for each in turn if each in own + npcs]
            or [each for each in living if self.table.owner(each) == self.user]
            or living
            or own
            or ((up or turn) if self.is_gm else [])
            or npcs
        )
        if len(choices) > 1:
            raise Ambiguous("Say `who` it is for: {}.", listed(choices[:10], "or"))
        if choices:
            return choices[0]
        if self.is_gm and state.combatants:
            raise Ambiguous("Say `who` it is for.")
        raise Refusal("You have no character at this table. `/join` or `/character create` seats one.")

    def controlled(self) -> list[Combatant]:
        """Return all whom the caller may act for, with those who are up first. Refuse if there is nobody."""
        up, theirs = self.state.up(), [each for each in self.state.combatants if self.is_gm or self.plays(each)]
        return sorted(theirs, key=lambda each: each not in up) or [self.actor()]

    def actors(self, who: str | None) -> list[Combatant]:
        named = self.find_all(who) if who else [self.actor()]
        for each in named:
            self.require_control(each)
        return named

    def find_all(self, text: str) -> list[Combatant]:
        return self.state.find_all(self.unmasked(text))

    def unmasked(self, text: str) -> str:
        """Put foes' aliases in place of their real name, which only a GM can use. Refuse the name of a hidden foe."""
        if not self.is_gm:
            return text
        here = self.state.combatants
        for part in text.split(","):
            hidden = next((each.sheet for each in self.state.hiding if each.sheet.is_called(part)), None)
            if hidden and not any(each.is_called(part) for each in here):
                raise Refusal(
                    "{} is in hiding. `/gm reveal` brings them in, and until then `/gm set` edits them.", hidden
                )
        aliases: dict[str, list[str]] = {}
        for each in here:
            if each.real_name and fold(each.real_name) not in (fold(other.name) for other in here):
                aliases.setdefault(fold(each.real_name), []).append(each.name)
        if not any(fold(part) in aliases for part in text.split(",")):
            return text
        self.hide_options()
        return ",".join(name for part in text.split(",") for name in aliases.get(fold(part), [part.strip()]))

    def find(self, text: str) -> Combatant:
        known = self.unmasked(text)
        if known != text and len(several := self.state.find_all(known)) > 1:
            raise Ambiguous("{} could be {}. Name one.", bold(text), listed(several[:10], "or"))
        return self.state.find(known)

    def target(self, text: str) -> int:
        return self.find(text).id

    def targets(self, text: str) -> tuple[int, ...]:
        return tuple(each.id for each in self.find_all(text))

    def own_first(self, who: str | None, fits: Callable[[Combatant], bool]) -> Combatant:
        """Return the caller's only combatant who `fits`, whoever's turn it is, unless `who` names one."""
        theirs = [each for each in self.state.combatants if self.plays(each) or (self.is_gm and not each.player)]
        able = list(filter(fits, theirs))
        return able[0] if len(able) == 1 and not who else self.actor(who)
