"""Trains every model on the stored seasons and publishes a snapshot."""

from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np

from engine.core.errors import NotReadyError
from engine.core.progress import Progress, portion
from engine.features.form import Form
from engine.features.slate import Knowing
from engine.features.team_inputs import team_inputs
from engine.models.availability.next_game import AvailabilityModel
from engine.models.final_lines.fitting import fit_final_lines
from engine.models.game.model import GameModel, finished_games
from engine.models.game.wins import WinModel
from engine.models.player.examples import Examples
from engine.models.player.first_games import FirstGamesModel
from engine.models.player.model import PlayerModel
from engine.models.published.models import PublishedModels
from engine.models.published.tuning import tuned_settings
from engine.models.records import RECORDS
from engine.models.season.fitting import save_season_models
from engine.models.snapshot import PLAYER_MODEL, Snapshot
from engine.store.history import GAME_LENGTH, History
from engine.store.seasons import SeasonStore
from engine.store.snapshots import PublishedSnapshot, SnapshotStore
from engine.store.tables import BOX, FINAL, GAMES

FEWEST_GAMES = 150
# The models learn from at most this many seasons; older ones still serve /similar and /halftime's neighbours.
MOST_SEASONS = 12
# The latest appearances are held out from every player model, so that a new one and the served one are both compared
# out of sample.
HOLDOUT_APPEARANCES = 1500
# A new model is rejected when its squared error is higher by this share, and by two standard errors.
CLEARLY_WORSE = 0.02
# Once the served model is this old, a new one is taken even if it does worse, so that no lucky fit stays for good.
OLDEST_MODEL = timedelta(days=14)


def train(everything: History, data_dir: Path, now: datetime, progress: Progress) -> PublishedSnapshot:
    """From the history as of `now`. The caller must be the data directory's sole writer."""
    progress("Building inputs", 0, 1)
    if (count := everything.box.game_id.nunique()) < FEWEST_GAMES:
        raise NotReadyError(f"Training needs {FEWEST_GAMES} finished games and has {count}. Sync an earlier season.")
    latest = int(everything.box.season.max())
    history = everything.since(latest - MOST_SEASONS + 1)
    form = Form.of(history)
    examples = Examples.of(history, form, Knowing.MORNING)
    holdout_days = examples.slate.day[examples.minutes_known].tail(min(HOLDOUT_APPEARANCES, len(examples) // 10))
    in_holdout = examples.slate.day >= holdout_days.iloc[0]

    snapshots = SnapshotStore(data_dir)
    retrained = PlayerModel.fit(examples.where(~in_holdout), portion(progress, 0.05, 0.85))
    model, model_trained_at, note = model_to_serve(
        retrained, snapshots.newest_good(now), examples.where(in_holdout), now
    )

    with snapshots.draft() as draft, ThreadPoolExecutor(1) as spare_core:
        # These and the steps below mostly use one core each.
        published_models = spare_core.submit(PublishedModels.fit, history, tuned_settings(data_dir))
        (draft / PLAYER_MODEL).mkdir()
        model.save(draft / PLAYER_MODEL)
        progress("Calibrating ranges", 0.85, 1)
        model.distribution(examples).save(draft)
        games, sides = finished_games(history), team_inputs(examples.slate, examples.inputs)
        game_model = GameModel.fit(games, sides)
        game_model.save(draft)
        WinModel.fit(history.score_states, games.assign(pregame=game_model.margins(games, sides))).save(draft)
        progress("Learning who dresses", 0.87, 1)
        AvailabilityModel.fit(history.listings, form, examples.slate).save(draft)
        fit_final_lines(history, form, model).save(draft)
        FirstGamesModel.fit(form, examples, model).save(draft)
        progress("Learning the rest of the season", 0.89, 1)
        save_season_models(history, form, draft)
        form.latest().save(draft)
        for name, table_of in RECORDS.items():
            table_of(everything).to_parquet(draft / f"{name}.parquet", index=False)
        progress("Training the published models", 0.92, 1)
        published_models.result().save(draft)
        progress("Publishing", 0.97, 1)
        last_tip = history.games.tip[history.games.game_id.isin(history.box.game_id)].max()
        return snapshots.publish(draft, last_tip.to_pydatetime() + GAME_LENGTH, now, note, model_trained_at)


def has_news_for(served: PublishedSnapshot | None, data_dir: Path, now: datetime) -> bool:
    """Whether training now would see anything that the served snapshot did not."""
    if served is None:
        return True
    store, made = SeasonStore(data_dir), served.folder.stat().st_mtime
    if any(
        path.stat().st_mtime > made for path in (*store.folder.glob("*/*.parquet"), *data_dir.glob("tuning/*.json"))
    ):
        return True
    games = store.read_all(GAMES)
    ends = games.tip[(games.status == FINAL) & games.game_id.isin(store.read_all(BOX).game_id)] + GAME_LENGTH
    return bool(ends.between(served.knows_until, now, inclusive="right").any())


def model_to_serve(
    retrained: PlayerModel, served: PublishedSnapshot | None, holdout: Examples, now: datetime
) -> tuple[PlayerModel, datetime, str]:
    """The player model to publish, when it was fitted, and a note if it is not the retrained one."""
    if not np.isfinite(_squared_errors(retrained, holdout)).all():
        fault = "gave projections that are not numbers"
        if served is None:
            raise NotReadyError(f"The trained model {fault}. Sync, then train again.")
    elif (
        served
        and now - served.model_trained_at < OLDEST_MODEL
        and is_clearly_worse(retrained, Snapshot(served).player_model, holdout)
    ):
        fault = "did clearly worse on recent games"
    else:
        return retrained, now, ""
    return (
        Snapshot(served).player_model,
        served.model_trained_at,
        f"The retrained model {fault}, so the last one was kept.",
    )


def is_clearly_worse(candidate: PlayerModel, served: PlayerModel, holdout: Examples) -> bool:
    """A paired comparison of squared fantasy-point errors on the holdout."""
    new, old = (_squared_errors(model, holdout) for model in (candidate, served))
    loss = new - old
    return bool(loss.mean() > max(CLEARLY_WORSE * old.mean(), 2 * loss.std() / np.sqrt(len(loss))))


def _squared_errors(model: PlayerModel, holdout: Examples) -> np.ndarray:
    errors = model.predict(holdout.slate, holdout.inputs).fantasy_points - holdout.fantasy_points
    return errors[holdout.minutes_known] ** 2
