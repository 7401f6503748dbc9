import pytest

from bot.session.step import Conclusion, Happened, Step, conclude, plays_on
from bot.table import Moment

ANA, BO = 1, 2
NOBODY, ANAS_TURN, BOS_TURN = Moment(None, set()), Moment("turn 1", {ANA}), Moment("turn 2", {BO})
PROMPTED = {"posts": True}
ASKED_AGAIN = PROMPTED | {"pings": True}
MOVED = PROMPTED | {"stales_buttons": True, "restarts_wait": True}
OPENED = MOVED | {"opens": True, "ends_undo": True, "encounter_card": True}
CLICK = {Happened.MOVED_ON, Happened.CLICKED}
LIVE = {"fighting": True, "same_turn": True}

CASES = {
    "nothing": (set(), {}, {}),
    "a remark": (set(), {"told": True}, {"posts": True}),
    "an action within a turn": ({Happened.MOVED_ON}, {}, MOVED),
    "a new turn": ({Happened.MOVED_ON}, {"after": BOS_TURN}, MOVED | {"pings": True}),
    "a correction that ends the turn": (set(), {"after": BOS_TURN}, MOVED | {"pings": True}),
    "the end of the fight": (set(), {"after": NOBODY, "told": True}, MOVED),
    "a cover takes over": (set(), {"after": Moment("turn 1", {BO})}, ASKED_AGAIN | {"restarts_wait": True}),
    "an opening": ({Happened.OPENED_ENCOUNTER}, {}, OPENED),
    "an import": ({Happened.IMPORTED}, {}, OPENED | {"pings": True}),
    "an import mid-fight": ({Happened.IMPORTED}, {"fighting": True}, OPENED | ASKED_AGAIN | {"encounter_card": False}),
    "a change of game": ({Happened.CHANGED_GAME}, {}, {"ends_undo": True}),
    "an NPC moves away": ({Happened.SENT_AWAY}, {}, {"ends_undo": True}),
    "an undo": ({Happened.RESTORED}, {}, MOVED | {"pings": True}),
    "a resumption": ({Happened.RESUMED}, {}, ASKED_AGAIN),
    "a reminder": ({Happened.REMINDED}, {}, ASKED_AGAIN),
    "a new deadline": ({Happened.RESTARTED_WAIT}, {}, ASKED_AGAIN | {"restarts_wait": True}),
    "an earlier post is owed": (set(), {"owes_posts": True}, ASKED_AGAIN),
    "a command after an outage": (set(), {"out_of_touch": True}, {"restarts_wait": True}),
    "the clock during an outage": (set(), {"out_of_touch": True, "user": None}, {}),
    "a correction under a live card": (set(), LIVE | {"told": True}, PROMPTED),
    "the end": ({Happened.ENDED_ENCOUNTER}, {"after": NOBODY, "told": True}, MOVED),
    "a click within a turn": (CLICK, LIVE, MOVED | {"extends_card": True}),
    "a click that starts a turn": (CLICK, LIVE | {"same_turn": False}, MOVED),
    "a click that asks another": (CLICK, LIVE | {"after": BOS_TURN}, MOVED | {"pings": True}),
    "a click that spends another's turn": (
        CLICK,
        LIVE | {"after": BOS_TURN, "spent": True},
        MOVED | {"pings": True, "extends_card": True},
    ),
    "a click that spends another's timed turn": (
        CLICK,
        LIVE | {"after": BOS_TURN, "spent": True, "timed": True},
        MOVED | {"pings": True},
    ),
    "a click that hands play back to the turn": (
        CLICK,
        LIVE | {"after": BOS_TURN, "with_turn": True},
        MOVED | {"pings": True, "extends_if_watched": True},
    ),
    "a click that hands it back with a deadline": (
        CLICK,
        LIVE | {"after": BOS_TURN, "with_turn": True, "timed": True},
        MOVED | {"pings": True},
    ),
    "a click with a post owed": (CLICK, LIVE | {"owes_posts": True}, MOVED | {"pings": True}),
}


@pytest.mark.parametrize(("happened", "facts", "follows"), CASES.values(), ids=CASES)
def test_what_follows_a_step(happened, facts, follows):
    step = Step(happened, ANAS_TURN, **{"after": ANAS_TURN, "user": ANA} | facts)
    assert conclude(step) == Conclusion(**follows)


def test_play_goes_on_after_anything_told_unless_the_step_holds_it():
    holds = {each.name for each in Happened if not plays_on({each}, told=True)}
    assert holds == {"IMPORTED", "RESTORED", "PAUSED", "REMINDED", "ENDED_ABSENCE"}


def test_with_nothing_told_only_play_and_new_plans_set_it_going():
    assert {each.name for each in Happened if plays_on({each}, told=False)} == {"MOVED_ON", "REPLANNED"}
