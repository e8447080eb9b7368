"""A night of games from the release files, served as ESPN's scoreboard and summaries as they stood at any moment."""

from datetime import timedelta

import numpy as np
import pandas as pd

from engine.core.clock import NEW_YORK
from engine.domain.game_state import period_at, period_end
from engine.sources.play_states import player_states
from tests.espn_payloads import event

# A second of play takes this many, and halftime is a break on top of that.
PACE, HALF, BREAK = 2.5, 1440, 900
RELEASE_NAMES = {"minutes": "minutes", "pts": "points", "reb": "rebounds", "ast": "assists", "stl": "steals"}
RELEASE_NAMES |= {"blk": "blocks", "tov": "turnovers", "fgm": "field_goals_made", "fga": "field_goals_attempted"}
RELEASE_NAMES |= {"fg3m": "three_point_field_goals_made", "fg3a": "three_point_field_goals_attempted"}
RELEASE_NAMES |= {"ftm": "free_throws_made", "fta": "free_throws_attempted", "oreb": "offensive_rebounds"}
RELEASE_NAMES |= {"dreb": "defensive_rebounds", "pf": "fouls"}
_COLUMNS = {
    "minutes": "{minutes:.0f}",
    "points": "{pts:.0f}",
    "fieldGoalsMade-fieldGoalsAttempted": "{fgm:.0f}-{fga:.0f}",
    "threePointFieldGoalsMade-threePointFieldGoalsAttempted": "{fg3m:.0f}-{fg3a:.0f}",
    "freeThrowsMade-freeThrowsAttempted": "{ftm:.0f}-{fta:.0f}",
    "rebounds": "{reb:.0f}",
    "assists": "{ast:.0f}",
    "turnovers": "{tov:.0f}",
    "steals": "{stl:.0f}",
    "blocks": "{blk:.0f}",
    "offensiveRebounds": "{oreb:.0f}",
    "defensiveRebounds": "{dreb:.0f}",
    "fouls": "{pf:.0f}",
}


class ReplayedGame:
    def __init__(self, row, tip, box, plays):
        self.game_id, self.home_id, self.away_id, self.tip = int(row.game_id), int(row.home_id), int(row.away_id), tip
        self.final_score = (int(row.home_score), int(row.away_score))
        box = box.rename(columns={theirs: ours for ours, theirs in RELEASE_NAMES.items()})
        self.box = box.fillna(dict.fromkeys(RELEASE_NAMES, 0)).set_index(box.athlete_id.astype(int))
        left = [
            sum(float(part) * 60**n for n, part in enumerate(clock.split(":")[::-1]))
            for clock in plays.clock_display_value
        ]
        self.plays = plays.assign(seconds=period_end(plays.period_number.to_numpy(int)) - left)
        self.length = int(period_end(int(plays.period_number.max())))
        self._written = [_play(number, play) for number, play in enumerate(self.plays.itertuples())]

    def moment(self, seconds):
        """When that many seconds have been played."""
        return self.tip + timedelta(seconds=seconds * PACE + BREAK * (seconds > HALF))

    def summary(self, now):
        elapsed = (now - self.tip).total_seconds()
        if elapsed <= 0:
            return {"header": event(self.game_id, self.home_id, self.away_id, self.tip)}
        seconds = min(max(min(elapsed / PACE, HALF), (elapsed - BREAK) / PACE), self.length)
        status = {HALF: "HALFTIME", self.length: "FINAL"}.get(seconds, "IN_PROGRESS")
        period = int(period_at(np.array(seconds)))
        seen = ((self.plays.seconds <= seconds) & (self.plays.period_number <= period)).to_numpy()
        plays = self.plays[seen]
        if status == "FINAL":
            score, lines = self.final_score, self.box[self.box.minutes > 0].assign(on_floor=self.box.starter)
        else:
            score = (int(plays.home_score.max()), int(plays.away_score.max()))
            lines = player_states(plays, np.array([seconds])).set_index("athlete_id")
        header = event(self.game_id, self.home_id, self.away_id, self.tip, status, score, period=period)
        left = int(period_end(period) - seconds)
        header["status"]["displayClock"] = f"{left // 60}:{left % 60:02}"
        # The order of the stats varies, as ESPN's has.
        keys = np.random.default_rng(int(seconds)).permutation(list(_COLUMNS)).tolist()
        lines = lines.to_dict("index")
        teams = [
            {
                "team": {"id": str(team_id)},
                "statistics": [{"keys": keys, "athletes": self._athletes(team_id, keys, lines)}],
            }
            for team_id in (self.away_id, self.home_id)
        ]
        return {
            "header": header,
            "boxscore": {"players": teams},
            "plays": [play for play, shown in zip(self._written, seen, strict=True) if shown],
        }

    def _athletes(self, team_id, keys, lines):
        box = self.box
        return [
            {
                "athlete": {"id": str(who), "displayName": name},
                "starter": bool(starter),
                "active": who in lines and bool(lines[who]["on_floor"]),
                "didNotPlay": who not in lines,
                "stats": [_COLUMNS[key].format(**lines[who]) for key in keys] if who in lines else [],
            }
            for who, name, starter, team in zip(
                box.index, box.athlete_display_name, box.starter, box.team_id, strict=True
            )
            if team == team_id
        ]


def _play(number, play):
    written = {
        "id": str(number),
        "type": {"text": play.type_text},
        "text": play.text if pd.notna(play.text) else "",
        "period": {"number": int(play.period_number)},
        "clock": {"displayValue": play.clock_display_value},
        "homeScore": int(play.home_score),
        "awayScore": int(play.away_score),
        "scoringPlay": bool(play.scoring_play),
        "shootingPlay": bool(play.shooting_play),
        "scoreValue": int(play.score_value),
        "participants": [
            {"athlete": {"id": str(int(who))}} for who in (play.athlete_id_1, play.athlete_id_2) if pd.notna(who)
        ],
    }
    return written | ({"team": {"id": str(int(play.team_id))}} if pd.notna(play.team_id) else {})


def night_of_games(releases, day, days_later=0):
    """With `days_later` they are played again under new ids, for releases that end before the night."""
    schedule = pd.read_parquet(releases / "espn_nba_schedules" / "nba_schedule_2025.parquet")
    schedule["tip"] = pd.to_datetime(schedule.date)
    games = schedule[schedule.tip.dt.tz_convert(NEW_YORK).dt.date == day].sort_values(["tip", "game_id"])
    box, plays = (
        pd.read_parquet(releases / name, filters=[("game_id", "in", games.game_id.tolist())])
        for name in ("espn_nba_player_boxscores/player_box_2025.parquet", "espn_nba_pbp/play_by_play_2025.parquet")
    )
    return [
        ReplayedGame(
            row._replace(game_id=row.game_id * (10 if days_later else 1)),
            row.tip.to_pydatetime() + timedelta(days=days_later),
            box[box.game_id == row.game_id],
            plays[plays.game_id == row.game_id],
        )
        for row in games.itertuples()
    ]


def serve(loopback, games, now):
    """Returns the summaries, which a test may change before they are asked for."""
    summaries = [game.summary(now) for game in games]
    day = games[0].tip.astimezone(NEW_YORK)
    loopback.routes[f"/scoreboard?dates={day:%Y%m%d}"] = {"events": [summary["header"] for summary in summaries]}
    loopback.routes |= {f"/summary?event={game.game_id}": one for game, one in zip(games, summaries, strict=True)}
    return summaries
