"""Who was on each roster for a game, and how the official report listed him at a given moment."""

from datetime import timedelta

import pandas as pd

from engine.core.clock import NEW_YORK
from engine.domain.injuries import Status, injury_from
from engine.domain.matching import ExternalPlayer, match_players
from engine.store.matching import stored_players
from engine.store.tables import MATCHED_REPORTS, POSTPONED, ROSTERS, WHOLE_TEAM

# A game's listing is the report as of this New York time, or BEFORE_TIP if that is earlier.
LISTING_TIME, BEFORE_TIP = timedelta(hours=17, minutes=30), timedelta(minutes=30)
SIDE = ["game_id", "team_id"]
_TYPED = ["cause", "kind", "region"]


def sides_of(games: pd.DataFrame) -> pd.DataFrame:
    """Two rows for each game that was not called off: game_id, day, season, tip, status and team_id."""
    games = games[games.status != POSTPONED]
    columns = ["game_id", "day", "season", "tip", "status"]
    return games.melt(columns, ["home_id", "away_id"], value_name="team_id").drop(columns="variable")


def matched_reports(
    reports: pd.DataFrame, games: pd.DataFrame, box: pd.DataFrame, players: pd.DataFrame
) -> pd.DataFrame:
    """REPORTS as MATCHED_REPORTS, less the names and games that we do not know yet."""
    rows = reports.merge(sides_of(games)[[*SIDE, "day", "season"]], on=["day", "team_id"])
    if rows.empty or box.empty:
        return MATCHED_REPORTS.empty()
    names = rows.loc[rows["name"] != "", ["name", "team_id", "season"]].drop_duplicates()
    externals = [ExternalPlayer(name, team, season=season) for name, team, season in names.itertuples(index=False)]
    index, past_teams = stored_players(box, players)
    matches = match_players(index, externals, past_teams=past_teams)
    names["athlete_id"] = pd.array([player and player.athlete_id for player in matches], "Int64")
    rows = rows.merge(names, how="left")
    rows.loc[rows["name"] == "", "athlete_id"] = WHOLE_TEAM
    # When the spelling of a name changes, the old one leaves the report just as the new one joins it.
    return MATCHED_REPORTS.conform(rows.dropna(subset="athlete_id").sort_values("status", na_position="first"))


def reported_rosters(
    reports: pd.DataFrame, box: pd.DataFrame, cutoffs: pd.Series, *, empty_lists: bool = False
) -> pd.DataFrame:
    """ROSTERS for the games in `cutoffs` that have a report: all who are in the box score or on any version of it.

    `cutoffs` is indexed by game id, and gives the moment of the statuses. With `empty_lists`, a team that has filed
    also has a row for WHOLE_TEAM, as it may have nobody to list.
    """
    reports = reports[reports.game_id.isin(cutoffs.index)]
    who = [*SIDE, "athlete_id"]
    known = reports[reports["at"] <= cutoffs.reindex(reports.game_id).array]
    latest = known.sort_values("at").drop_duplicates(who, keep="last")
    filed = latest.loc[(latest.athlete_id == WHOLE_TEAM) & latest.status.notna(), SIDE].assign(reported=True)
    named = reports[reports.athlete_id != WHOLE_TEAM].sort_values("at")
    everyone = pd.concat([named[who], box.loc[box.game_id.isin(reports.game_id), who]])
    rows = everyone.merge(latest, on=who, how="left").merge(filed, on=SIDE, how="left")
    rows = ROSTERS.conform(rows.assign(reported=rows.reported.notna()))
    return pd.concat([rows, filed.assign(athlete_id=WHOLE_TEAM)], ignore_index=True) if empty_lists else rows


def listings_of(games: pd.DataFrame, box: pd.DataFrame, reports: pd.DataFrame, imported: pd.DataFrame) -> pd.DataFrame:
    """ROSTERS for `games`, with day, season, cause, kind and region. An imported roster wins over the report's."""
    imported = imported[imported.game_id.isin(games.game_id)]
    evening = (games.day + LISTING_TIME).dt.tz_localize(NEW_YORK).dt.tz_convert("UTC")
    cutoffs = evening.clip(upper=games.tip - BEFORE_TIP).set_axis(games.game_id)
    rows = pd.concat([without_sides(reported_rosters(reports, box, cutoffs), imported), imported])
    reasons = rows.reason.where(rows.status.notna()).dropna().unique()
    injuries = [vars(injury_from(Status.OUT, reason)) for reason in reasons]
    typed = pd.DataFrame(injuries, reasons, _TYPED, dtype=object).map(str, na_action="ignore").astype("str")
    rows = ROSTERS.conform(rows).join(typed, on="reason").merge(games[["game_id", "day", "season"]], on="game_id")
    return rows.sort_values(["day", *SIDE, "athlete_id"], ignore_index=True)


def without_sides(rows: pd.DataFrame, others: pd.DataFrame) -> pd.DataFrame:
    """`rows` less those of a team and game that `others` has."""
    return rows[~pd.MultiIndex.from_frame(rows[SIDE]).isin(pd.MultiIndex.from_frame(others[SIDE].drop_duplicates()))]
