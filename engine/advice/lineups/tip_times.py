"""A salary file's games, checked against our schedule and scoreboard."""

from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import NamedTuple

import pandas as pd

from engine.core.clock import night_of, slate_day
from engine.domain.contest import Contest, Listing
from engine.domain.news import News, Phase
from engine.domain.teams import team_spelt
from engine.store.tables import POSTPONED


class _Game(NamedTuple):
    tip: datetime
    postponed: bool
    started: bool = False


# The away and home teams' ids.
_Matchup = tuple[int, ...]


def with_tip_times(contest: Contest, games: pd.DataFrame, news: News, now: datetime) -> Contest:
    """The contest with our tip times and postponements; `games` is a GAMES table. A past slate is left as it is.

    A file without dates takes today's, or a neighbouring day's, only if all its games are on that day's schedule.
    """
    today = slate_day(now)
    if contest.day and contest.day < night_of(now):
        return contest
    matchups = {listing.game: _matchup(listing.game) for listing in contest.listings if listing.game}
    for day in [contest.day] if contest.day else [today, night_of(now), today + timedelta(days=1)]:
        schedule = _schedule(games, news, day)
        missing = tuple(game for game, matchup in matchups.items() if matchup not in schedule)
        if schedule and matchups and (contest.day or not missing):
            found = {game: schedule[matchup] for game, matchup in matchups.items() if matchup in schedule}
            return replace(_retimed(contest, found), unscheduled=missing)
    return contest if games.empty or contest.day else replace(contest, unscheduled=tuple(matchups))


def _matchup(game: str) -> _Matchup:
    codes = game.split("@")
    return tuple(team.team_id for code in codes if (team := team_spelt(code))) if len(codes) == 2 else ()


def _schedule(games: pd.DataFrame, news: News, day: date) -> dict[_Matchup, _Game]:
    """The scoreboard overrules the stored schedule. A game that it has moved to another day counts as postponed."""
    moved = {game.game_id for game in news.games if slate_day(game.tip) != day}
    # A postponed game keeps its row, so its make-up on the same day must come after it.
    stored = games[games.day == pd.Timestamp(day)].sort_values("status", key=lambda status: status != POSTPONED)
    schedule: dict[_Matchup, _Game] = {
        (game.away_id, game.home_id): _Game(game.tip.to_pydatetime(), game.status == POSTPONED or game.game_id in moved)
        for game in stored.itertuples()
    }
    for live in news.games:
        if live.game_id not in moved:
            started = live.phase not in (Phase.SCHEDULED, Phase.POSTPONED)
            schedule[live.away_id, live.home_id] = _Game(live.tip, live.phase == Phase.POSTPONED, started)
    return schedule


def _retimed(contest: Contest, games: dict[str, _Game]) -> Contest:
    def retimed(listing: Listing) -> Listing:
        if (game := games.get(listing.game)) is None:
            return listing
        return replace(listing, tip=game.tip, postponed=game.postponed, started=listing.started or game.started)

    entries = tuple(
        replace(entry, lineup=tuple(listing and retimed(listing) for listing in entry.lineup))
        for entry in contest.entries
    )
    return replace(contest, listings=list(map(retimed, contest.listings)), entries=entries)
