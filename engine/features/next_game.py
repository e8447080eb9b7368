"""The inputs that say who will be available for his team's next game.

Slates here have `on_roster` (the roster is known, not inferred from box scores), `report`, and the listed FACTS.
"""

import numpy as np
import pandas as pd

from engine.domain.injuries import Cause
from engine.features.availability import health_inputs
from engine.features.decay import latest_before
from engine.features.form import Form
from engine.features.listings import listing_inputs, usual_chance
from engine.features.teammates import TeamRosters

_OWN = ["owner", "day", "team_id", "season", "minutes_with_dnp_ewm_2", "minutes_with_dnp_ewm_6", "career_games"]
UNDRAFTED = 61
# For this many games, his place in the draft says more than his own numbers do.
ROOKIE_GAMES = 5
# Roughly the minutes that a first pick plays at once, and the picks over which they halve.
FIRST_PICK_MINUTES, PICKS_TO_HALVE = 28, 15


def draft_picks(form: Form, slate: pd.DataFrame) -> pd.Series:
    """[slate row]: his overall pick, or UNDRAFTED."""
    return slate.athlete_id.map(form.bios.set_index("athlete_id").draft_pick).astype(float).fillna(UNDRAFTED)


def years_away(form: Form, slate: pd.DataFrame) -> pd.Series:
    """[slate row]: the years since he last played; missing if he never has."""
    last = latest_before(form.players[["owner", "day", "played_on"]], slate.athlete_id, slate.day)
    return (slate.day - last.played_on).dt.days / 365


def next_game_inputs(form: Form, slate: pd.DataFrame) -> pd.DataFrame:
    """[slate row, input]: his form and listing, and his place among the teammates who are likely to be there."""
    own = latest_before(form.players[_OWN], slate.athlete_id, slate.day)
    team = latest_before(form.teams[["owner", "day", "point_diff"]], slate.team_id, slate.day)
    opponent = latest_before(form.teams[["owner", "day", "point_diff"]], slate.opponent_id, slate.day)
    listing, chance = listing_inputs(form.listings, slate, team.day), usual_chance(slate)
    health, pick = health_inputs(form, slate.assign(availability=chance)), draft_picks(form, slate)
    # Last spring's benchings and rest days say little about a new season.
    role = ((own.minutes_with_dnp_ewm_2 + own.minutes_with_dnp_ewm_6) / 2).where(
        own.season == slate.season, health.minutes_ewm_25
    )
    role = role.astype(float).fillna(FIRST_PICK_MINUTES * 0.5 ** (pick / PICKS_TO_HALVE)).to_numpy()
    rosters, was_there = TeamRosters(slate), (health.log_games_missed == 0).to_numpy() & (health.hurt_last == 0)
    roles = rosters.by_slot(role)
    ahead = rosters.rows(np.matvec(roles[:, None, :] > roles[:, :, None], rosters.by_slot(chance)))
    others = {
        "role_minutes": role,
        "draft_pick": pick,
        "rookie_pick": pick.where(own.career_games.fillna(0) < ROOKIE_GAMES),
        "years_away": years_away(form, slate),
        "new_team": own.team_id != slate.team_id,
        "teammates_ahead": ahead,
        "teammates_role_minutes": rosters.others(chance * role),
        "teammates_lost": rosters.others((1 - chance) * was_there.to_numpy()),
        "teammates_lost_minutes": rosters.others((1 - chance) * was_there.to_numpy() * role),
        "teammates_back": rosters.others(chance * ~was_there.to_numpy()),
        "teammates_usually_dressed": rosters.others(chance * health.dressed_ewm_5.fillna(0.5).to_numpy()),
        "teammates_listed": rosters.others(slate.status.notna().to_numpy(float)),
        "teammates_in_g_league": rosters.others((slate.cause == Cause.G_LEAGUE).to_numpy(float)),
        "edge": team.point_diff - opponent.point_diff + 5 * (slate.home - 0.5),
        "plays_tomorrow": slate.plays_tomorrow,
        "on_roster": slate.on_roster,
    }
    return pd.concat([health, listing, pd.DataFrame(others, slate.index)], axis=1).astype(np.float32)
