"""Rosters inferred from box scores, and the inputs that predict availability when there is no injury news."""

import numpy as np
import pandas as pd

from engine.features.decay import latest_before
from engine.features.form import Form
from engine.features.inputs import schedule_inputs
from engine.features.teammates import TeamRosters

_OWN = [
    *(
        "minutes_ewm_3",
        "minutes_ewm_25",
        "minutes_last",
        "minutes_before_last",
        "played_last",
        "played_ewm_2",
        "played_ewm_10",
    ),
    *(
        "started_ewm_8",
        "dressed_ewm_5",
        "dressed_ewm_40",
        "games_since_break",
        "season_games",
        "career_games",
        "fantasy_points_ewm_8",
        "age",
    ),
    *("hurt_streak", "excused_last", "cut_short_last"),
]
_SCHEDULE = [
    *("log_games_missed", "log_days_away", "new_season", "team_season_games", "win_pct", "playoffs"),
    *("rest", "home"),
]
_INJURY_RISK = ["hurt_last", "hurt_ewm_30", "workload", "fouls_last", "abs_margin_last", "team_tenure"]
_LISTING_HABITS = ["injured_listed", "injured_listed_lately", "injured_relisted_share"]


def inferred_rosters(form: Form, games: pd.DataFrame) -> pd.DataFrame:
    """A slate: each row of `games` once for every player whose last box score was with that team.

    Only box scores from this season or the last count.
    """
    stints = form.players[["owner", "team_id", "season"]].drop_duplicates().rename(columns={"owner": "athlete_id"})
    stints = pd.concat([stints, stints.assign(season=stints.season + 1)]).drop_duplicates()
    slate = games.merge(stints, on=["team_id", "season"])
    last = latest_before(form.players[["owner", "day", "team_id", "season"]], slate.athlete_id, slate.day)
    return slate[(last.team_id == slate.team_id) & (last.season >= slate.season - 1)].reset_index(drop=True)


def health_inputs(form: Form, slate: pd.DataFrame) -> pd.DataFrame:
    """[slate row, input], for a slate whose `availability` is the chance that he is listed in the box score.

    The fewer players a team lists, the more of them are injured players listed to make up the numbers.
    """
    players, team = form.players_before(slate), latest_before(form.teams, slate.team_id, slate.day)
    rosters = TeamRosters(slate)
    players_listed = 1 + rosters.others(slate.availability.to_numpy())
    schedule = schedule_inputs(slate, players, team)[_SCHEDULE]
    own = pd.concat([players[_OWN], schedule], axis=1).assign(
        minutes_last_over_ewm_8=players.minutes_last / players.minutes_ewm_8
    )
    inputs = pd.concat([own, players[_INJURY_RISK], team[_LISTING_HABITS]], axis=1)
    inputs = inputs.assign(
        players_listed=players_listed, players_listed_minus_usual=players_listed - team.players_listed
    )
    if "starter" in slate:
        inputs = inputs.assign(
            starter=slate.starter, started_ewm_2=players.started_ewm_2, started_last=players.started_last
        )
    return inputs.astype(np.float32)
