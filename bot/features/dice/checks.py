"""What the games' own rolls share. They use the caller's sheet where there is one, and else change no table."""

from bot.session import naming
from bot.session.context import Visit
from rules.chance import Cup, read_faces


async def has_sheet(visit: Visit | None, who: str | None) -> bool:
    return visit is not None and bool(who or (visit.is_gm and visit.state.combatants) or await naming.usual(visit))


def put_in(visit: Visit | None, cup: Cup, rolled: str | None) -> None:
    if rolled:
        cup.put_in(None, visit.hand_rolled(rolled) if visit else read_faces(rolled))
