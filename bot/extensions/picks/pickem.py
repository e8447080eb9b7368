"""Members' picks of winners, and the standings."""

from dataclasses import dataclass
from datetime import date, datetime

from sqlalchemy import func, or_, select, update
from sqlalchemy.orm import Session

from bot.app.state.schema import MemberPick, PostedGame
from bot.app.state.servers import insert_if_new
from bot.extensions.picks.posted_picks import FAVOURITE, count_where
from engine.core.clock import slate_day
from engine.core.errors import InputError
from engine.domain.news import Phase
from engine.forecast.current import Forecast
from engine.store.tables import FINAL, POSTPONED

BOT_NAME = "Sixth Man"


@dataclass(frozen=True)
class Standing:
    name: str
    right: int
    picked: int
    # None for the bot.
    user_id: int | None = None


def posted_games(session: Session, guild_id: int, day: date) -> list[PostedGame]:
    games = select(PostedGame).filter_by(guild_id=guild_id, day=day).order_by(PostedGame.tip, PostedGame.game_id)
    return list(session.scalars(games))


def why_closed(game: PostedGame, forecast: Forecast | None, now: datetime) -> str | None:
    """None while it is open. The scoreboard is believed first, then the schedule, then the time that was posted."""
    tip, postponed, begun = game.tip, False, False
    if forecast:
        if stored := forecast.snapshot.results.get(game.game_id):
            tip, postponed, begun = stored.tip, stored.status == POSTPONED, stored.status == FINAL
        live = next((live for live in forecast.news.games if live.game_id == game.game_id), None)
        if live and not begun:
            tip, postponed, begun = live.tip, live.phase == Phase.POSTPONED, live.phase != Phase.SCHEDULED
    if postponed or slate_day(tip) != game.day:
        return "That game was postponed or moved to another day, so picks for it are void."
    return "That game has tipped off, so picks for it are closed." if begun or now >= tip else None


def pick_winner(
    session: Session,
    game: PostedGame | None,
    team_id: int,
    user_id: int,
    name: str,
    forecast: Forecast | None,
    now: datetime,
) -> dict[int, int]:
    """Returns all the member's picks of that day, by game."""
    if game is None or team_id not in (game.home_id, game.away_id):
        raise InputError("That game is no longer open for picks here.")
    if reason := why_closed(game, forecast, now):
        raise InputError(reason)
    member = {"guild_id": game.guild_id, "day": game.day, "user_id": user_id}
    choice = {"team_id": team_id, "picked_at": now}
    if not insert_if_new(session, MemberPick, **member, game_id=game.game_id, name=name, **choice):
        changed = update(MemberPick).filter_by(**member, game_id=game.game_id).where(MemberPick.team_id != team_id)
        session.execute(changed.values(**choice))
    return member_picks(session, game.guild_id, game.day, user_id)


def member_picks(session: Session, guild_id: int, day: date, user_id: int) -> dict[int, int]:
    """The team picked, by game."""
    picks = select(MemberPick).filter_by(guild_id=guild_id, day=day, user_id=user_id)
    return {pick.game_id: pick.team_id for pick in session.scalars(picks)}


def standings(session: Session, guild_id: int, since: date) -> list[Standing]:
    """Most right first, then fewest wrong. Void games count for nobody, nor does a pick made after tip-off."""
    game, pick = PostedGame, MemberPick
    decided = (game.guild_id == guild_id, game.day >= since, game.winner_id.is_not(None))
    same_game = (pick.guild_id == game.guild_id, pick.day == game.day, pick.game_id == game.game_id)
    scores = select(pick.user_id, count_where(pick.team_id == game.winner_id), func.count(), func.max(pick.day))
    scores = scores.where(or_(pick.picked_at.is_(None), pick.picked_at < game.tip))
    table = []
    for user_id, right, picked, last_day in session.execute(scores.where(*decided, *same_game).group_by(pick.user_id)):
        name = session.scalar(select(pick.name).filter_by(guild_id=guild_id, day=last_day, user_id=user_id).limit(1))
        table.append(Standing(name or "", right, picked, user_id))
    right, picked = session.execute(
        select(count_where(game.winner_id == FAVOURITE), func.count()).where(*decided)
    ).one()
    if picked:
        table.append(Standing(BOT_NAME, right, picked))
    return sorted(table, key=lambda standing: (-standing.right, standing.picked))
