"""The one feature path: form before a slate's day, plus the slate, gives the models' inputs.

Suffixes of input names:
- `_ewm_8`: exponentially weighted mean (EWMA) with a half-life of 8 games. `_lately`: one with a short half-life.
- `_per_min_short`, `_mid`, `_long`: a per-minute rate with a half-life of 120, 500 or 2000 minutes played, shrunk
  towards a newcomer's.
- `_last`, `_before_last`, `_third_last`: in that one box score. For LAST_GAME_CONTEXT, the last value minus tonight's.
- `_median_5`, `_max_5`, `_min_5`: over his last five box scores.
- `_vs_ewm_25`: tonight's value minus its own EWMA over his past games.
- `_minus_ewm_3`, `_over_ewm_8`: minus, or divided by, that EWMA of his minutes.
- `_close`: in games decided by at most 12 points. `_with_dnp`: counting a healthy DNP as zero minutes.
- `_residual`: actual minus what his form predicted. For `rate_residual`, in fantasy points a minute.
- `_x_`: an interaction, the product of the two.
- `_sample`: the log of the total weight of the games behind the `similar_lineup_` or `precedent_` inputs of that name.
- `_1`, `_5` on a `depth_` input: its half-life in games.

Prefixes:
- `team_`, `opponent_`: that team's form. `allows_` is what its defence concedes, as a share above the norm.
- `roster_`, `opposing_roster_`: over the players expected tonight, weighted by usual minutes.
- `teammates_`: over his teammates, weighted by availability. `same_size_` also weights them by closeness to his `size`,
  and `higher_role_` counts those who usually play more than he does.
- `log_`: log(1 + x).

`size` is a position scale on which a wing is zero, `shot_making` is points above an average shooter's on the same
shots, and `minutes_share` is his usual minutes, rescaled so that the team's add up to 240.
"""

import numpy as np
import pandas as pd

from engine.features.contrasts import contrasts
from engine.features.decay import latest_before
from engine.features.depth_chart import depth_chart
from engine.features.form import CONTEXT_HALF_LIVES, LAST_GAME_CONTEXT, Form, context_change_columns
from engine.features.matchups import DEFENCE, matchups
from engine.features.player_form import LOAD_DAYS
from engine.features.similar_lineups import similar_lineup_inputs
from engine.features.team_form import ALLOWED
from engine.features.teammates import (
    TEAMMATE_CONTEXT,
    TeamRosters,
    competition_inputs,
    lineup,
    minutes_share,
    usual_minutes,
)
from engine.store.tables import REGULAR_SEASON

_KEY_COLUMNS = ["owner", "day", "season", "team_id", "team_games", "played_on"]
_OWN_TEAM = [
    *(
        "was_home",
        "pace",
        "fantasy_points_for",
        "point_diff",
        "point_diff_lately",
        "allows_fantasy_points",
        "league_fantasy_points",
    ),
    *(
        "players_used",
        "minutes_volatility",
        "minutes_above_30",
        "starter_changes",
        "rotation_size_close",
        "starters_minutes",
        "blowout_tendency",
    ),
]
_OPPONENT = [
    *(f"allows_{name}" for name in ALLOWED),
    "allows_fantasy_points_lately",
    "pace",
    "point_diff",
    "point_diff_lately",
    "blowout_tendency",
]
_AVERAGE_ROSTER = {"plus_minus": 0.0, "blocks": 0.02, "fantasy_points": 24.5, "size": 0.0, "star_points_change": 0.0}
_AVERAGE_ROSTER |= {
    "age": 26.9,
    "fouls": 0.081,
    "threes": 0.142,
    "steals": 0.03,
    "usage": 0.457,
    "total_minutes": 241.0,
}


