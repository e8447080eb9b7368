"""What each server was last told about the players that it follows, and whether the news has moved on from that."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import update
from sqlalchemy.orm import Session

from bot.app.state.schema import Watch
from bot.app.state.servers import insert_if_new
from engine.domain.injuries import Status
from engine.domain.scoring import DRAFTKINGS
from engine.forecast.current import Forecast

# A move counts from this many DraftKings points, or this much of the chance to play.
POINTS_MOVE, CHANCE_MOVE = 3.0, 0.3
_KEY = "alert:"


@dataclass(frozen=True)
class Outlook:
    """A player's next game, by the injury list that was fetched at `seen_at`."""

    seen_at: datetime
    status: Status | None
    chance: float
    game_id: int
    team_id: int
    # The rest of his team's injury list.
    teammates: str
    # DraftKings points without the effects of opponent, rest and venue, so that two games compare.
    mean: float


def outlooks(forecast: Forecast, athlete_ids: set[int]) -> dict[int, Outlook]:
    """For those who are on a roster. Empty while there is no injury news."""
    projections, news = forecast.projections, forecast.news
    if news.injuries_at is None or not athlete_ids:
        return {}
    listed: dict[int, dict[int, Status]] = defaultdict(dict)
    for athlete_id in sorted(news.hurt.keys() & projections.row_of.keys()):
        listed[projections.rows[projections.row_of[athlete_id]].team_id][athlete_id] = news.hurt[athlete_id].status
    means, found = projections.points(DRAFTKINGS).mean, {}
    for athlete_id in athlete_ids & projections.row_of.keys():
        row = projections.row_of[athlete_id]
        record = projections.rows[row]
        team = listed[record.team_id]
        found[athlete_id] = Outlook(
            news.injuries_at,
            team.get(athlete_id),
            record.play_probability,
            record.game_id,
            record.team_id,
            ",".join(f"{mate}:{status}" for mate, status in team.items() if mate != athlete_id),
            float(means[row] * (1 - record.due_to_opponent - record.due_to_rest - record.due_to_venue)),
        )
    return found


def start_watch(session: Session, guild_id: int, athlete_id: int, now: Outlook) -> None:
    """Takes his present state as known to the server, unless it is watching him already."""
    insert_if_new(
        session, Watch, guild_id=guild_id, athlete_id=athlete_id, told_at=now.seen_at, untold_points=0, **vars(now)
    )


def observe(session: Session, watch: Watch, now: Outlook) -> None:
    """Brings `watch`, read in an earlier transaction, up to `now` in everything that is not itself an alert.

    Only a move that comes with a change in his team's injury list is news; retraining and a new opponent are not.
    """
    untold = watch.untold_points
    # The game that was just played has shown any move that was too small to announce.
    if now.game_id != watch.game_id and abs(untold) < POINTS_MOVE:
        untold = 0
    if now.team_id != watch.team_id or watch.status == Status.OUT:
        untold = 0
    elif now.teammates != watch.teammates and watch.mean is not None:
        untold += now.mean - watch.mean
    values: dict[str, Any] = {name: getattr(now, name) for name in ("game_id", "team_id", "teammates", "mean")}
    values |= {"untold_points": untold, "chance": now.chance if now.status == watch.status else watch.chance}
    if any(getattr(watch, name) != value for name, value in values.items()):
        values["seen_at"] = now.seen_at
        # Nothing is written if an alert has arrived, or another process has seen later news, since it was read.
        unchanged = update(Watch).filter_by(**_identity(watch), told_at=watch.told_at, seen_at=watch.seen_at)
        session.execute(unchanged.values(**values))
        for name, value in values.items():
            setattr(watch, name, value)


def status_is_news(watch: Watch, now: Outlook) -> bool:
    """Being ruled out or cleared always is. Any other change must move his chance far from what the server was told."""
    # An official word lapses when its game is over, which tells us nothing new.
    lapsed = now.status == Status.DAY_TO_DAY and watch.status in (Status.PROBABLE, Status.QUESTIONABLE, Status.DOUBTFUL)
    if now.status == watch.status or lapsed:
        return False
    cleared = now.status is None and watch.status != Status.PROBABLE
    return now.status == Status.OUT or cleared or abs(now.chance - watch.chance) >= CHANCE_MOVE


def alert_key(watch: Watch) -> str:
    """The same until an alert has arrived, whatever the news does meanwhile."""
    return f"{_KEY}{watch.athlete_id}:{watch.told_at.isoformat()}"


def note_sending(session: Session, watch: Watch, now: Outlook) -> None:
    """Stores what an alert is about to say. It counts as told only after `mark_told`."""
    says = {"status": now.status, "chance": now.chance, "at": now.seen_at.isoformat(), "points": watch.untold_points}
    session.execute(update(Watch).filter_by(**_identity(watch)).values(sending=says))


def mark_told(session: Session, guild_id: int, key: str) -> None:
    if key.startswith(_KEY):
        watch = session.get(Watch, (guild_id, int(key.split(":")[1])), with_for_update=True)
        if watch and (said := watch.sending) and alert_key(watch) == key:
            watch.status, watch.chance = said["status"], said["chance"]
            watch.told_at, watch.sending = datetime.fromisoformat(said["at"]), None
            watch.untold_points -= said["points"]


def _identity(watch: Watch) -> dict[str, int]:
    return {"guild_id": watch.guild_id, "athlete_id": watch.athlete_id}
