"""The published fantasy-point regression, run again on our store."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy import stats

from engine.core.progress import Progress, portion
from engine.domain.counts import stat_lines_of
from engine.domain.scoring import DRAFTKINGS
from engine.evaluation.backtests.players import forecast_table, require_seasons
from engine.features.form import Form
from engine.features.inputs import slate_inputs
from engine.features.slate import Knowing, past_slate
from engine.features.ten_games import GAMES, WEIGHTED, WEIGHTINGS, ten_game_form, ten_game_inputs
from engine.models.availability.health import HealthModel
from engine.models.player.examples import Examples
from engine.models.player.model import PlayerModel
from engine.models.published.regressors import Boosted, Linear, Regressor, ReluNetwork, Rows
from engine.models.published.validation import FOLDS, Fold, cross_validate, make_folds
from engine.store.history import History
from engine.store.tables import REGULAR_SEASON

PUBLISHED = {
    "season_average": 9.9434,
    "linear_sqrt": 9.5823,
    "linear_linear": 9.5437,
    "linear_square": 9.5356,
    "linear": 9.2558,
    "xgboost": 8.9581,
    "xgboost_mae": 6.8486,
    "network": 9.0387,
    "xgboost_noisy": 9.0153,
    "xgboost_noisy_mae": 6.8964,
    "t_statistic": 54.4,
}
NOISE = 0.2
# Our model is trained on the seasons within this many years of the one held out.
NEARBY_SEASONS = 4


@dataclass(frozen=True)
class StudyRows:
    keys: pd.DataFrame
    inputs: pd.DataFrame
    average: np.ndarray
    points: np.ndarray
    # The study scores its baseline from each player's second game on, not his eleventh.
    baseline_misses: np.ndarray


@dataclass(frozen=True)
class FantasyStudy:
    figures: dict[str, float]
    importance: pd.Series
    learning_curve: dict[str, list[float]]


def study_rows(history: History, seasons: Sequence[int], weighting: str) -> StudyRows:
    """Everyone who dressed in the regular season, a DNP as 0, less each player's first ten rows of a season."""
    box = history.box[history.box.season.isin(seasons) & (history.box.season_type == REGULAR_SEASON)]
    history = replace(history, box=box.reset_index(drop=True))
    slate, points = past_slate(history, Knowing.LINEUPS), DRAFTKINGS.points(stat_lines_of(box))
    inputs, before = ten_game_inputs(ten_game_form(history, weighting), slate, history.players, history.salaries)
    earlier, average = before.season_rows.where(before.season == slate.season, 0), before.season_average.to_numpy()
    keep = (earlier >= GAMES).to_numpy()
    keys = slate.loc[keep, ["game_id", "athlete_id", "season"]]
    return StudyRows(keys, inputs[keep], average[keep], points[keep], (average - points)[earlier >= 1])


def reproduce_fantasy(history: History, seasons: Sequence[int], progress: Progress, *, ours: bool) -> FantasyStudy:
    """The study's five-fold errors, input importances and learning curve. `ours` also scores our model on its rows."""
    require_seasons(history, seasons)
    figures: dict[str, float] = {}
    for number, weighting in enumerate(WEIGHTINGS):
        progress(f"Linear regression, {weighting} weights", number, 30)
        rows = study_rows(history, seasons, weighting)
        folds = make_folds(rows.inputs[WEIGHTED], rows.average, rows.points, screen=False)
        figures[f"linear_{weighting}"] = cross_validate(Linear(), folds).rmse
    baseline = float(np.sqrt(np.mean(rows.baseline_misses**2)))
    figures = {"season_average": baseline, "season_average_mae": np.abs(rows.baseline_misses).mean(), **figures}

    folds, network = make_folds(rows.inputs, rows.average, rows.points, screen=True), ReluNetwork()
    runs: dict[str, tuple[Regressor, list[Fold]]] = {
        "linear": (Linear(), folds),
        "xgboost": (Boosted(), folds),
        "xgboost_noisy": (Boosted(), [_with_noise(fold, seed) for seed, fold in enumerate(folds)]),
        "network": (network, folds),
    }
    errors = {}
    for number, (name, (model, its_folds)) in enumerate(runs.items()):
        progress(f"Cross-validating {name}", 3 + 2 * number, 30)
        errors[name] = cross_validate(model, its_folds)
        figures |= {name: errors[name].rmse, f"{name}_mae": errors[name].mae}
    test = stats.ttest_1samp(errors["xgboost"].fold_rmse, baseline, alternative="less")
    figures |= {"t_statistic": -test.statistic, "p_value": test.pvalue}
    if ours:
        our_errors = _our_errors(history, rows, portion(progress, 0.45, 1))
        figures |= {"ours": np.sqrt(np.mean(our_errors**2)), "ours_mae": np.abs(our_errors).mean()}
    figures |= {"rows": len(rows.points), "rows_with_salary": rows.inputs.salary.notna().sum()}
    importance = pd.concat([fold.preparation.inputs.importance for fold in folds]).groupby(level=0).sum() / FOLDS
    return FantasyStudy({name: float(value) for name, value in figures.items()}, importance, network.learning_curve)


def _with_noise(fold: Fold, seed: int) -> Fold:
    """Standard normal noise, scaled to run from 0 to NOISE, on every input that is not a yes or no."""
    inputs, random = pd.concat([fold.train.inputs, fold.test.inputs]), np.random.default_rng(seed)
    noise = random.standard_normal(inputs.shape)
    noise = NOISE * (noise - noise.min()) / np.ptp(noise)
    noisy, split = inputs + noise * (inputs.nunique() > 2).to_numpy(), len(fold.train_points)
    return replace(fold, train=Rows(noisy[:split], fold.train.average), test=Rows(noisy[split:], fold.test.average))


def _our_errors(history: History, rows: StudyRows, progress: Progress) -> np.ndarray:
    """[row]: our default model's errors on the study's rows, by leave-one-season-out cross-validation."""
    form = Form.of(history)
    examples = Examples.of(history, form, Knowing.LINEUPS)
    seasons, forecasts = rows.keys.season.unique(), []
    for number, season in enumerate(seasons):
        apart = (examples.slate.season - season).abs()
        others = examples.where(apart.between(1, NEARBY_SEASONS))
        model = PlayerModel.fit(others, portion(progress, number / len(seasons), (number + 1) / len(seasons)))
        held_out = HealthModel.fit(form, others.slate).before_tip_off(form, examples.slate[apart == 0])
        expected = model.predict(held_out, slate_inputs(form, held_out))
        forecasts.append(forecast_table(held_out, expected, model.distribution(others)))
    predicted = rows.keys.merge(pd.concat(forecasts), how="left")
    return (predicted["mean"] * predicted.play_probability).to_numpy() - rows.points
