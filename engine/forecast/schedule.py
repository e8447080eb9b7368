"""The games still to come, from the stored schedule and today's scoreboard."""

from datetime import datetime, timedelta

import pandas as pd

from engine.domain.news import News, Phase
from engine.domain.teams import TEAMS
from engine.features.slate import GAME_COLUMNS, slate_games
from engine.models.snapshot import Snapshot
from engine.store.history import GAME_LENGTH
from engine.store.tables import FINAL, PLAYOFFS, REGULAR_SEASON, SCHEDULED, games_table

AVERAGE_OPPONENT = 0


def coming_games(snapshot: Snapshot, news: News, now: datetime) -> pd.DataFrame:
    """GAME_COLUMNS for each team in every game that is not over, in order of play."""
    stored, live = snapshot.games, games_table(news.games)
    if not live.empty:
        live = live[~live.game_id.isin(stored.game_id[stored.status == FINAL])]
        stored = pd.concat([stored[~stored.game_id.isin(live.game_id)], live])
    # A stale schedule still lists the "if necessary" games of a series that has ended.
    unneeded = (stored.season_type == PLAYOFFS) & (stored.day == pd.Timestamp(news.scoreboard_day))
    sides = slate_games(stored[~unneeded | (stored.status == FINAL) | stored.game_id.isin(live.game_id)])
    over = [game.game_id for game in news.games if game.phase == Phase.FINAL]
    coming = sides[(sides.status == SCHEDULED) & (sides.tip > now - GAME_LENGTH) & ~sides.game_id.isin(over)]
    # A replay of a past day also holds the schedules of the seasons after it.
    coming = coming[coming.season == coming.season.min()]
    return coming[GAME_COLUMNS].sort_values(["tip", "game_id", "team_id"], ignore_index=True)


def next_games(snapshot: Snapshot, coming: pd.DataFrame) -> pd.DataFrame:
    """GAME_COLUMNS and `is_next`: a row for each team's next game, marked `is_next`, and one for its opponent.

    A team with nothing scheduled opens next season against an average opponent, under a negative game id.
    """
    firsts = coming.drop_duplicates("team_id")
    games = coming[coming.game_id.isin(firsts.game_id)].assign(is_next=lambda rows: rows.index.isin(firsts.index))
    idle = pd.Series(sorted(set(TEAMS) - set(firsts.team_id)), dtype="int64")
    if idle.empty:
        return games
    season = int(snapshot.logs.season.iloc[-1])
    openers = pd.DataFrame({"game_id": -idle, "team_id": idle}).assign(
        opponent_id=AVERAGE_OPPONENT,
        season=season + 1,
        season_type=REGULAR_SEASON,
        day=pd.Timestamp(snapshot.last_day + timedelta(days=120)),
        tip=pd.Series(pd.NaT, idle.index, coming.tip.dtype),
        home=0.5,
        rest=5,
        opponent_rest=5,
        last_three_span=10,
        plays_tomorrow=0,
        is_next=True,
    )
    return pd.concat([games, openers.astype(games.dtypes.to_dict())], ignore_index=True)
