"""The players who dressed for games that have begun, as a slate."""

from collections.abc import Iterable

import pandas as pd

from engine.domain.game_state import GameState
from engine.domain.injuries import Status
from engine.features.slate import GAME_COLUMNS, slate_games
from engine.forecast.current import Forecast
from engine.store.tables import games_table


def lineup(state: GameState) -> tuple[tuple[int, int, int, bool], ...]:
    """Each player's game, team and id, and whether he started."""
    return tuple((state.game_id, player.team_id, player.athlete_id, player.starter) for player in state.players)


def dressed_slate(forecast: Forecast, states: Iterable[GameState]) -> tuple[pd.DataFrame, pd.Series]:
    """A row for each of the states' players, with no `availability`, and whether he is listed as out.

    A box score also lists injured players, to fill its places.
    """
    rows = [row for state in states for row in lineup(state)]
    dressed = pd.DataFrame(rows, columns=["game_id", "team_id", "athlete_id", "starter"])
    sides, news = forecast.coming, forecast.news
    if not dressed.game_id.isin(sides.game_id).all():
        # A long game is still on after it has left the coming ones.
        sides = slate_games(pd.concat([forecast.snapshot.games, games_table(news.games)]).drop_duplicates("game_id"))
    slate = dressed.merge(sides[GAME_COLUMNS], how="left", on=["game_id", "team_id"])
    return slate, slate.athlete_id.isin([who for who, injury in news.injuries.items() if injury.status == Status.OUT])
