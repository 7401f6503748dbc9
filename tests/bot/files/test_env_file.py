import pytest

from bot.cli.settings import read_settings


@pytest.fixture
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ENDROUND_BACKUPS", raising=False)
    return tmp_path / ".env"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_settings_file_reads_as_notepad_and_powershell_save_it(env_file, encoding):
    env_file.write_bytes("ENDROUND_BACKUPS=Zoë\r\n".encode(encoding))
    assert read_settings().endround_backups.name == "Zoë"


def test_a_settings_file_that_is_no_text_is_explained(env_file):
    env_file.write_bytes(bytes(range(9)) * 9)
    with pytest.raises(SystemExit, match="Save it as UTF-8"):
        read_settings()
