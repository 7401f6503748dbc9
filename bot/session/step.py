"""What happened in a step, and what follows from that. Nothing here touches a table."""

from collections.abc import Set
from dataclasses import dataclass
from enum import Enum, auto

from bot.table import Moment


class Happened(Enum):
    MOVED_ON = auto()  # somebody acted, answered, or ended a turn
    CLICKED = auto()  # it was played from a card's controls
    ENDED_BY_ITSELF = auto()  # a turn that was played from them
    ADDED_TO_SHEETS = auto()
    REPLANNED = auto()  # the orders or the queue of someone whom play waits for
    OPENED_TABLE = auto()
    OPENED_ENCOUNTER = auto()
    ENDED_ENCOUNTER = auto()
    IMPORTED = auto()
    CHANGED_GAME = auto()
    SENT_AWAY = auto()  # an NPC or loot, to another table. Nothing says where it is now, so undo would make two of it
    TOOK_UP_PACKS = auto()  # undo leaves packs alone, so what this does to sheets is no change of its own
    RESTORED = auto()  # by undo or redo
    PAUSED = auto()
    RESUMED = auto()
    RESTARTED_WAIT = auto()
    REMINDED = auto()
    ENDED_ABSENCE = auto()  # by the clock


_OPENS = {Happened.OPENED_TABLE, Happened.OPENED_ENCOUNTER, Happened.IMPORTED}
_ENDS_UNDO = {*_OPENS, Happened.CHANGED_GAME, Happened.SENT_AWAY}
_HOLDS_PLAY = {Happened.IMPORTED, Happened.RESTORED, Happened.PAUSED, Happened.REMINDED, Happened.ENDED_ABSENCE}
_ASKS_AGAIN = {Happened.IMPORTED, Happened.RESTORED, Happened.RESUMED, Happened.RESTARTED_WAIT, Happened.REMINDED}
_STALES_BUTTONS = {*_OPENS, Happened.MOVED_ON, Happened.RESTORED}


@dataclass(frozen=True)
class Step:
    happened: Set[Happened]
    before: Moment
    after: Moment
    user: int | None = None
    told: bool = False
    """It has lines for the channel."""
    fighting: bool = False
    same_turn: bool = False
    spent: bool = False
    """The turn has nothing left in it, and anyone may move play on."""
    long_decided: bool = False
    """The fight was decided before this step and still is, and no question or ruling is open. The GM has been told."""
    timed: bool = False
    """A deadline would run on whoever is asked next."""
    with_turn: bool = False
    """Play waits for the one whose turn it is."""
    others_go_on: bool = False
    """Somebody ended their part of a shared turn, and the others have theirs as before."""
    by_gm: bool = False
    owes_posts: bool = False
    """Earlier steps never reached the channel, and so neither did their prompt."""
    out_of_touch: bool = False
    """The clock has been running while the bot could not reach the table."""


@dataclass(frozen=True)
class Conclusion:
    opens: bool = False
    """An encounter's log and tracker start here."""
    ends_undo: bool = False
    stales_buttons: bool = False
    restarts_wait: bool = False
    posts: bool = False
    """The channel gets a message. It ends with the prompt, and takes the place of the live card."""
    encounter_card: bool = False
    """It ends with the encounter's card instead."""
    pings: bool = False
    extends_card: bool = False
    """The post can be added to the live card, and needs no message of its own."""
    extends_if_watched: bool = False
    """Add to the live card if the next player has just pressed a button, since they need no ping."""


def plays_on(happened: Set[Happened], *, told: bool) -> bool:
    """Return whether orders, queues and autopilot get their go before the step is concluded."""
    return not happened & _HOLDS_PLAY and (told or bool(happened & {Happened.MOVED_ON, Happened.REPLANNED}))


def conclude(step: Step) -> Conclusion:
    happened, before, after = step.happened, step.before, step.after
    moved_on, opens = Happened.MOVED_ON in happened, bool(happened & _OPENS)
    asks_anew, handed_over = after.asked != before.asked, bool(after.users - before.users)
    has_moved = asks_anew or bool(happened & _STALES_BUTTONS)
    # The others' End turn still means what it did. A GM's second press would end the turn for them all.
    stales_buttons = has_moved and (step.by_gm or not step.others_go_on)
    waits_afresh = has_moved and not step.others_go_on
    back_in_touch = step.out_of_touch and step.user is not None
    is_news = asks_anew and bool(after.users) and not step.long_decided
    pings = bool(happened & _ASKS_AGAIN) or step.owes_posts or handed_over or is_news
    goes_on = step.same_turn or Happened.ENDED_BY_ITSELF in happened
    within_card = Happened.CLICKED in happened and goes_on and not step.owes_posts
    need_no_ping = {step.user, *(before.users if step.same_turn else ())}
    # Editing a card notifies nobody, so no deadline may start that way on someone who is newly asked.
    extends_card = within_card and (after.users <= need_no_ping or (step.spent and not step.timed))
    return Conclusion(
        opens=opens,
        ends_undo=bool(happened & _ENDS_UNDO),
        stales_buttons=stales_buttons,
        restarts_wait=waits_afresh or handed_over or back_in_touch or Happened.RESTARTED_WAIT in happened,
        posts=step.told or moved_on or pings or opens,
        encounter_card=opens and not step.fighting,
        pings=pings,
        extends_card=extends_card,
        extends_if_watched=within_card and step.with_turn and not step.timed,
    )
