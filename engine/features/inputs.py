"""The one feature path: form before a slate's day, plus the slate, gives the models' inputs."""

import numpy as np
import pandas as pd

from engine.features.contrasts import contrasts
from engine.features.decay import latest_before
from engine.features.depth_chart import depth_chart
from engine.features.form import LAST_SURROUNDINGS, SURROUNDINGS_MEMORY, Form, remembered
from engine.features.like_nights import like_nights
from engine.features.matchups import DEFENCE, matchups
from engine.features.player_form import LOAD_DAYS
from engine.features.team_form import ALLOWED
from engine.features.teammates import CROWD, Benches, lineup, minutes_share, rivalry, usual_minutes
from engine.store.tables import REGULAR_SEASON

_BOOKKEEPING = ["owner", "day", "season", "team_id", "team_games", "played_on"]
_OWN_TEAM = [
    *("was_home", "pace", "produces", "strength", "strength_lately", "allows_production", "league_production"),
    *("rotation", "churn", "heavy_minutes", "starter_changes", "close_rotation", "starters_minutes", "lopsided"),
]
_OPPONENT = [
    *(f"allows_{name}" for name in ALLOWED),
    "allows_lately",
    "pace",
    "strength",
    "strength_lately",
    "lopsided",
]
_AVERAGE_SIDE = {"impact": 0.0, "blocks": 0.02, "talent": 24.5, "size": 0.0, "stars_change": 0.0}
_AVERAGE_SIDE |= {"age": 26.9, "fouls": 0.081, "threes": 0.142, "steals": 0.03, "usage": 0.457, "depth": 241.0}


def slate_inputs(form: Form, slate: pd.DataFrame) -> pd.DataFrame:
    """A row of model inputs for each slate row, from games on earlier days only."""
    players = form.players_before(slate)
    team = latest_before(form.teams, slate.team_id, slate.day)
    # An opponent with no record, the off-season's average one included, is league-average: all zeros.
    opponent = latest_before(form.teams, slate.opponent_id, slate.day)[_OPPONENT + DEFENCE].fillna(0)
    around = form.surroundings(slate, players)
    usual = players[[name for life in SURROUNDINGS_MEMORY for name in remembered(life)]]
    changes = np.nan_to_num(np.tile(around.to_numpy(), len(SURROUNDINGS_MEMORY)) - usual.to_numpy())
    changes = pd.DataFrame(changes, slate.index, usual.columns)

    own = players.drop(columns=[*_BOOKKEEPING, *usual.columns])
    new_season = (players.season != slate.season).to_numpy()
    own["last_season_minutes"] = own.last_season_minutes.mask(new_season, own.season_minutes)
    own.loc[new_season, ["season_games", "games_since_break", "surplus_here"]] = 0
    own.loc[new_season, ["season_minutes", "season_output"]] = np.nan
    own.loc[players.team_id != slate.team_id, ["team_tenure", "surplus_here"]] = 0
    own["load"] *= (0.5 ** (((team.day - players.day).dt.days.clip(lower=0) + slate.rest) / LOAD_DAYS)).fillna(0)
    for name in LAST_SURROUNDINGS:
        own[f"{name}_last"] -= around[name]
    tonight = occasion(slate, players, team)
    absence = np.log1p(np.expm1(tonight.games_missed) + players.hurt_streak)
    parts = [
        own,
        around[list(CROWD)],
        changes,
        like_nights(form.nights, slate, players),
        depth_chart(form.nights, slate, players),
        team[_OWN_TEAM].add_prefix("team_"),
        opponent[_OPPONENT].add_prefix("opponent_"),
        matchups(players, opponent),
        tonight,
        rivalry(slate, players, absence),
        _sides(slate, players, around, changes.mates_stars_change_25, team.strength.fillna(0) - opponent.strength),
    ]
    if "starter" in slate:
        parts.append(lineup(slate, players))
    parts.append(contrasts(pd.concat(parts, axis=1)))
    values = np.concatenate([part.to_numpy(np.float32) for part in parts], axis=1)
    return pd.DataFrame(values, slate.index, [name for part in parts for name in part.columns], copy=False)


def occasion(slate: pd.DataFrame, players: pd.DataFrame, team: pd.DataFrame) -> pd.DataFrame:
    under_way = team.season == slate.season
    played = team.season_played.where(under_way, 0)
    return slate[["home", "rest", "opponent_rest", "last_three_span"]].assign(
        playoffs=slate.season_type != REGULAR_SEASON,
        season_played=played,
        win_share=team.win_share.where(under_way, 0.5),
        new_season=players.season != slate.season,
        new_team=players.team_id != slate.team_id,
        # Counted to the team's last game, so that a game next week does not look like a return from a lay-off.
        days_away=np.log1p((team.day - players.played_on).dt.days.clip(0, 400)),
        games_missed=np.log1p((team.team_games - players.team_games).where(players.team_id == slate.team_id, 0)),
    )


def _sides(
    slate: pd.DataFrame, players: pd.DataFrame, crowded: pd.DataFrame, stars_change: pd.Series, edge: pd.Series
) -> pd.DataFrame:
    """His share of the minutes, and how the two sides compare as they will dress."""
    own, benches = usual_minutes(players), Benches(slate)
    claimed = own * slate.present.to_numpy()
    weight = claimed / benches.total(claimed).clip(min=1)
    traits = {"impact": players.plus_minus_long, "blocks": players.blk_mid, "talent": players.output_25.fillna(10)}
    traits |= {"size": players["size"], "stars_change": stars_change, "age": players.age.fillna(25)}
    traits |= {
        "fouls": players.pf_mid,
        "threes": players.fg3a_mid,
        "steals": players.stl_mid,
        "usage": players.usage_mid,
    }
    sides = pd.DataFrame({name: benches.total(weight * trait.to_numpy()) for name, trait in traits.items()})
    sides["depth"] = benches.total(claimed)
    by_team = sides.groupby([slate.game_id.to_numpy(), slate.team_id.to_numpy()]).first()
    facing = by_team.reindex(pd.MultiIndex.from_frame(slate[["game_id", "opponent_id"]])).set_axis(slate.index)
    facing = facing.fillna(_AVERAGE_SIDE)
    sides = sides.set_axis(slate.index)
    share = minutes_share(players, crowded)
    impact_edge = sides.impact - facing.impact
    return facing.add_prefix("facing_").assign(
        side_impact=sides.impact,
        side_talent=sides.talent,
        side_age=sides.age,
        usual_minutes=own,
        minutes_share=share,
        output_share=share * players.production_mid,
        edge=edge,
        mismatch=(0.5 * edge + 25 * impact_edge + 5 * (slate.home - 0.5)).abs(),
    )
