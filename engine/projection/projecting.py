"""Projects a coming slate, and works out why each number is what it is."""

import numpy as np
import pandas as pd

from engine.features.counts import COUNTS
from engine.features.form import Form
from engine.features.inputs import slate_inputs
from engine.features.nights import standing
from engine.features.sides import side_inputs
from engine.news import News
from engine.projection.calendar import AVERAGE_OPPONENT
from engine.projection.examples import Expectation
from engine.projection.rosters import coming_slate, with_newcomers
from engine.snapshot import Snapshot

# An absence is worth naming when he is at least this much of a regular, and this unlikely to dress.
REGULAR, UNLIKELY = 0.35, 0.5
# After this many games the others' recent numbers already show his absence, and it is no longer news.
NEWS_FOR_GAMES = 20
CAUSES = ("absences", "opponent", "rest", "venue")


def project_games(snapshot: Snapshot, news: News, games: pd.DataFrame) -> pd.DataFrame:
    """A row for each rostered player in each game: the slate, his expectation, and his side's `rating`.

    Each of CAUSES has a column: the share of his projection that would go if that were ordinary.
    """
    form = with_newcomers(snapshot.form, news)
    slate = coming_slate(snapshot, form, games, news)
    inputs = slate_inputs(form, slate)
    missed = (slate.present < UNLIKELY) & (standing(inputs) >= REGULAR) & (inputs.new_season == 0)
    missed &= inputs.games_missed <= np.log1p(NEWS_FOR_GAMES)
    rows = _projected(snapshot, slate, inputs).assign(missed=missed, standing=standing(inputs))
    return pd.concat([rows, _causes(snapshot, form, slate, rows), snapshot.panel.opinions(slate, form.bios)], axis=1)


def project_slate(snapshot: Snapshot, news: News, slate: pd.DataFrame) -> pd.DataFrame:
    """As `project_games`, less the explanations, for a slate whose `present` is already set."""
    return _projected(snapshot, slate, slate_inputs(with_newcomers(snapshot.form, news), slate))


def expectation_of(rows: pd.DataFrame) -> Expectation:
    plays, minutes, spread = (rows[column].to_numpy(np.float32) for column in ("plays", "minutes", "spread"))
    return Expectation(plays, minutes, rows[list(COUNTS)].to_numpy(np.float32), spread)


def _projected(snapshot: Snapshot, slate: pd.DataFrame, inputs: pd.DataFrame) -> pd.DataFrame:
    expected = snapshot.player_model.expect(slate, inputs)
    ratings = snapshot.game_model.ratings(side_inputs(slate, inputs))
    return pd.concat([slate, pd.DataFrame(expected.counts, slate.index, COUNTS)], axis=1).assign(
        plays=expected.plays,
        minutes=expected.minutes,
        spread=expected.spread,
        play_probability=expected.plays * slate.present,
        rating=ratings.reindex(pd.MultiIndex.from_frame(slate[["game_id", "team_id"]])).to_numpy(),
        games_missed=np.expm1(inputs.games_missed).round(),
        new_team=inputs.new_team > 0,
    )


def _causes(snapshot: Snapshot, form: Form, slate: pd.DataFrame, rows: pd.DataFrame) -> pd.DataFrame:
    """Asks the model again with one thing changed at a time, all in one pass under game ids of their own."""
    changed = {
        "absences": slate.assign(present=slate.present.mask(rows.missed, 1)),
        "opponent": slate.assign(opponent_id=AVERAGE_OPPONENT),
        "rest": slate.assign(rest=slate.rest.clip(lower=2), last_three_span=slate.last_three_span.clip(lower=6)),
        "venue": slate.assign(home=0.5),
    }
    variants = [
        changed[cause].assign(game_id=slate.game_id * len(CAUSES) + number) for number, cause in enumerate(CAUSES)
    ]
    stacked = pd.concat(variants, ignore_index=True)
    otherwise = snapshot.player_model.expect(stacked, slate_inputs(form, stacked)).production
    shares = 1 - otherwise.reshape(len(CAUSES), -1) / expectation_of(rows).production
    return pd.DataFrame(shares.T, slate.index, [f"due_to_{cause}" for cause in CAUSES])
