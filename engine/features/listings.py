"""Injury reports as model inputs: how a player is listed for a game, and how he has been listed lately."""

from collections.abc import Mapping
from enum import IntEnum

import numpy as np
import pandas as pd

from engine.domain.injuries import Cause, Injury, Kind, Region, Status
from engine.features.decay import Timeline, latest_before

FACTS = {"status": Status, "cause": Cause, "kind": Kind, "region": Region}
# The share of players with each status who played, in 2023 to 2025. Day-to-day is a mix of the official words.
USUAL_CHANCE = {
    Status.OUT: 0.0,
    Status.DOUBTFUL: 0.02,
    Status.QUESTIONABLE: 0.52,
    Status.DAY_TO_DAY: 0.6,
    Status.PROBABLE: 0.92,
    Status.AVAILABLE: 0.97,
}
UNLISTED_CHANCE = 0.95


class Report(IntEnum):
    """Which injury list a forecast has. ESPN's lacks the G League, and half of the official words."""

    NONE = 0
    ESPN = 1
    OFFICIAL = 2


def listed_facts(keys: pd.Series, injuries: Mapping[int, Injury]) -> pd.DataFrame:
    """The FACTS of each key's injury, with the index of `keys`; missing for one who is not listed."""
    facts = [[getattr(injury, fact) for fact in FACTS] for injury in injuries.values()]
    return pd.DataFrame(facts, list(injuries), list(FACTS), dtype=object).reindex(keys).set_axis(keys.index)


def usual_chance(rows: pd.DataFrame) -> np.ndarray:
    """[row]: the chance of being available by `status` alone."""
    return rows.status.astype(object).map(USUAL_CHANCE).astype(float).fillna(UNLISTED_CHANCE).to_numpy()


def listing_form(listings: pd.DataFrame, available: pd.DataFrame) -> pd.DataFrame:
    """A row for each listing, keyed as in Form, with his running record on the report after that game.

    `available` has the game_id and athlete_id of everyone who dressed fit to play.
    """
    rows = listings.merge(available.assign(available=1.0), how="left").sort_values("day", kind="stable")
    rows = rows.reset_index(drop=True)
    timeline, fit = Timeline(rows.athlete_id), rows.available.fillna(0).to_numpy()
    g_league, listed = (rows.cause == Cause.G_LEAGUE).to_numpy(), rows.status.notna().to_numpy()
    hurt, chance = listed & ~g_league, usual_chance(rows)
    out, in_doubt = hurt & (chance == 0), hurt & (rows.status == Status.QUESTIONABLE).to_numpy()
    surprise = pd.DataFrame({"sum": (fit - chance) * in_doubt, "count": in_doubt.astype(float)})
    by_team = surprise.groupby([rows.day, rows.team_id]).sum().reset_index()
    team_sums = Timeline(by_team.team_id).sums(by_team[["sum", "count"]].to_numpy(), 0.5 ** (1 / 60))
    by_team["team_beats_questionable"] = team_sums[:, 0] / (team_sums[:, 1] + 15)
    own_sums = timeline.sums(surprise.to_numpy(), 0.5 ** (in_doubt / 10))
    columns = {
        "listed_chance_last": chance,
        "available_last": fit,
        "g_league_last": g_league,
        "out_streak": timeline.sums(out, out),
        "listed_hurt_streak": timeline.sums(hurt, hurt),
        "unavailable_streak": timeline.sums(1 - fit, 1 - fit),
        "g_league_streak": timeline.sums(g_league, g_league),
        "g_league_ewm_3": timeline.means(g_league, 3),
        "g_league_ewm_15": timeline.means(g_league, 15),
        "listed_hurt_ewm_10": timeline.means(hurt, 10),
        "available_unhurt_ewm_2": timeline.means(fit, 2, ~hurt),
        "available_unlisted_ewm_5": timeline.means(fit, 5, ~listed),
        "available_listed_ewm_2": timeline.means(fit, 2, chance * listed > 0),
        "beats_questionable": own_sums[:, 0] / (own_sums[:, 1] + 3),
        "team_beats_questionable": rows[["day", "team_id"]].merge(by_team, how="left").team_beats_questionable,
    }
    return pd.DataFrame(columns, dtype=np.float32).assign(owner=rows.athlete_id, day=rows.day)


def listing_inputs(form: pd.DataFrame, slate: pd.DataFrame, last_game: pd.Series) -> pd.DataFrame:
    """[slate row, input], from `listing_form` and the slate's FACTS and `report`.

    `last_game` is the day of his team's last game. His record counts only if it reaches that day, since the stored
    reports can fall behind the box scores.
    """
    record = latest_before(form, slate.athlete_id, slate.day)
    record = record.drop(columns=["owner", "day"]).where(record.day >= last_game)
    codes = {
        fact: slate[fact].astype(object).map({value: code for code, value in enumerate(values)}).astype(float)
        for fact, values in FACTS.items()
    }
    return record.assign(**codes, listed_chance=usual_chance(slate), report=slate.report)
