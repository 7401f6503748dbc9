from bot.store import snapshots
from rules.data import to_json
from rules.games.corpses import CORPSES
from rules.games.two_d10 import TWO_D10


def stored(name):
    return to_json(CORPSES.State(combatants=[CORPSES.Sheet(id=1, name=name)]))


def test_a_checked_snapshot_is_read_as_stored_whatever_its_last_reader_did():
    snapshot = stored("Brynn")
    snapshots.check(CORPSES, snapshot)
    snapshots.read(CORPSES, snapshot).combatants.clear()
    assert to_json(snapshots.read(CORPSES, snapshot)) == snapshot


def test_a_snapshot_that_two_systems_could_read_is_read_by_the_one_asked_for():
    snapshots.check(CORPSES, "{}")
    assert isinstance(snapshots.read(TWO_D10, "{}"), TWO_D10.State)


def test_only_a_few_small_states_are_kept_in_memory():
    for number in range(300):
        snapshots.check(CORPSES, stored(f"Goblin {number}"))
    snapshots.check(CORPSES, stored("x" * 30_000))
    assert len(snapshots._checked) == 100
    assert max(len(text) for _, text in snapshots._checked) <= 20_000
