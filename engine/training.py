"""Stored seasons in, a published snapshot out."""

from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path

import numpy as np
import pandas as pd

from engine.errors import NotReadyError
from engine.features.counts import PRODUCTION, counts_of
from engine.features.form import Form
from engine.features.sides import side_inputs
from engine.features.slate import Knowing
from engine.halftime.model import GameModel, finished_games
from engine.halftime.neighbours import past_halftimes
from engine.progress import Progress, portion
from engine.projection.attendance import Attendance
from engine.projection.examples import Examples
from engine.projection.fitness import Fitness
from engine.projection.model import PlayerModel
from engine.published.panel import Panel
from engine.published.tuning import tuned_settings
from engine.similarity.seasons import season_table
from engine.snapshot import HALFTIME_COLUMNS, PLAYER_MODEL, Snapshot
from engine.store.history import GAME_LENGTH, History
from engine.store.seasons import SeasonStore
from engine.store.snapshots import Published, SnapshotShelf
from engine.store.tables import BOX, FINAL, GAMES

FEWEST_GAMES = 150
# The models learn from at most this many seasons; older ones still serve /similar and /halftime's neighbours.
MOST_SEASONS = 12
# The latest appearances are kept from every player model, so that a new one and the served one meet on even terms.
TRIAL_APPEARANCES = 1500
# A new model is turned down when its squared error is higher by this share, and by two standard errors.
CLEARLY_WORSE = 0.02


def train(everything: History, data_dir: Path, now: datetime, progress: Progress) -> Published:
    """From the history as of `now`. The caller must be the data directory's sole writer."""
    progress("Building inputs", 0, 1)
    if (count := everything.box.game_id.nunique()) < FEWEST_GAMES:
        raise NotReadyError(f"Training needs {FEWEST_GAMES} finished games and has {count}. Sync an earlier season.")
    latest = int(everything.box.season.max())
    history = everything.since(latest - MOST_SEASONS + 1)
    form = Form.of(history)
    examples = Examples.of(history, form, Knowing.MORNING)
    trial_days = examples.slate.day[examples.timed].tail(min(TRIAL_APPEARANCES, len(examples) // 10))
    in_trial = examples.slate.day >= trial_days.iloc[0]

    shelf = SnapshotShelf(data_dir)
    model, note = PlayerModel.fit(examples.where(~in_trial), portion(progress, 0.05, 0.85)), ""
    if (served := shelf.newest_good(now)) and is_clearly_worse(
        model, served_model := Snapshot(served).player_model, examples.where(in_trial)
    ):
        model, note = served_model, "The retrained model did clearly worse on recent games, so the last one was kept."

    with shelf.draft() as draft, ThreadPoolExecutor(1) as spare_core:
        # These and the steps below mostly use one core each.
        panel = spare_core.submit(Panel.fit, history, tuned_settings(data_dir))
        (draft / PLAYER_MODEL).mkdir()
        model.save(draft / PLAYER_MODEL)
        progress("Calibrating ranges", 0.85, 1)
        model.distribution(examples).save(draft)
        GameModel.fit(finished_games(history), side_inputs(examples.slate, examples.inputs)).save(draft)
        progress("Learning who dresses", 0.87, 1)
        Attendance.fit(history, form).save(draft)
        Fitness.fit(form, examples.slate).save(draft)
        form.latest().save(draft)
        for name, table in records(everything).items():
            table.to_parquet(draft / f"{name}.parquet", index=False)
        progress("Training the published models", 0.92, 1)
        panel.result().save(draft)
        progress("Publishing", 0.97, 1)
        last_tip = history.games.tip[history.games.game_id.isin(history.box.game_id)].max()
        return shelf.publish(draft, last_tip.to_pydatetime() + GAME_LENGTH, now, note)


def records(history: History) -> dict[str, pd.DataFrame]:
    """The snapshot's tables, by name."""
    recent = history.since(history.box.season.max() - 1)
    return {
        "games": recent.games,
        "logs": recent.box,
        "people": _people(history),
        "halftimes": past_halftimes(history)[list(HALFTIME_COLUMNS)].astype(HALFTIME_COLUMNS),
        "seasons": season_table(history),
    }


def has_news_for(served: Published | None, data_dir: Path, now: datetime) -> bool:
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


def is_clearly_worse(candidate: PlayerModel, served: PlayerModel, trial: Examples) -> bool:
    new, old = (
        (model.expect(trial.slate, trial.inputs).production - trial.production)[trial.timed] ** 2
        for model in (candidate, served)
    )
    loss = new - old
    tolerated = max(CLEARLY_WORSE * old.mean(), 2 * loss.std() / np.sqrt(len(loss)))
    return not np.isfinite(new).all() or bool(loss.mean() > tolerated)


def _people(history: History) -> pd.DataFrame:
    """The fields of a Player. Fame is production, halved for each year since."""
    box = history.box
    fame = pd.Series(counts_of(box) @ PRODUCTION * 0.5 ** ((box.day.max() - box.day).dt.days / 365))
    last = box.assign(fame=fame.groupby(box.athlete_id).transform("sum")).drop_duplicates("athlete_id", keep="last")
    people = last.merge(history.players).sort_values("fame", ascending=False)
    people = people.assign(position=people.position.fillna(""), current=people.season >= box.season.max() - 1)
    return people.fillna({"name": "Unnamed player"})[["athlete_id", "name", "team_id", "position", "season", "current"]]
