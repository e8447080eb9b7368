"""The rosters and injuries that were known at a past moment, for replays and backtests."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import numpy as np
import pandas as pd

from engine.core.clock import season_of, slate_day
from engine.domain.injuries import Cause, Injury, Status, injury_from
from engine.domain.news import News, RosterSpot
from engine.store.history import GAME_LENGTH, History
from engine.store.listings import SIDE, listings_of, reported_rosters, sides_of, without_sides
from engine.store.tables import ROSTERS, WHOLE_TEAM

# An older game says too little of who is on a team, or hurt.
RECENT = timedelta(days=14)
# The share of players in doubt for whom ESPN's list gives the official word.
WORD_SHOWN = 0.5


def past_news(history: History, now: datetime, rosters: pd.DataFrame | None = None) -> News:
    """Each team's roster and statuses for its latest game up to the day of `now`. `history` must not be cut at `now`.

    `rosters` is ROSTERS, by default the imported ones, and counts from the start of its game's day. Where it has
    nothing, the reports count as they stood at `now`. Before a team's first game, that game's roster and who is Out
    for it count as known.
    """
    imported = history.rosters if rosters is None else rosters
    today = pd.Timestamp(slate_day(now))
    sides = sides_of(history.games[history.games.season == season_of(slate_day(now))]).sort_values("tip")
    sides["over"] = sides.tip <= now - GAME_LENGTH
    played = history.box[history.box.game_id.isin(sides.game_id[sides.over & (sides.day >= today - RECENT)])]

    recent, openers = sides[sides.day.between(today - RECENT, today + timedelta(1))], sides.drop_duplicates("team_id")
    imported = ROSTERS.conform(imported[imported.game_id.isin(pd.concat([recent, openers]).game_id)])
    rows = _recent_rows(history, recent, imported, played, now)
    openers = openers[~openers.over & ~openers.team_id.isin(rows.team_id[rows.whole & rows.reported])]
    if len(openers):
        opening = _opening_rows(history, openers, imported)
        # Until its day, nothing more is known of an opener.
        early = rows.team_id.isin(opening.team_id) & (rows.day > today)
        rows = pd.concat([opening, rows[~early]], ignore_index=True)
    if rows.empty:
        return News()

    # A roster is the team's latest whole one, with anyone whom a report has named since.
    rows = rows.sort_values("tip", kind="stable")
    since = rows.tip.where(rows.whole).groupby(rows.team_id).transform("max")
    signed = rows[rows.tip >= since].drop_duplicates("athlete_id", keep="last")
    filed = rows[rows.reported].drop_duplicates("team_id", keep="last")[SIDE]
    listed = rows.merge(filed).drop_duplicates("athlete_id", keep="last").dropna(subset="status")
    today_filed = rows.team_id[rows.reported & (rows.day >= today)]
    return News(
        roster_spots(dict(zip(signed.athlete_id, signed.team_id, strict=True)), history.players),
        _injuries(listed, played[played.played]),
        injuries_at=now if len(filed) else None,
        official=True,
        not_filed=frozenset(sides.team_id[(sides.day == today) & ~sides.team_id.isin(today_filed)]),
    )


def as_espn_shows(news: News, seed: int) -> News:
    """The official report cut to ESPN's list: nobody who is cleared or in the G League, and half of the words."""
    shown = {}
    for athlete_id, injury in news.injuries.items():
        if injury.cause != Cause.G_LEAGUE and injury.status != Status.AVAILABLE:
            has_word = injury.status == Status.OUT or np.random.default_rng([seed, athlete_id]).random() < WORD_SHOWN
            shown[athlete_id] = injury if has_word else replace(injury, status=Status.DAY_TO_DAY)
    return replace(news, injuries=shown, official=False, not_filed=frozenset())


def _recent_rows(
    history: History, sides: pd.DataFrame, imported: pd.DataFrame, box: pd.DataFrame, now: datetime
) -> pd.DataFrame:
    """ROSTERS for each team's last finished game and those after it, with `whole`: whether it is the whole roster."""
    last = sides.tip.where(sides.over).groupby(sides.team_id).transform("max")
    sides = sides[~(sides.tip < last)].drop(columns="status")
    ours = imported.merge(sides[sides.day <= pd.Timestamp(slate_day(now))], on=SIDE).assign(whole=True)
    reports = history.reports[history.reports.game_id.isin(sides.game_id)]
    cutoffs = sides.groupby("game_id").tip.first().clip(upper=pd.Timestamp(now).tz_convert(UTC))
    theirs = reported_rosters(reports[reports["at"] <= now], box, cutoffs, empty_lists=True).merge(sides, on=SIDE)
    # Tomorrow's report is left out beside an imported roster, so that a replay has the news of the backtests.
    tomorrow = theirs.day > pd.Timestamp(slate_day(now))
    theirs = without_sides(theirs[~(tomorrow & theirs.team_id.isin(ours.team_id))], ours)
    return pd.concat([theirs.assign(whole=theirs.over), ours], ignore_index=True)


def _opening_rows(history: History, openers: pd.DataFrame, imported: pd.DataFrame) -> pd.DataFrame:
    games = history.games[history.games.game_id.isin(openers.game_id)]
    rows = listings_of(games, history.box, history.reports, imported)[list(ROSTERS.columns)]
    rows = rows.assign(status=rows.status.where(rows.status == Status.OUT), whole=True)
    return rows.merge(openers.drop(columns="status"), on=SIDE)


def _injuries(listed: pd.DataFrame, played: pd.DataFrame) -> dict[int, Injury]:
    """A word for a game that is over is not one for the next: he has played since, or is still out or in doubt."""
    back = set(zip(played.game_id, played.athlete_id, strict=True))
    injuries = {}
    for row in listed.fillna({"reason": ""}).itertuples():
        status = Status(row.status)
        if row.over and (status == Status.AVAILABLE or (row.game_id, row.athlete_id) in back):
            continue
        injuries[row.athlete_id] = injury_from(
            Status.DAY_TO_DAY if row.over and status != Status.OUT else status, row.reason
        )
    return injuries


def roster_spots(team_of: Mapping[int, int], players: pd.DataFrame) -> dict[int, tuple[RosterSpot, ...]]:
    """`News.rosters`, from each signed player's team and the PLAYERS table."""
    signed = pd.DataFrame({"athlete_id": list(team_of), "team_id": list(team_of.values())}, dtype="int64")
    bios = signed[signed.athlete_id != WHOLE_TEAM].merge(players, how="left")
    bios = bios.fillna({"name": "Unnamed player", "position": ""}).sort_values("athlete_id")
    rosters: dict[int, tuple[RosterSpot, ...]] = {}
    for bio in bios.astype(object).where(bios.notna(), None).itertuples():
        born = bio.born and bio.born.to_pydatetime().replace(tzinfo=UTC)
        spot = RosterSpot(bio.athlete_id, bio.name, bio.position, bio.height, bio.weight, born, bio.draft_pick)
        rosters[bio.team_id] = (*rosters.get(bio.team_id, ()), spot)
    return rosters
