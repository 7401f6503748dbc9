import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from bot.cli import app


@pytest.fixture
def endround(monkeypatch, dice):
    monkeypatch.setattr("bot.cli.dice.RandomDice", lambda: dice)
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    return lambda *words, **env: CliRunner().invoke(app, words, env=env)


@pytest.mark.parametrize(
    ("words", "faces", "line"),
    [
        (["4d6kh3"], {"d6": [6, 5, 4, 1]}, "4d6kh3 (6, 5, 4, ~~1~~) = 15"),
        (["-1"], {"d20": 9}, "d20 (9) - 1 = 8"),
        (["+5"], {"d20": 9}, "d20 (9) + 5 = 14"),
        (["d20", "-d4", "-10"], {"d20": 9, "d4": 2}, "d20 (9) - d4 (2) - 10 = -3"),
        (["d6[red] # **a** ~~b~~"], {"d6": 2}, "**a** ~~b~~: d6 (2) [red] = 2"),
    ],
)
def test_a_roll_prints_as_plain_text(endround, dice, words, faces, line):
    dice.load(**faces)
    result = endround("roll", *words)
    assert (result.exit_code, result.stdout.splitlines()[0]) == (0, line)


def test_a_terminal_gets_a_bold_total_and_struck_dice(endround, dice):
    dice.load(d6=[6, 1])
    result = endround("roll", "2d6kh1", FORCE_COLOR="1", TERM="xterm")
    assert "\x1b[2;9m1\x1b[0m" in result.stdout and "\x1b[1m6\x1b[0m" in result.stdout


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["4d6kh3"], "mean 12.24, range 3 to 18"),
        (["-1", "--against", "10"], "Chance of 10 or more: 50%"),
        (["dF", "--against", "-1"], "Chance of -1 or more: 100%"),
    ],
)
def test_odds(endround, words, expected):
    assert expected in endround("odds", *words).stdout


@pytest.mark.parametrize("command", ["roll", "odds"])
def test_a_refusal_goes_to_standard_error(endround, command):
    result = endround(command, "4d6kz3")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "4d6▶kz◀3" in result.stderr


def test_a_misspelt_option_is_not_read_as_dice(endround):
    result = endround("odds", "d20", "--agianst", "15")
    assert result.exit_code == 2 and "--agianst" in result.stderr


@pytest.mark.parametrize(
    ("words", "shown"), [(["roll", "d1 # 剣"], "剣: d1 (1) = 1"), (["roll", "4d6kz3"], "▶kz◀"), (["--help"], "roll")]
)
def test_redirected_output_is_utf_8_whatever_the_code_page(words, shown):
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    result = subprocess.run([sys.executable, "-m", "bot", *words], env=env, capture_output=True, check=False)
    assert shown in (result.stdout + result.stderr).decode()
