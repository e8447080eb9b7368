"""Fits the two models that forecast the rest of a season."""

from pathlib import Path

from engine.features.checkpoints import Checkpoints
from engine.features.form import Form
from engine.models.availability.games_ahead import GamesAheadModel
from engine.models.season.model import SeasonModel
from engine.store.history import History


def save_season_models(history: History, form: Form, folder: Path) -> None:
    """Fits them on `history`. `form` is of that history, or of a longer one that starts with it."""
    past = Checkpoints.of(history, form)
    games_ahead = GamesAheadModel.fit(past)
    games_ahead.save(folder)
    SeasonModel.fit(past, games_ahead).save(folder)
