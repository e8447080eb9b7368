"""Arrays computed from a forecast, kept on disk so that a terminal command need not load a model to have them again."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from zipfile import BadZipFile

import numpy as np

from engine.forecast.current import Forecast
from engine.store.files import keep_newest, replacing

Arrays = dict[str, np.ndarray]


def saved_arrays(forecast: Forecast, name: str, make: Callable[[], Arrays]) -> Arrays:
    """What `make` gave in any process for the same day, projections, rosters, injuries and schedule."""
    news, games = forecast.news, forecast.coming[["game_id", "tip"]].astype("int64").to_numpy()
    known = (sorted(news.rosters.items()), sorted(news.injuries.items()), news.official)
    facts = (forecast.fingerprint, forecast.today, known, games.tobytes())
    folder = forecast.snapshot.published.folder.parent.parent / "live" / name
    path = folder / f"{hashlib.sha256(repr(facts).encode()).hexdigest()[:24]}.npz"
    with suppress(OSError, ValueError, EOFError, BadZipFile), path.open("rb") as file:
        return dict(np.load(file))
    arrays = make()
    with suppress(OSError):
        with replacing(path) as draft:
            np.savez_compressed(draft, allow_pickle=False, **arrays)
        keep_newest(folder, forecast.snapshot.forecasts_kept)
    return arrays
