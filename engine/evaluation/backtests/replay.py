"""Past days put through the live path: a trained snapshot, rosters and an injury list, with starters unknown."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime, time
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from engine.core.clock import NEW_YORK, slate_day
from engine.core.errors import InputError
from engine.core.progress import Progress
from engine.domain.counts import stat_lines_of
from engine.domain.injuries import Injury, Status
from engine.domain.news import INJURY_LISTS_KEPT, News, RosterSpot
from engine.domain.scoring import DRAFTKINGS
from engine.evaluation.backtests.monthly import MonthlyModels
from engine.evaluation.backtests.players import forecast_table, require_earlier_season
from engine.features.form import Form
from engine.features.slate import Knowing
from engine.forecast.current import Forecast, build_forecast
from engine.models.player.examples import Examples
from engine.models.records import RECORDS
from engine.models.snapshot import Snapshot
from engine.models.training import train
from engine.store.history import History
from engine.store.tables import REGULAR_SEASON

MORNING = time(10)
INJURED = "INACTIVE_INJURY"


@dataclass(frozen=True)
class Replay:
    """One season, with models trained before it began."""

    history: History
    season: int
    form: Form
    models: Snapshot

    @classmethod
    @contextmanager
    def of(cls, history: History, season: int, progress: Progress) -> Iterator["Replay"]:
        require_earlier_season(history, [season])
        opening = history.games.tip[history.games.season == season].min()
        with TemporaryDirectory() as folder:
            published = train(history.as_of(opening), Path(folder), opening, progress)
            yield cls(history, season, Form.of(history), Snapshot(published))

    @property
    def box(self) -> pd.DataFrame:
        """The regular season's box scores, with DraftKings `points`."""
        box = self.history.box
        box = box[(box.season == self.season) & (box.season_type == REGULAR_SEASON)]
        return box.assign(points=DRAFTKINGS.points(stat_lines_of(box)))

    def snapshot(self, now: datetime, *models: object) -> Snapshot:
        """The form and tables of that moment, with `models` in place of those trained before the season."""
        known = self.history.since(self.season - 1).as_of(now)
        form = self.form.latest(pd.Timestamp(slate_day(now)))
        return self.models.with_parts(lambda name: RECORDS[name](known), form, *models)

    def forecast(
        self, day: date, inactives: pd.DataFrame | None = None, monthly: MonthlyModels | None = None
    ) -> Forecast:
        """That morning's forecast. Without `inactives`, no news, as when offline; without `monthly`, no refit."""
        now = datetime.combine(day, MORNING, NEW_YORK)
        snapshot = self.snapshot(now, *(monthly.on(pd.Timestamp(day)) if monthly else ()))
        return build_forecast(snapshot, News() if inactives is None else self._news(day, now, inactives), now)

    def _news(self, day: date, now: datetime, inactives: pd.DataFrame) -> News:
        """A roster is all who dressed or were inactive. Only the injured are listed; the G League is not."""
        dressed = self.history.box[self.history.box.day == pd.Timestamp(day)]
        absent = inactives[inactives.game_id.isin(dressed.game_id)]
        listed = pd.concat([dressed, absent])[["team_id", "athlete_id"]].merge(self.history.players, how="left")
        rosters = {
            team_id: tuple(
                RosterSpot(spot.athlete_id, str(spot.name), str(spot.position)) for spot in spots.itertuples()
            )
            for team_id, spots in listed.groupby("team_id")
        }
        injured = inactives[inactives.reason == INJURED].merge(self.history.games[["game_id", "day"]])
        lists = {on.date(): frozenset(players) for on, players in injured.groupby("day").athlete_id}
        kept = {on: players for on, players in lists.items() if day - INJURY_LISTS_KEPT < on <= day}
        return News(rosters, dict.fromkeys(kept.get(day, ()), Injury(Status.OUT)), now, listed_on=kept)


def read_inactives(path: Path, history: History, season: int) -> pd.DataFrame:
    try:
        inactives = pd.read_parquet(path, columns=["game_id", "team_id", "athlete_id", "reason"])
    except ValueError:
        raise InputError(f"{path.name} must be Parquet with game_id, team_id, athlete_id and reason.") from None
    if not inactives.game_id.isin(history.games.game_id[history.games.season == season]).any():
        raise InputError(f"{path.name} has no games of {season}.")
    return inactives


def replay_live(replay: Replay, inactives: pd.DataFrame, every: int, progress: Progress) -> dict[str, float]:
    """Error and calibration of the live path on one game day in `every`.

    It is compared with the morning backtest of the same models on the same rows.
    """
    box, models, live = replay.box, replay.models, []
    examples = Examples.of(replay.history, replay.form, Knowing.MORNING)
    monthly = MonthlyModels(replay.form, examples, models.player_model, replay.season)
    days = sorted(set(box.day[box.game_id.isin(inactives.game_id)].dt.date))[1::every]
    for number, day in enumerate(days):
        progress(f"Replaying {day}", number, len(days))
        projections = replay.forecast(day, inactives, monthly).projections
        rows = pd.concat(
            [
                projections.frame[["game_id", "athlete_id", "day", "play_probability"]],
                pd.DataFrame(projections.points(DRAFTKINGS)._asdict()),
            ],
            axis=1,
        )
        live.append(rows[rows.day == pd.Timestamp(day)].drop(columns="day"))
    roster = pd.concat(live).merge(box[["game_id", "athlete_id", "played", "points"]], how="left")
    played = roster.played.fillna(False).astype(bool)

    months = monthly.forecasts(examples.slate.game_id.isin(roster.game_id))
    tested = pd.concat(forecast_table(slate, expected, models.distribution) for slate, expected in months)
    rows = roster[played].merge(tested[["game_id", "athlete_id", "mean"]].rename(columns={"mean": "tested"}))
    live_rmse, tested_rmse = (float(((rows[name] - rows.points) ** 2).mean() ** 0.5) for name in ("mean", "tested"))
    return {
        "days": len(days),
        "rows": len(rows),
        "rows_missed": int((box.played & box.game_id.isin(roster.game_id)).sum()) - len(rows),
        "live_rmse": live_rmse,
        "backtest_rmse": tested_rmse,
        "gap_percent": 100 * (live_rmse / tested_rmse - 1),
        "live_bias": float((rows["mean"] - rows.points).mean()),
        "live_coverage_80": float(rows.points.between(rows.p10, rows.p90).mean()),
        "names_per_roster": len(roster) / (2 * roster.game_id.nunique()),
        "said_would_play": float(roster.play_probability.mean()),
        "played": float(played.mean()),
        "play_brier": float(((roster.play_probability - played) ** 2).mean()),
    }
