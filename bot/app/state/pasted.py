"""A pasted league, as its row holds it."""

from dataclasses import replace

from pydantic import TypeAdapter

from bot.app.state.schema import LeagueLink, Manager
from engine.domain.pasted_league import PastedLeague

_FORMAT = TypeAdapter(PastedLeague)


def pasted_of(link: LeagueLink) -> PastedLeague:
    """Call it while the link's session is open."""
    return _FORMAT.validate_python(link.pasted)


def store_pasted(link: LeagueLink, pasted: PastedLeague) -> None:
    link.pasted = _FORMAT.dump_python(pasted, mode="json", exclude_defaults=True)


def without_member(pasted: PastedLeague, manager: Manager) -> PastedLeague:
    """Without the rosters that he pasted as his own, and the moves and scores of those teams."""
    own = {own_key(manager.user_id), *manager.pasted_keys}
    keys = own | {old for old, new in pasted.rekeyed.items() if new in own}
    for key in own:
        pasted = pasted.without_team(key)[0]
    return replace(
        pasted,
        transactions=tuple(
            one for one in pasted.transactions if not any({move.from_team, move.to_team} & keys for move in one.moves)
        ),
        scores=tuple(one for one in pasted.scores if not any(side.team_key in keys for side in one.sides)),
    )


def own_key(user_id: int | str | None) -> str:
    """The key of a team that a member's own paste began."""
    return f"member-{user_id}"
