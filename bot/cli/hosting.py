"""The host's commands. Only `doctor --discord` contacts Discord."""

import asyncio
import os
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.store.database import backup as files

if TYPE_CHECKING:
    from bot.cli.settings import Settings

app = typer.Typer()

_OLDEST_SQLITE = (3, 37)  # for STRICT tables
_MEGABYTE = 1 << 20
_SPARE_ROOM = 100 * _MEGABYTE

Finding = tuple[bool, str]
"""Whether all is well, and what was found."""


@app.command()
def backup(
    to: Annotated[
        str | None,  # a Path would drop the trailing slash
        typer.Argument(help="A new file, or a folder: end a new one with a slash. The backup folder by default."),
    ] = None,
) -> None:
    """Copy the database. It is safe while the bot runs."""
    settings = _settings()
    database, target = settings.endround_database, settings.backup_folder if to is None else Path(to)
    try:
        with files.explained(f"The database {database} can't be backed up"):
            if to is None or to.endswith(("/", os.sep)) or target.is_dir():
                target /= f"{database.stem}-{files.stamp(datetime.now(UTC))}.db"
            if target.exists():
                raise files.UnusableDatabase(f"{target} is in the way.")
            files.copy(database, target)
    except files.UnusableDatabase as problem:
        sys.exit(str(problem))
    print(f"Backed up to {target}")


@app.command()
def restore(file: Annotated[Path, typer.Argument(help="The backup.")]) -> None:
    """Put a backup in the database's place, and keep the file that was there. Stop the bot first."""
    database = _settings().endround_database
    try:
        replaced = files.restore(file, database, datetime.now(UTC))
    except files.UnusableDatabase as problem:
        sys.exit(str(problem))
    print(f"Restored {file} to {database}")
    if replaced:
        print(f"The database that was there is now {replaced}")


@app.command()
def doctor(
    ask_discord: Annotated[
        bool, typer.Option("--discord", help="Also ask Discord about the token and the application's settings.")
    ] = False,
) -> None:
    """Check the settings, the database and its backups. Exits with 1 if something needs putting right."""
    settings = _settings()
    findings = [_token(settings), _sqlite(), *_database(settings), *_backups(settings)]
    if ask_discord and settings.token:
        findings += _application(settings)
    for well, finding in findings:
        print(f"{'ok ' if well else 'FIX'}  {finding}")
    if not all(well for well, _ in findings):
        raise typer.Exit(1)


def _settings() -> "Settings":
    from bot.cli.settings import read_settings  # pydantic is slow to import

    return read_settings()


def _token(settings: "Settings") -> Finding:
    if not settings.token:
        return False, "DISCORD_TOKEN is not set, so `endround` opens only the practice table."
    if settings.token.count(".") != 2 or " " in settings.token:
        return False, "DISCORD_TOKEN does not look like a bot's token, which is three parts joined by dots."
    return True, "DISCORD_TOKEN is set. `endround doctor --discord` asks Discord about it."


def _sqlite() -> Finding:
    needed = ".".join(map(str, _OLDEST_SQLITE))
    return sqlite3.sqlite_version_info >= _OLDEST_SQLITE, f"SQLite is {sqlite3.sqlite_version}; {needed} is needed."


def _application(settings: "Settings") -> list[Finding]:
    import discord

    from bot.cli.serve import WRONG_TOKEN
    from bot.delivery import portal, reach
    from bot.delivery.messages import SEND_ERRORS

    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        application = asyncio.run(portal.read_application(settings.token))
    except discord.LoginFailure:
        return [(False, WRONG_TOKEN)]
    except SEND_ERRORS as error:
        return [(False, f"Discord can't be reached: {' '.join(str(error).split())[:300]}")]
    lacks_posts = settings.endround_read_posts and not portal.grants_posts(application)
    return [
        (True, f"Discord accepts the token. Invite the bot: {reach.invite(application.id)}"),
        *((False, problem) for problem in portal.problems(application)),
        *([(False, portal.POSTS_NOT_GRANTED)] if lacks_posts else []),
        *((True, advice) for advice in portal.advice(application)),
    ]


def _tables(path: Path, *, migrated: bool) -> Iterator[Finding]:
    from bot.store import recovery

    with files.connect(path) as db:
        damaged = list(recovery.damaged_tables(db))
        recovered = recovery.recovered_tables(db) if migrated else []
    for table in damaged:
        yield False, f"The table in channel {table} is damaged. Its next command puts its last good snapshot back."
    for table in recovered:
        yield True, f"The table in channel {table} was damaged, and has been recovered."
    if not damaged:
        yield True, "Every table can be read."


def _database(settings: "Settings") -> Iterator[Finding]:
    path = settings.endround_database
    try:
        with files.explained(f"The database {path} can't be used"):
            yield _room(path.parent, for_copy_of=path)
            if not path.exists():
                yield True, f"There is no database yet. The first start makes {path}."
                return
            files.refuse_emptied(path, settings.backup_folder)
            version, latest = files.check(path), len(files.migrations())
            if not os.access(path, os.W_OK):
                raise files.UnusableDatabase("this user may not write to it.")
            size = path.stat().st_size / _MEGABYTE
            yield True, f"The database {path} is sound: {size:,.1f} MB, version {version}."
            pending = f"Migrations pending: {latest - version}. The next start backs up, then applies them."
            yield True, pending if version < latest else "No migrations are pending."
            if version:
                yield from _tables(path, migrated=version == latest)
            yield True, "A bot is running on it." if files.is_claimed(path) else "No bot is running on it."
    except files.UnusableDatabase as problem:
        yield False, str(problem)


def _backups(settings: "Settings") -> Iterator[Finding]:
    folder, kept = settings.backup_folder, settings.endround_backups_kept
    yield True, f"The last {kept} daily backups are kept." if kept else "Daily backups are off."
    try:
        with files.explained(f"The backup folder {folder} can't be used"):
            yield _room(folder, for_copy_of=settings.endround_database)
            made = files.backups_of(settings.endround_database, folder)
            newest = max(made, key=lambda file: file.stat().st_mtime, default=None)
        if not newest:
            yield True, "There is no backup yet."
            return
        with files.explained(f"The newest backup, {newest}, can't be used"):
            files.check_backup(newest)
        yield True, f"The newest backup, {newest}, is sound."
    except files.UnusableDatabase as problem:
        yield False, str(problem)


def _room(folder: Path, *, for_copy_of: Path) -> Finding:
    nearest = next(each for each in (folder.absolute(), *folder.absolute().parents) if each.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        return False, f"{nearest} is not a folder that this user may write to."
    free = shutil.disk_usage(nearest).free
    needed = _SPARE_ROOM + (for_copy_of.stat().st_size if for_copy_of.exists() else 0)
    return free >= needed, f"{folder} has {free // _MEGABYTE:,} MB free; {needed // _MEGABYTE:,} MB is advised."
