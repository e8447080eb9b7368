"""Posted picks: stored before tip-off, graded afterwards, and summed into a record."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta

from sqlalchemy import ColumnElement, case, delete, func, insert, or_, select, union, update
from sqlalchemy.orm import Session

from bot.app.state.schema import PostedDay, PostedGame, PostedPlayer
from bot.app.state.servers import SCORING_FORMAT
from engine.advice.grading import points_scored, winner
from engine.advice.picks import Picks
from engine.core.clock import season_of
from engine.domain.scoring import Scoring
from engine.models.snapshot import Snapshot

# Grades follow the league's stat corrections for this long.
CORRECTIONS = timedelta(days=3)
# The most days that one post reports on. Any more wait for the next.
DAYS_REPORTED = 3
_KEY = "picks:"

FAVOURITE = case((PostedGame.home_chance >= 0.5, PostedGame.home_id), else_=PostedGame.away_id)


@dataclass(frozen=True)
class Tally:
    """Sums over graded picks. Both absolute errors cover only players with a season average, so they compare."""

    day: date
    players: int = 0
    inside_range: int = 0
    void: int = 0
    compared: int = 0
    our_miss: float = 0
    average_miss: float = 0
    games: int = 0
    winners_called: int = 0
    # Games with a pick, of the winner or of a player, that has no grade yet.
    waiting: int = 0
    # Whether the misses are in category value, not fantasy points.
    in_categories: bool = False


def picks_key(day: date) -> str:
    return f"{_KEY}{day}"


def store_picks(session: Session, guild_id: int, picks: Picks, scoring: Scoring) -> None:
    """Replaces the picks of an earlier attempt that never arrived. Raises ValueError if the day was posted."""
    today = {"guild_id": guild_id, "day": picks.day}
    if (earlier := session.get(PostedDay, today)) is not None:
        if earlier.posted:
            raise ValueError(f"The picks of {picks.day} were posted and cannot be rewritten.")
        for table in (PostedPlayer, PostedGame, PostedDay):
            session.execute(delete(table).filter_by(**today))
    formula = SCORING_FORMAT.dump_python(scoring, mode="json")
    session.add(
        PostedDay(**today, season=season_of(picks.day), scoring=formula, stored_at=picks.freshness.now, posted=False)
    )
    players = [
        today
        | {"athlete_id": pick.athlete_id, "game_id": pick.game_id, "name": pick.player, "graded": False}
        | {"mean": pick.mean, "p10": pick.p10, "p90": pick.p90, "average": pick.average}
        for pick in {pick.athlete_id: pick for pick in (*picks.players, *picks.risers, *picks.wary)}.values()
    ]
    games = [
        today
        | {"game_id": game.game_id, "tip": game.tip, "home_id": game.home_id, "away_id": game.away_id}
        | {"home_chance": game.home_win_probability, "graded": False}
        for game in picks.games
    ]
    for table, rows in ((PostedPlayer, players), (PostedGame, games)):
        if rows:
            session.execute(insert(table), rows)


def mark_posted(session: Session, guild_id: int, key: str) -> None:
    if key.startswith(_KEY):
        day = date.fromisoformat(key.removeprefix(_KEY))
        session.execute(update(PostedDay).filter_by(guild_id=guild_id, day=day).values(posted=True))


def grade(session: Session, guild_id: int, snapshot: Snapshot) -> None:
    def open_to_grading(table: type[PostedPlayer] | type[PostedGame]) -> tuple[ColumnElement[bool], ...]:
        unsettled = or_(~table.graded, table.day > snapshot.last_day - CORRECTIONS)
        return PostedDay.guild_id == guild_id, *_on_posted_day(table), unsettled

    scorings: dict[date, Scoring] = {}
    for pick, posted in session.execute(select(PostedPlayer, PostedDay).where(*open_to_grading(PostedPlayer))).all():
        scoring = scorings[pick.day] = scorings.get(pick.day) or SCORING_FORMAT.validate_python(posted.scoring)
        if result := points_scored(snapshot, pick.game_id, posted.stored_at, pick.athlete_id, scoring):
            pick.graded, pick.actual = True, result.value
    for game, posted in session.execute(select(PostedGame, PostedDay).where(*open_to_grading(PostedGame))).all():
        if result := winner(snapshot, game.game_id, posted.stored_at):
            game.graded, game.winner_id = True, None if result.value is None else int(result.value)
            if game.winner_id:
                game.tip = snapshot.results[game.game_id].tip.to_pydatetime()


def tallies(session: Session, guild_id: int, since: date) -> list[Tally]:
    """For each day with a grade, oldest first."""
    pick, game = PostedPlayer, PostedGame
    players = select(
        pick.day,
        func.count(pick.actual).label("players"),
        count_where(pick.actual.between(pick.p10, pick.p90)).label("inside_range"),
        count_where(pick.actual.is_(None)).label("void"),
        func.count(pick.actual - pick.average).label("compared"),
        func.coalesce(func.sum(case((pick.average.is_not(None), func.abs(pick.actual - pick.mean)))), 0).label(
            "our_miss"
        ),
        func.coalesce(func.sum(func.abs(pick.actual - pick.average)), 0).label("average_miss"),
    ).where(pick.guild_id == guild_id, pick.graded, pick.day >= since)
    games = select(
        game.day,
        func.count(game.winner_id).label("games"),
        count_where(game.winner_id == FAVOURITE).label("winners_called"),
    ).where(game.guild_id == guild_id, game.graded, game.day >= since)
    days: dict[date, dict[str, object]] = {}
    for query in (players.group_by(pick.day), games.group_by(game.day)):
        for row in session.execute(query).mappings():
            days.setdefault(row["day"], {}).update(row)
    ungraded = union(
        *(
            select(table.day, table.game_id).where(table.guild_id == guild_id, ~table.graded, table.day >= since)
            for table in (pick, game)
        )
    )
    waiting = Counter(session.scalars(ungraded))
    posted = select(PostedDay.day, PostedDay.scoring).where(PostedDay.guild_id == guild_id, PostedDay.day >= since)
    valued = {day for day, scoring in session.execute(posted) if scoring.get("baseline") is not None}
    return [
        Tally(**days[day], waiting=waiting[day], in_categories=day in valued)  # type: ignore[arg-type]
        for day in sorted(days)
    ]


def take_unreported(session: Session, guild_id: int, today: date) -> tuple[list[Tally], date | None]:
    """The grades for today's post to report, and the latest earlier day that still has none.

    A day is reported again until a post that arrived has given all of its grades.
    """
    arrived = select(PostedDay).filter_by(guild_id=guild_id, posted=True)
    posted_days = arrived.with_only_columns(PostedDay.day).correlate(None)
    new = or_(PostedDay.reported_on.is_(None), PostedDay.reported_on.not_in(posted_days))
    days = {posted.day: posted for posted in session.scalars(arrived.where(PostedDay.day < today, new))}
    if not days:
        return [], None
    graded = {tally.day: tally for tally in tallies(session, guild_id, min(days)) if tally.day in days}
    reported = list(graded.values())[-DAYS_REPORTED:]
    finished = {tally.day for tally in reported if not tally.waiting}
    for day, posted in days.items():
        posted.reported_on = today if day in finished else None
    return reported, max(days.keys() - graded.keys(), default=None)


def count_where(condition: ColumnElement[bool]) -> ColumnElement[int]:
    return func.count(case((condition, 1)))


def _on_posted_day(table: type[PostedPlayer] | type[PostedGame]) -> tuple[ColumnElement[bool], ...]:
    return table.guild_id == PostedDay.guild_id, table.day == PostedDay.day, PostedDay.posted.is_(True)
