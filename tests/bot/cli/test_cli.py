from typer.testing import CliRunner

from bot import cli


def test_with_no_token_and_no_extra_it_says_how_to_get_the_practice_table(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setattr(cli, "find_spec", lambda name: None)
    result = CliRunner().invoke(cli.app, [])
    assert result.exit_code == 1
    assert "No DISCORD_TOKEN" in result.stdout and '".[practice]"' in result.stderr


def test_an_unknown_system_is_refused_with_the_choices():
    result = CliRunner().invoke(cli.app, ["practice", "--system", "chess"])
    assert result.exit_code == 1 and "corpses, 2d10, 24 or open" in result.stderr
