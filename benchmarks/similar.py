"""Our search beside the tutorial's row-by-row one: python -m benchmarks.similar SEASON_FILE

Both start from the table already z-scored, and ours also has to find the player by name.
"""

import sys
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.spatial import distance

from benchmarks.timing import row, table, timed
from engine.advice.similar_in_file import SeasonTotalsSearch


def row_by_row(scores: pd.DataFrame, names: pd.Series, name: str) -> str:
    asked = scores[names == name].squeeze()
    distances = scores.apply(lambda other: distance.euclidean(other, asked), axis=1)
    return names[distances.sort_values().index[1]]


def main() -> None:
    file = SeasonTotalsSearch.open(Path(sys.argv[1]))
    scores, names = pd.DataFrame(file.scores), pd.Series(file.names)
    asked = names.drop_duplicates(keep=False).sample(50, random_state=0)
    if any(row_by_row(scores, names, name) != file.nearest(name)[1][0].player for name in asked):
        raise SystemExit("The two searches disagree.")
    theirs = np.median([timed(partial(row_by_row, scores, names, name)) for name in asked])
    ours = np.median([timed(partial(file.nearest, name)) for name in asked])
    table(f"Nearest of {len(names)} players, median of 50", "Row by row", "Sixth Man", "Times faster")
    row(f"{1000 * theirs:.2f} ms", f"{1000 * ours:.3f} ms", f"{theirs / ours:.0f}")


if __name__ == "__main__":
    main()
