"""Projects an upcoming slate, and attributes each projection to absences, opponent, rest and venue."""

import numpy as np
import pandas as pd

from engine.domain.counts import COUNTS
from engine.domain.news import News
from engine.features.form import Form
from engine.features.game_log import importance
from engine.features.inputs import slate_inputs
from engine.features.next_game import draft_picks, years_away
from engine.features.team_inputs import team_inputs
from engine.forecast.rosters import coming_slate, with_newcomers
from engine.forecast.schedule import AVERAGE_OPPONENT
from engine.models.player.examples import Expectation
from engine.models.snapshot import Snapshot

# An absence is mentioned when the player's `importance` is at least the first and his availability below the second.
REGULAR, UNLIKELY = 0.35, 0.5
# After this many games his teammates' recent numbers already reflect his absence, and it is no longer news.
NEWS_FOR_GAMES = 20
CAUSES = ("absences", "opponent", "rest", "venue")


def project_games(snapshot: Snapshot, news: News, games: pd.DataFrame) -> pd.DataFrame:
    """A row for each rostered player in each game: the slate's columns, his prediction, and his team's `rating`.

    Each of CAUSES has a `due_to_` column: the share of his projection that would be lost if that cause were neutral.
    `minutes_gained` is his minutes less those that he would get with the missed regulars back.
    Each published model has a column of points.
    """
    form = with_newcomers(snapshot.form, news)
    slate = coming_slate(snapshot, form, games, news)
    inputs = slate_inputs(form, slate)
    missed = (slate.availability < UNLIKELY) & (importance(inputs) >= REGULAR) & (inputs.new_season == 0)
    missed &= inputs.log_games_missed <= np.log1p(NEWS_FOR_GAMES)
    rows = _projected(snapshot, form, slate, inputs).assign(missed=missed, importance=importance(inputs))
    published = snapshot.published_models.predict(slate, snapshot.published_models.inputs(slate, form.bios))
    return pd.concat([rows, _causes(snapshot, form, slate, rows.missed), published], axis=1)


def project_slate(snapshot: Snapshot, news: News, slate: pd.DataFrame) -> pd.DataFrame:
    """As `project_games`, less the explanations, for a slate whose `availability` is already set."""
    form = with_newcomers(snapshot.form, news)
    return _projected(snapshot, form, slate, slate_inputs(form, slate))


def _projected(snapshot: Snapshot, form: Form, slate: pd.DataFrame, inputs: pd.DataFrame) -> pd.DataFrame:
    expected = snapshot.first_games_model.corrected(form, slate, inputs, snapshot.player_model.predict(slate, inputs))
    ratings = snapshot.game_model.predict(slate, team_inputs(slate, inputs))
    return pd.concat([slate, pd.DataFrame(expected.counts, slate.index, COUNTS)], axis=1).assign(
        plays=expected.plays,
        minutes=expected.minutes,
        minutes_std=expected.minutes_std,
        play_probability=expected.plays * slate.availability,
        rating=ratings.reindex(pd.MultiIndex.from_frame(slate[["game_id", "team_id"]])).to_numpy(),
        games_missed=np.expm1(inputs.log_games_missed).round(),
        new_team=inputs.new_team > 0,
        draft_pick=draft_picks(form, slate),
        years_away=years_away(form, slate),
    )


def _causes(snapshot: Snapshot, form: Form, slate: pd.DataFrame, missed: pd.Series) -> pd.DataFrame:
    """Counterfactual predictions, each with one cause made neutral, batched in one call under distinct game ids."""
    changed = {
        "absences": slate.assign(availability=slate.availability.mask(missed, 1)),
        "opponent": slate.assign(opponent_id=AVERAGE_OPPONENT),
        "rest": slate.assign(rest=slate.rest.clip(lower=2), last_three_span=slate.last_three_span.clip(lower=6)),
        "venue": slate.assign(home=0.5),
    }
    slates = [slate, *(changed[cause] for cause in CAUSES)]
    variants = [one.assign(game_id=slate.game_id * len(slates) + number) for number, one in enumerate(slates)]
    stacked = pd.concat(variants, ignore_index=True)
    expected = snapshot.player_model.predict(stacked, slate_inputs(form, stacked))
    points, minutes = (one.reshape(len(slates), -1) for one in (expected.fantasy_points, expected.minutes))
    shares = 1 - points[1:] / points[0]
    causes = pd.DataFrame(shares.T, slate.index, [f"due_to_{cause}" for cause in CAUSES])
    return causes.assign(minutes_gained=minutes[0] - minutes[1 + CAUSES.index("absences")])


def expectation_of(rows: pd.DataFrame) -> Expectation:
    """The player model's prediction, read back from the columns of projected rows."""
    plays, minutes, minutes_std = (rows[column].to_numpy(np.float32) for column in ("plays", "minutes", "minutes_std"))
    return Expectation(plays, minutes, rows[list(COUNTS)].to_numpy(np.float32), minutes_std)
