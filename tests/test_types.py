from pathlib import Path

from mypy import api

SLIPS = """
from bot.table import Table
from rules.errors import Refusal

def slips(table: Table, refusal: Refusal) -> None:
    who = table.state.combatants[0]
    who.hpp += 1
    f"{who} is hit"
    f"It has {who.summary()}"
    str(refusal)
    map(str, table.state.combatants)
    "".join([who.summary()])
    f"{who.name} is fine"
"""


def test_mypy_catches_a_misspelt_attribute_and_a_secret_made_a_string(tmp_path):
    config, plugin = tmp_path / "mypy.ini", Path(__file__).parents[1] / "scripts/mypy_text.py"
    config.write_text(f"[mypy]\ncache_dir = {tmp_path}\nfollow_imports = silent\nplugins = {plugin}\n")
    report, *_ = api.run(["--config-file", str(config), "--command", SLIPS])
    assert {int(line.split(":")[1]) for line in report.splitlines()[:-1]} == {7, 8, 9, 10, 11, 12}
