"""Every version of the official injury report, read into the changes between them."""

import pandas as pd

from engine.core.clock import NEW_YORK
from engine.domain.injuries import OFFICIAL_WORDS
from engine.domain.teams import team_spelt
from engine.store.tables import FILED, REPORTS

REPORT_COLUMNS = (
    *("report_datetime", "game_date", "away_team_abbr", "home_team_abbr", "team"),
    *("report_player_name", "current_status", "reason"),
)
_GAME, _SIDE = ["day", "home_id"], ["day", "team_id"]


def report_changes(rows: pd.DataFrame) -> pd.DataFrame:
    """The publisher's rows as REPORTS."""
    listed = _in_our_terms(rows)
    # A team with nobody to list has no rows, so each version of a game's report speaks for both of its teams.
    versions = listed[[*_GAME, "away_id", "at"]].drop_duplicates()
    versions = pd.concat(versions.assign(team_id=versions[side])[[*_SIDE, "at"]] for side in ("home_id", "away_id"))
    versions = versions.drop_duplicates().sort_values([*_SIDE, "at"], ignore_index=True)
    waiting = listed.loc[listed.waiting, [*_SIDE, "at", "waiting"]].drop_duplicates()
    filed = versions.merge(waiting, how="left").waiting.isna()
    teams = versions.assign(name="", status=pd.Series(FILED, versions.index).where(filed))

    players = listed[listed.status.notna() & (listed["name"] != "")].drop_duplicates([*_SIDE, "name", "at"])
    everyone = players[[*_SIDE, "name"]].drop_duplicates().merge(versions)
    states = pd.concat([everyone.merge(players[list(REPORTS.columns)], how="left"), teams])
    states = states.sort_values(list(REPORTS.key), ignore_index=True)
    said = states[["status", "reason"]].fillna("")
    first = ~states.duplicated([*_SIDE, "name"])
    changed = (said != said.shift()).any(axis=1)
    return states[changed.mask(first, states.status.notna() | (states["name"] == ""))]


def _in_our_terms(rows: pd.DataFrame) -> pd.DataFrame:
    def team_ids(names: pd.Series) -> pd.Series:
        return names.map({name: team.team_id for name in names.dropna().unique() if (team := team_spelt(name))})

    texts = (
        rows.reindex(columns=["report_player_name", "current_status", "reason", "category"]).astype("str").fillna("")
    )
    # In the hour that the clocks repeat, the later reading is the one that cannot show a report too early.
    at = pd.to_datetime(rows.report_datetime).dt.tz_localize(NEW_YORK, ambiguous=False, nonexistent="shift_forward")
    unnamed = texts[texts.report_player_name.str.match(r"(?i)\s*($|not ?yet)")]
    waiting = (unnamed.report_player_name + unnamed.current_status + unnamed.reason + unnamed.category).str.contains(
        r"(?i)not ?yet ?submitted"
    )
    listed = pd.DataFrame(
        {
            "day": pd.to_datetime(rows.game_date),
            "at": at.dt.tz_convert("UTC"),
            "team_id": team_ids(rows.team),
            "home_id": team_ids(rows.home_team_abbr),
            "away_id": team_ids(rows.away_team_abbr),
            "name": texts.report_player_name.str.strip(),
            "status": texts.current_status.str.strip().str.lower().map(OFFICIAL_WORDS).astype("str"),
            "reason": (texts.category + " - " + texts.reason).str.strip(" -"),
            "waiting": waiting.reindex(rows.index, fill_value=False),
        }
    ).dropna(subset=["day", "at", "team_id", "home_id", "away_id"])
    if len(rows) and not (listed.status.notna() | listed.waiting).sum() > len(rows) / 2:
        raise ValueError("most rows have no team or status that we know")
    return listed
