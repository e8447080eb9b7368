"""Past slates as they looked before tip-off, when nobody knew which of the names would sit hurt."""

from dataclasses import dataclass, field

import pandas as pd

from engine.features.form import Form
from engine.projection.examples import Examples
from engine.projection.fitness import Fitness


@dataclass(frozen=True)
class Foresight:
    """The bot refits the chance of being fit every day. A backtest has time to do so every month."""

    form: Form
    hindsight: pd.DataFrame
    _fitted: dict[pd.Timestamp, Fitness] = field(default_factory=dict)

    def fitness_on(self, day: pd.Timestamp) -> Fitness:
        first = day.replace(day=1)
        if first not in self._fitted:
            self._fitted[first] = Fitness.fit(self.form, self.hindsight[self.hindsight.day < first])
        return self._fitted[first]

    def before_tip_off(self, examples: Examples) -> Examples:
        months = examples.slate.groupby(examples.slate.day.dt.to_period("M"))
        slate = pd.concat(self.fitness_on(month.day.iloc[0]).foreseen(self.form, month) for _, month in months)
        return examples.seen_as(self.form, slate)
