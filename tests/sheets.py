from bot.table.games import game_of


def write(sheet, line, **how):
    """Write a stats line onto a sheet of any game."""
    return game_of(sheet).STATS.write(sheet, line, **how)