def slate_inputs(form: Form, slate: pd.DataFrame) -> pd.DataFrame:
    """[slate row, input] as float32, from games on earlier days only. A slate with `starter` gets lineup inputs too."""
    players = form.players_before(slate)
    team = latest_before(form.teams, slate.team_id, slate.day)
    # An opponent with no record, the off-season's average one included, is league-average: all zeros.
    opponent = latest_before(form.teams, slate.opponent_id, slate.day)[_OPPONENT + DEFENCE].fillna(0)
    context = form.context(slate, players)
    usual = players[[name for half_life in CONTEXT_HALF_LIVES for name in context_change_columns(half_life)]]
    changes = np.nan_to_num(np.tile(context.to_numpy(), len(CONTEXT_HALF_LIVES)) - usual.to_numpy())
    changes = pd.DataFrame(changes, slate.index, usual.columns)

    own = players.drop(columns=[*_KEY_COLUMNS, *usual.columns])
    new_season = (players.season != slate.season).to_numpy()
    own["last_season_minutes"] = own.last_season_minutes.mask(new_season, own.season_minutes)
    own.loc[new_season, ["season_games", "games_since_break", "rate_residual_this_team"]] = 0
    own.loc[new_season, ["season_minutes", "season_fantasy_points"]] = np.nan
    own.loc[players.team_id != slate.team_id, ["team_tenure", "rate_residual_this_team"]] = 0
    own["workload"] *= (0.5 ** (((team.day - players.day).dt.days.clip(lower=0) + slate.rest) / LOAD_DAYS)).fillna(0)
    for name in LAST_GAME_CONTEXT:
        own[f"{name}_last"] -= context[name]
    tonight = schedule_inputs(slate, players, team)
    absence = np.log1p(np.expm1(tonight.log_games_missed) + players.hurt_streak)
    parts = [
        own,
        context[list(TEAMMATE_CONTEXT)],
        changes,
        similar_lineup_inputs(form.game_log, slate, players),
        depth_chart(form.game_log, slate, players),
        team[_OWN_TEAM].add_prefix("team_"),
        opponent[_OPPONENT].add_prefix("opponent_"),
        matchups(players, opponent),
        tonight,
        competition_inputs(slate, players, absence),
        _roster_comparison(
            slate,
            players,
            context,
            changes.teammates_star_points_vs_ewm_25,
            team.point_diff.fillna(0) - opponent.point_diff,
        ),
    ]
    if "starter" in slate:
        parts.append(lineup(slate, players))
    parts.append(contrasts(pd.concat(parts, axis=1)))
    values = np.concatenate([part.to_numpy(np.float32) for part in parts], axis=1)
    return pd.DataFrame(values, slate.index, [name for part in parts for name in part.columns], copy=False)


def schedule_inputs(slate: pd.DataFrame, players: pd.DataFrame, team: pd.DataFrame) -> pd.DataFrame:
    """A row for each slate row: venue, rest, the stage of the season, and how long he has been out."""
    under_way = team.season == slate.season
    played = team.team_season_games.where(under_way, 0)
    return slate[["home", "rest", "opponent_rest", "last_three_span"]].assign(
        playoffs=slate.season_type != REGULAR_SEASON,
        team_season_games=played,
        win_pct=team.win_pct.where(under_way, 0.5),
        new_season=players.season != slate.season,
        new_team=players.team_id != slate.team_id,
        # Counted to the team's last game, so that a game next week does not look like a return from a lay-off.
        log_days_away=np.log1p((team.day - players.played_on).dt.days.clip(0, 400)),
        log_games_missed=np.log1p((team.team_games - players.team_games).where(players.team_id == slate.team_id, 0)),
    )


def _roster_comparison(
    slate: pd.DataFrame, players: pd.DataFrame, context: pd.DataFrame, star_points_change: pd.Series, edge: pd.Series
) -> pd.DataFrame:
    """His share of the minutes, and how the two teams compare given who is expected to dress."""
    own, rosters = usual_minutes(players), TeamRosters(slate)
    expected_minutes = own * slate.availability.to_numpy()
    weight = expected_minutes / rosters.total(expected_minutes).clip(min=1)
    traits = {
        "plus_minus": players.plus_minus_per_min_long,
        "blocks": players.blk_per_min_mid,
        "fantasy_points": players.fantasy_points_ewm_25.fillna(10),
    }
    traits |= {"size": players["size"], "star_points_change": star_points_change, "age": players.age.fillna(25)}
    traits |= {
        "fouls": players.pf_per_min_mid,
        "threes": players.fg3a_per_min_mid,
        "steals": players.stl_per_min_mid,
        "usage": players.usage_per_min_mid,
    }
    totals = pd.DataFrame({name: rosters.total(weight * trait.to_numpy()) for name, trait in traits.items()})
    totals["total_minutes"] = rosters.total(expected_minutes)
    by_team = totals.groupby([slate.game_id.to_numpy(), slate.team_id.to_numpy()]).first()
    opposing = by_team.reindex(pd.MultiIndex.from_frame(slate[["game_id", "opponent_id"]])).set_axis(slate.index)
    opposing = opposing.fillna(_AVERAGE_ROSTER)
    totals = totals.set_axis(slate.index)
    share = minutes_share(players, context)
    plus_minus_edge = totals.plus_minus - opposing.plus_minus
    return opposing.add_prefix("opposing_roster_").assign(
        roster_plus_minus=totals.plus_minus,
        roster_fantasy_points=totals.fantasy_points,
        roster_age=totals.age,
        usual_minutes=own,
        minutes_share=share,
        minutes_share_x_rate=share * players.fantasy_points_per_min_mid,
        point_diff_minus_opponent=edge,
        expected_abs_margin=(0.5 * edge + 25 * plus_minus_edge + 5 * (slate.home - 0.5)).abs(),
    )
