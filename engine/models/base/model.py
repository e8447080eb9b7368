"""The interface that every model shares."""

import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Generic, Self, TypeVar

import pandas as pd

Output_co = TypeVar("Output_co", covariant=True)


class WrongInputsError(ValueError):
    """A model was given other inputs than it was fitted on, or the same ones in another order."""


class Model(ABC, Generic[Output_co]):
    """A fitted model. Each has a `fit` class method, whose arguments are the data that it learns from.

    It stores the names of its inputs, in order, and saves them with its weights.
    """

    @property
    @abstractmethod
    def input_names(self) -> Sequence[str]:
        """The columns that `predict` takes."""

    def predict(self, slate: pd.DataFrame, inputs: pd.DataFrame) -> Output_co:
        """`slate` says who is in which game (see `engine.features.slate`), and `inputs` describes it.

        A model of players takes and gives a row for each row of the slate; a model of teams, one for each side.

        Raises WrongInputsError unless the columns of `inputs` are exactly `input_names`.
        """
        check_inputs(self.input_names, inputs)
        return self._predict(slate, inputs)

    @abstractmethod
    def _predict(self, slate: pd.DataFrame, inputs: pd.DataFrame) -> Output_co: ...

    @abstractmethod
    def save(self, folder: Path) -> None:
        """Writes native formats, never pickle, under file names that no other model uses."""

    @classmethod
    @abstractmethod
    def load(cls, folder: Path) -> Self: ...


def check_inputs(names: Sequence[str], inputs: pd.DataFrame) -> None:
    if (given := inputs.columns.tolist()) != list(names):
        missing, unknown = sorted(set(names) - set(given)), sorted(set(given) - set(names))
        cause = f"missing {missing}, unknown {unknown}" if missing or unknown else "they are in another order"
        raise WrongInputsError(f"These are not the inputs that the model was fitted on: {cause}.")


def save_names(path: Path, names: Sequence[str]) -> None:
    path.write_text(json.dumps(list(names)))


def load_names(path: Path) -> list[str]:
    return json.loads(path.read_text())
