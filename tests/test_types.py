from mypy import api

MISSPELT = """
from bot.table import Table

def hurt(table: Table) -> None:
    table.state.combatants[0].hpp += 1
"""


def test_mypy_catches_a_misspelt_attribute_of_a_combatant_outside_the_rules(tmp_path):
    config = tmp_path / "mypy.ini"
    config.write_text(f"[mypy]\ncache_dir = {tmp_path}\nfollow_imports = silent\n")
    report, *_ = api.run(["--config-file", str(config), "--command", MISSPELT])
    assert '"Combatant" has no attribute "hpp"' in report
