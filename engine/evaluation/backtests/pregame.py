"""Pre-game margins for past seasons, each from models fitted on the seasons before it."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from engine.evaluation.backtests.players import require_earlier_season
from engine.features.form import Form
from engine.features.inputs import slate_inputs
from engine.features.slate import Knowing, past_slate
from engine.features.team_inputs import team_inputs
from engine.models.availability.health import HealthModel
from engine.models.game.model import GameModel, finished_games
from engine.store.history import History


def rated_seasons(
    history: History, seasons: Sequence[int], knowing: Knowing, *, betting_lines: bool
) -> Iterator[tuple[GameModel, pd.DataFrame, pd.DataFrame]]:
    """For each season: the model, the games that it learnt from, and the season's own.

    Both tables are from `finished_games`, with the model's `pregame` margin.
    """
    require_earlier_season(history, seasons)
    form, games = Form.of(history), finished_games(history)
    slate = form.in_hindsight(past_slate(history, knowing))

    def sides_of(slate: pd.DataFrame) -> pd.DataFrame:
        return team_inputs(slate, slate_inputs(form, slate.drop(columns="starter", errors="ignore")))

    sides = sides_of(slate)
    if not betting_lines:
        games["market_margin"] = np.nan
    for season in seasons:
        earlier, coming = games[games.season < season], games[games.season == season]
        model, health = GameModel.fit(earlier, sides), HealthModel.fit(form, slate[slate.season < season])
        expected = sides_of(health.before_tip_off(form, slate[slate.season == season]))
        yield (
            model,
            earlier.assign(pregame=model.margins(earlier, sides)),
            coming.assign(pregame=model.margins(coming, expected)),
        )
