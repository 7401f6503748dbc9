"""`endround simulate`: an exported table, played out under one or more sets of house rules or packs."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.terminal import refusing, show


def register(app: typer.Typer) -> None:
    app.command()(simulate)


def simulate(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A file from /gm export.")],
    fights: Annotated[int, typer.Option(min=1, help="How many to play of each variant.")] = 2_000,
    seed: Annotated[int, typer.Option(help="The same seed gives the same result, on any number of cores.")] = 1,
    changes: Annotated[
        list[str] | None,
        typer.Option(
            "--set",
            metavar="RULE=VALUE",
            help="A variant to compare with the table's own rules. Repeat it for more; commas join changes in one.",
        ),
    ] = None,
    packs: Annotated[
        list[Path] | None,
        typer.Option(
            "--pack", exists=True, dir_okay=False, help="A variant with this homebrew pack added. Repeat it for more."
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")] = False,
    cores: Annotated[int | None, typer.Option(min=1, help="The most cores to use; all by default.")] = None,
) -> None:
    """Play an exported encounter out many times, and say how it is likely to go."""
    from rich.console import Console
    from rich.progress import Progress

    from bot.analysis.simulate import play_on_cores, usable_cores
    from bot.cli.study import Study

    with refusing():
        study = Study.read(file, changes or [], packs or [])
        show(study.warnings, stderr=True)
        if study.edited:
            print("The file's `combatants` differ from its `table`, which is what is played.", file=sys.stderr)
        with Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as progress:
            task = progress.add_task("Fighting", total=fights)
            tallies = play_on_cores(
                study.table.game.KEY,
                study.matchups,
                fights=fights,
                seed=seed,
                cores=min(cores or usable_cores(), usable_cores()),
                advance=lambda played: progress.advance(task, played),
            )
    if as_json:
        print(study.as_json(tallies, seed))
    else:
        Console(markup=False, emoji=False, highlight=False).print(study.side_by_side(tallies, seed))
