"""Who is on a team's books, and the inputs that say whether he will turn up when there is no injury news."""

import numpy as np
import pandas as pd

from engine.features.decay import latest_before
from engine.features.form import Form
from engine.features.inputs import occasion
from engine.features.teammates import Benches

_OWN = [
    *("minutes_3", "minutes_25", "minutes_last", "minutes_before_last", "played_last", "played_2", "played_10"),
    *("started_8", "attended_5", "attended_40", "games_since_break", "season_games", "experience", "output_8", "age"),
    *("hurt_streak", "excused_last", "cut_short_last"),
]
_OCCASION = [
    *("games_missed", "days_away", "new_season", "season_played", "win_share", "playoffs"),
    *("rest", "home"),
]
_WEAR = ["hurt_last", "hurt_30", "load", "fouls_last", "margin_last", "team_tenure"]
_HABITS = ["names_hurt", "names_hurt_lately", "keeps_naming"]


def on_the_books(form: Form, games: pd.DataFrame) -> pd.DataFrame:
    """Each game's row once for everyone whose last box score, this season or last, was with that team."""
    stints = form.players[["owner", "team_id", "season"]].drop_duplicates().rename(columns={"owner": "athlete_id"})
    stints = pd.concat([stints, stints.assign(season=stints.season + 1)]).drop_duplicates()
    slate = games.merge(stints, on=["team_id", "season"])
    last = latest_before(form.players[["owner", "day", "team_id", "season"]], slate.athlete_id, slate.day)
    return slate[(last.team_id == slate.team_id) & (last.season >= slate.season - 1)].reset_index(drop=True)


def attendance_inputs(form: Form, slate: pd.DataFrame, known_on: pd.Series, games_ahead: np.ndarray) -> pd.DataFrame:
    """For a game that is `games_ahead` after the team's next, as things stand on the morning of `known_on`."""
    standing = slate.assign(day=known_on)
    players = form.players_before(standing)
    team = latest_before(form.teams, slate.team_id, standing.day)
    inputs = _standing(slate, players, team).assign(plays_tomorrow=slate.plays_tomorrow, games_ahead=games_ahead)
    return inputs.astype(np.float32)


def fitness_inputs(form: Form, slate: pd.DataFrame) -> pd.DataFrame:
    """For a slate whose `present` is the chance that he is named. The shorter the list, the more of it is padding."""
    players, team = form.players_before(slate), latest_before(form.teams, slate.team_id, slate.day)
    benches = Benches(slate)
    named = 1 + benches.others(slate.present.to_numpy())
    inputs = pd.concat([_standing(slate, players, team), players[_WEAR], team[_HABITS]], axis=1)
    inputs = inputs.assign(named=named, extra_names=named - team.named)
    if "starter" in slate:
        inputs = inputs.assign(starter=slate.starter, started_2=players.started_2, started_last=players.started_last)
    return inputs.astype(np.float32)


def _standing(slate: pd.DataFrame, players: pd.DataFrame, team: pd.DataFrame) -> pd.DataFrame:
    inputs = pd.concat([players[_OWN], occasion(slate, players, team)[_OCCASION]], axis=1)
    return inputs.assign(last_night_share=players.minutes_last / players.minutes_8)
