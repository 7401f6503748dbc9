"""The packs that docs/homebrew.md teaches by, and the rules under a pack."""

import re
import tomllib
from pathlib import Path

from rules.packs.checking import check, with_pack
from rules.packs.homebrew import merge

PAGE = (Path(__file__).parents[3] / "docs/homebrew.md").read_text(encoding="utf-8")
EXAMPLES = {tomllib.loads(text)["name"]: text for text in re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)}
VENOM = EXAMPLES["Venom"]


def pack(body, system="corpses", name="Test"):
    return f'name = "{name}"\nsystem = "{system}"\n{body}'


def under(system, *texts):
    files = ()
    for text in texts:
        files = with_pack(files, check(text, system, files))
    return merge(system, files)
