import io
import json
from itertools import count

import pytest
from PIL import Image
from typer.testing import CliRunner

from bot.analysis import simulate
from bot.cli import app
from bot.files import table_files
from bot.pictures.simulation import forecast_chart
from bot.table import Seat, Table
from bot.views.simulate_wording import chance, change, percent, reply
from rules.auto.estimates import Estimate
from rules.auto.forecast import Forecast
from rules.auto.plans import Order, Queue, Queued, Subject
from rules.engine.commands import Act
from rules.engine.scene import Hiding
from rules.errors import Refusal
from rules.games.corpses import CORPSES
from tests.rules.auto.duel import Duel
from tests.text import readable

SWORD = "hp 10, weapon Sword d8 slashing"


@pytest.fixture
def duel():
    return Duel(CORPSES, f"{SWORD}, dex 2", f"{SWORD}, level 4")


@pytest.fixture
def seated(duel):
    return Table(1, 1, CORPSES, duel.state, gms={5}, seats={duel.hero: Seat(1, 6, "Hero")})


@pytest.fixture
def run(seated, tmp_path):
    def run(*options, text=None):
        file = tmp_path / "table.json"
        file.write_bytes(table_files.export(seated) if text is None else text.encode())
        return CliRunner().invoke(app, ["simulate", str(file), "--cores", "1", "--fights", "40", *options])

    return run


def figures(run, *options):
    return json.loads(run("--json", *options).stdout)


def test_the_result_is_the_same_on_any_number_of_cores(duel):
    played = []
    alone = simulate.play_on_cores("corpses", [duel.matchup], fights=60, seed=3, cores=1)
    assert simulate.play_on_cores("corpses", [duel.matchup], fights=60, seed=3, cores=2, advance=played.append) == alone
    assert sum(played) == alone[0].fights == 60


def test_when_time_is_up_only_whole_fights_count(duel):
    readings = count()
    [tally] = simulate.compare_until(CORPSES, [duel.matchup], None, lambda: next(readings) > 20)
    assert 0 < tally.fights < 20
    assert Forecast.of(tally, duel.state) == Forecast.of(duel.tally(tally.fights), duel.state)


def test_an_encounter_too_long_for_one_fight_is_refused(duel, monkeypatch):
    monkeypatch.setattr(simulate, "perf_counter", count(step=10).__next__)
    with pytest.raises(Refusal, match="too long to play even once"):
        simulate.first_answer(simulate.Simulation("corpses", [duel.matchup], None, 0))


def test_json_has_the_tables_own_result_at_the_top_and_variants_under_it(run, duel):
    result = figures(run, "--set", "max chits = 1", "--set", "death_at=-5,strength_damage=yes")
    low, high = result["party_wins_interval"]
    assert low < result["party_wins"] == duel.tally(40).verdicts["won"] / 40 < high
    assert [each["name"] for each in result["characters"]] == ["Hero"]
    capped, deadly = result["variants"]
    assert (capped["set"], deadly["set"]) == ({"max_chits": 1}, {"death_at": -5, "strength_damage": True})
    assert capped["party_wins_change"] == pytest.approx(capped["party_wins"] - result["party_wins"])
    assert figures(run, "--seed", "2")["rounds"] != result["rounds"]


def test_a_variant_is_what_the_table_would_get_with_that_setting(run, seated):
    [variant] = figures(run, "--set", "max_chits=1")["variants"]
    seated.settings["max_chits"] = 1
    assert figures(run)["rounds"] == variant["rounds"]


def test_the_files_orders_are_obeyed_and_its_queued_turns_are_not(run, seated, duel):
    plain = figures(run)
    seated.plans.queues[duel.hero] = Queue(actions=[Queued.of(Act(actor=duel.hero, what="hides"))], repeat=True)
    assert figures(run) == plain
    seated.plans.orders.append(Order(subject=Subject.of(duel["Hero"]), question="defense", answer="Take It"))
    assert figures(run) != plain


def test_variants_stand_side_by_side_and_names_are_shown_as_typed(run, duel):
    duel["Hero"].name = "[red]Al :ok:"
    lines = run("--set", "max_chits=1").stdout.splitlines()
    assert lines[0] == "Corpses: 40 fights of each variant, seed 1"
    assert any("As exported" in line and "max_chits=1" in line for line in lines)
    assert next(line for line in lines if "Party wins" in line).count("%") == 2
    assert "[red]Al :ok:" in map(str.strip, lines)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ("max_chits", "takes RULE=VALUE"),
        ("max_chits=0", "must be at least 1"),
        ("max_chips=1", "Did you mean max_chits"),
        ("pace=live", "changes nothing in a simulated fight"),
        ("max_chits=1,max_chits=2", "set twice"),
    ],
)
def test_a_bad_variant_is_refused(run, change, why):
    result = run("--set", change)
    assert (result.exit_code, result.stdout) == (1, "")
    assert why in result.stderr


@pytest.mark.parametrize(("text", "why"), [("", "not JSON"), ("[]", "not a table from")])
def test_a_bad_file_is_refused(run, text, why):
    result = run(text=text)
    assert result.exit_code == 1 and why in result.stderr


def test_a_binary_file_gets_no_advice_about_uploads(run):
    result = run(text="SQLite format 3\0")
    assert result.exit_code == 1 and "/gm export" in result.stderr
    assert "CSV" not in result.stderr and "attach" not in result.stderr


@pytest.mark.parametrize("name", ["foo", "dedline"])
def test_an_unknown_rule_is_offered_only_house_rules(run, name):
    result = run("--set", f"{name}=1")
    assert result.exit_code == 1 and "house rule" in result.stderr
    assert "pace" not in result.stderr and "deadline" not in result.stderr


def test_hidden_foes_are_said_to_be_left_out(run, seated):
    seated.state.hiding.append(Hiding(sheet=CORPSES.Sheet(id=0, name="Lurker", side="foes")))
    result = run("--json")
    assert "Left out, being in hiding: Lurker" in result.stderr and json.loads(result.stdout)["fights"] == 40


def test_an_edit_to_the_files_summary_is_pointed_out(run, seated):
    file = json.loads(table_files.export(seated))
    file["combatants"][0]["hp"] = 99
    assert "differ from its `table`" in run(text=json.dumps(file)).stderr


@pytest.mark.parametrize(
    ("share", "trials", "shown"),
    [(0, 500, "0%"), (0.002, 500, "<1%"), (0.998, 500, ">99%"), (1, 500, "100%"), (0.0001, 10_000, "<0.1%")],
)
def test_only_never_reads_0_and_only_always_100(share, trials, shown):
    assert percent(share, trials) == shown


def test_intervals_are_rounded_outward():
    assert chance(Estimate(0.5, 0.459, 0.541), 500) == "50% (45–55)"
    assert change(Estimate(-0.0001, -0.0201, 0.0191)) == "+0.0 (−2.1 to +2.0)"


def test_the_reply_says_when_time_ran_out_and_when_fights_were_cut_off():
    stuck = Duel(CORPSES, "chits 0", "chits 0")
    text = readable(reply(CORPSES, Forecast.of(stuck.tally(3), stuck.state), asked=500))
    assert "3 fights, all that there was time for" in text
    assert "3 fights stayed undecided" in text


@pytest.mark.filterwarnings("error")
def test_the_chart_takes_any_names_and_any_size_of_party(duel):
    for index in range(20):
        duel.add(f"$\\frac{index}$ 龍", side="party")
    width, height = Image.open(io.BytesIO(forecast_chart(Forecast.of(duel.tally(1), duel.state)))).size
    assert height < 2 * width
