"""Full-size plots for the studies and the accuracy page."""

from pathlib import Path
from typing import TYPE_CHECKING

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from engine.features.ten_games import GAMES, WEIGHTINGS, game_weights

if TYPE_CHECKING:
    from engine.evaluation.studies.fantasy import FantasyStudy


def new_plot(title: str, x_label: str, y_label: str, height: float = 3.6) -> Axes:
    axes = Figure((6, height), dpi=110, layout="constrained").subplots()
    axes.set(title=title, xlabel=x_label, ylabel=y_label)
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def save_plot(axes: Axes, path: Path) -> None:
    if axes.get_legend_handles_labels()[0]:
        axes.legend(frameon=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    assert isinstance(axes.figure, Figure)
    axes.figure.savefig(path)


def save_study_plots(study: "FantasyStudy", folder: Path) -> None:
    axes = new_plot("Weights of the last ten games", "Game (10 is the latest)", "Weight")
    for weighting in WEIGHTINGS:
        axes.plot(range(1, GAMES + 1), game_weights(weighting), marker="o", label=weighting)
    save_plot(axes, folder / "weights.png")

    axes = new_plot("Feature importance", "Share of the trees' gain (log scale)", "", height=6.5)
    ranked = study.importance[study.importance > 0].sort_values()
    axes.barh(ranked.index, ranked, log=True)
    save_plot(axes, folder / "importance.png")

    axes = new_plot("The network's learning curve", "Epoch", "RMSE")
    for key, label in (("loss", "training, with dropout"), ("val_loss", "validation")):
        losses = study.learning_curve[key]
        axes.plot(range(1, len(losses) + 1), [loss**0.5 for loss in losses], label=label)
    save_plot(axes, folder / "learning-curve.png")
