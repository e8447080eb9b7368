"""The publisher's columns, read into our tables."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from io import BytesIO

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from engine.core.clock import NEW_YORK
from engine.core.errors import SourceError
from engine.sources.http import reading
from engine.sources.play_states import LINE_MOMENTS, SCORE_MOMENTS, STATE_COLUMNS, player_states, score_states
from engine.sources.plays import PLAY_COLUMNS, SHOT_COLUMNS, first_halves
from engine.sources.releases.injury_reports import REPORT_COLUMNS, report_changes
from engine.store.tables import (
    BOX,
    CALLED_OFF,
    COACHS_DECISION,
    COUNTED_SEASON_TYPES,
    EXHIBITION_TYPES,
    FINAL,
    GAMES,
    HALVES,
    PLAYER_STATES,
    PLAYERS,
    POSTPONED,
    REPORTS,
    SCHEDULED,
    SCORE_STATES,
    Table,
)

# Incremented whenever the same file would be read into other rows, so that the next sync reads every file again.
READER = 2

BOX_STATS = {
    "points": "pts",
    "rebounds": "reb",
    "assists": "ast",
    "steals": "stl",
    "blocks": "blk",
    "turnovers": "tov",
    "field_goals_made": "fgm",
    "field_goals_attempted": "fga",
    "three_point_field_goals_made": "fg3m",
    "three_point_field_goals_attempted": "fg3a",
    "free_throws_made": "ftm",
    "free_throws_attempted": "fta",
    "offensive_rebounds": "oreb",
    "defensive_rebounds": "dreb",
    "fouls": "pf",
}

Tables = list[tuple[Table, pd.DataFrame]]


def read_schedule(rows: pd.DataFrame) -> Tables:
    counts = rows.season_type.isin(COUNTED_SEASON_TYPES) & ~rows.type_id.isin(EXHIBITION_TYPES)
    # Playoff games are listed before their teams are known, under ids below one.
    rows = rows[counts & (rows.home_id > 0) & (rows.away_id > 0)]
    called_off = rows.status_type_name.str.contains(CALLED_OFF)
    final = rows.status_type_completed.fillna(False).astype(bool) & ~called_off
    tip = pd.to_datetime(rows.date, utc=True, format="ISO8601")
    games = rows.assign(
        tip=tip,
        day=tip.dt.tz_convert(NEW_YORK).dt.tz_localize(None).dt.normalize(),
        status=pd.Series(SCHEDULED, rows.index).mask(final, FINAL).mask(called_off, POSTPONED),
    )
    for side in ("home", "away"):
        games[f"{side}_score"] = pd.to_numeric(rows[f"{side}_score"]).where(final)
        games[f"{side}_half"] = _first_two_quarters(rows.get(f"{side}_linescores", pd.Series("", rows.index))).where(
            final
        )
    return [(GAMES, games)]


def _first_two_quarters(linescores: pd.Series) -> pd.Series:
    value = r"['\"]value['\"]: *([\d.]+)"
    quarters = linescores.map(str).astype("str").str.extract(rf"(?s){value}.*?{value}").astype(float)
    return quarters[0] + quarters[1]


def read_box(rows: pd.DataFrame) -> Tables:
    rows = rows[rows.athlete_id.notna() & rows.team_id.notna()]
    stats = rows[list(BOX_STATS)].apply(pd.to_numeric).rename(columns=BOX_STATS)
    minutes = pd.to_numeric(rows.minutes)
    # Some players who did not play lack the flag; they have no minutes and no stats.
    played = ~rows.did_not_play.fillna(False).astype(bool) & (minutes.notna() | (stats.fillna(0) != 0).any(axis=1))
    box = rows[["game_id", "athlete_id", "team_id"]].assign(
        **stats.fillna(0).mul(played, axis=0),
        minutes=minutes.where(played, 0),
        plus_minus=pd.to_numeric(rows.plus_minus, errors="coerce").fillna(0),
        starter=rows.starter.fillna(False),
        played=played,
        excused=~played & ~rows.reason.fillna(COACHS_DECISION).astype("str").str.upper().str.contains(COACHS_DECISION),
    )
    names = rows.rename(columns={"athlete_display_name": "name", "athlete_position_abbreviation": "position"})
    return [(BOX, box), (PLAYERS, names.assign(height=None, weight=None, born=None))]


def read_bios(rows: pd.DataFrame) -> Tables:
    rows = rows[rows.athlete_id.notna()]
    born = pd.to_datetime(rows.date_of_birth, utc=True, format="mixed", errors="coerce")
    bios = rows.rename(columns={"display_name": "name", "position_abbreviation": "position"})
    pick = pd.to_numeric(rows.get("draft_selection", pd.Series(0, rows.index)), errors="coerce").astype(float)
    return [(PLAYERS, bios.assign(draft_pick=pick.where(pick > 0), born=born.dt.tz_localize(None).dt.normalize()))]


def read_plays(plays: pd.DataFrame) -> Tables:
    tables = [(HALVES, first_halves(plays))]
    if set(STATE_COLUMNS) <= set(plays):
        tables.append((SCORE_STATES, score_states(plays, SCORE_MOMENTS)))
        tables.append((PLAYER_STATES, player_states(plays, LINE_MOMENTS)))
    return tables


@dataclass(frozen=True)
class ReleaseFile:
    pattern: str
    read: Callable[[pd.DataFrame], Tables]
    required: Iterable[str]
    optional: Iterable[str] = ()
    # Added to the season to name the stored part, where two files feed one table.
    suffix: str = ""

    def tables(self, content: bytes, name: str) -> Tables:
        try:
            file = pq.ParquetFile(BytesIO(content))
            columns = file.schema_arrow.names
            if missing := [column for column in self.required if column not in columns]:
                raise SourceError(f"The format of {name} has changed: it has no {', '.join(missing)}.")
            wanted = [column for column in (*self.required, *self.optional) if column in columns]
            rows = file.read(wanted).to_pandas(ignore_metadata=True)
        except (pa.ArrowException, OSError):
            raise SourceError(f"{name} is cut off or is not a Parquet file.") from None
        with reading(name):
            return [(table, table.conform(frame)) for table, frame in self.read(rows)]


SCHEDULE = ReleaseFile(
    "espn_nba_schedules/nba_schedule_{}.parquet",
    read_schedule,
    (
        *("game_id", "season", "season_type", "type_id", "date", "status_type_name", "status_type_completed"),
        *("home_id", "away_id", "home_score", "away_score"),
    ),
    optional=("home_linescores", "away_linescores"),
)
PLAYER_BOX = ReleaseFile(
    "espn_nba_player_boxscores/player_box_{}.parquet",
    read_box,
    (
        *("game_id", "athlete_id", "team_id", "athlete_display_name", "athlete_position_abbreviation"),
        *("starter", "did_not_play", "reason", "minutes", "plus_minus", *BOX_STATS),
    ),
)
BIOS = ReleaseFile(
    "espn_nba_player_core/player_core_{}.parquet",
    read_bios,
    ("athlete_id", "display_name", "position_abbreviation", "height", "weight", "date_of_birth"),
    optional=("draft_selection",),
    suffix="-bios",
)
PLAY_BY_PLAY = ReleaseFile(
    "espn_nba_pbp/play_by_play_{}.parquet",
    read_plays,
    PLAY_COLUMNS,
    optional=(*SHOT_COLUMNS, *STATE_COLUMNS),
)
INJURY_REPORTS = ReleaseFile(
    "nba_stats_injury_report/injury_report_{}.parquet",
    lambda rows: [(REPORTS, report_changes(rows))],
    REPORT_COLUMNS,
    optional=("category",),
)
RELEASE_FILES = (SCHEDULE, PLAYER_BOX, BIOS, PLAY_BY_PLAY, INJURY_REPORTS)
