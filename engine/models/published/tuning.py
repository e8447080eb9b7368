"""Bayesian search (Optuna's TPE) for the published XGBoost's settings. Trials are stored, so a search can resume."""

import json
import logging
import sqlite3
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from engine.core.progress import Progress
from engine.models.published.models import TrainingRows
from engine.models.published.regressors import PUBLISHED_SETTINGS, Boosted
from engine.store.files import replacing
from engine.store.history import History

log = logging.getLogger(__name__)

RANDOM_TRIALS = 5
_SETTINGS = TypeAdapter(dict[str, int | float])


@dataclass(frozen=True)
class Tuned:
    settings: Mapping[str, float]
    rmse: float
    published_settings_rmse: float
    trials: int


def tuned_settings(data_dir: Path) -> Mapping[str, float]:
    """The best that `tune` found; the published settings if it has not run or its file is damaged."""
    path = data_dir / "tuning" / "best.json"
    if not path.exists():
        return PUBLISHED_SETTINGS
    with suppress(ValidationError):
        settings = _SETTINGS.validate_json(path.read_bytes())
        if settings.keys() == PUBLISHED_SETTINGS.keys():
            return settings
    log.warning("%s is damaged, so the published settings are used. `sixthman tune` writes it again.", path)
    return PUBLISHED_SETTINGS


def _discard_if_damaged(trials: Path) -> None:
    with closing(sqlite3.connect(trials)) as database, suppress(sqlite3.DatabaseError):
        try:
            if database.execute("PRAGMA quick_check").fetchone() == ("ok",):
                return
        except sqlite3.OperationalError:
            # Another search has it locked.
            return
    log.warning("%s is damaged, so the search starts again.", trials)
    trials.unlink()


def tune(history: History, data_dir: Path, trials: int, minutes: float, progress: Progress) -> Tuned:
    """Run until the study has `trials` in all or the time is up. The published settings are its first trial."""
    import optuna

    from engine.models.published.validation import cross_validate, make_folds

    # Only finished seasons are used: their rows do not change between runs.
    latest = history.box.season.max()
    if history.box.season.min() < latest:
        history = history.as_of(history.games.tip[history.games.season == latest].min())
    progress("Building inputs", 0, trials)
    past = TrainingRows.of(history)
    folds = make_folds(past.inputs, past.average, past.points, screen=True)

    folder = data_dir / "tuning"
    folder.mkdir(parents=True, exist_ok=True)
    _discard_if_damaged(folder / "trials.db")
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    study = optuna.create_study(
        storage=f"sqlite:///{folder / 'trials.db'}",
        study_name=f"{len(past.points)} rows to {history.box.season.max()}",
        sampler=optuna.samplers.TPESampler(n_startup_trials=RANDOM_TRIALS),
        load_if_exists=True,
    )

    def finished() -> list[optuna.trial.FrozenTrial]:
        return study.get_trials(states=[optuna.trial.TrialState.COMPLETE])

    def objective(trial: optuna.Trial) -> float:
        progress("Searching", len(finished()), trials)
        settings = {
            "max_depth": trial.suggest_int("max_depth", 2, 8),
            "trees": trial.suggest_int("trees", 50, 700),
            "min_child_weight": trial.suggest_int("min_child_weight", 0, 100),
            "gamma": trial.suggest_float("gamma", 0, 2),
            "learning_rate": trial.suggest_float("learning_rate", 0.005, 0.2, log=True),
            "subsample": trial.suggest_float("subsample", 0.5, 1),
            "colsample_bylevel": trial.suggest_float("colsample_bylevel", 0.3, 1),
        }
        return cross_validate(Boosted(settings), folds).rmse

    def keep_best(study: optuna.Study, trial: optuna.trial.FrozenTrial) -> None:
        with replacing(folder / "best.json") as draft:
            draft.write_text(json.dumps(study.best_params))

    if not finished():
        study.enqueue_trial(dict(PUBLISHED_SETTINGS))
    if (left := trials - len(finished())) > 0:
        study.optimize(objective, n_trials=left, timeout=60 * minutes, callbacks=[keep_best])
    keep_best(study, study.best_trial)
    return Tuned(study.best_params, study.best_value, finished()[0].values[0], len(finished()))
