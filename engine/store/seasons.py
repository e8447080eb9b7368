"""The stored seasons: one Parquet file per table and season, plus what users imported."""

from dataclasses import replace
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from engine.core.errors import NotReadyError
from engine.store.corrections import with_one_id_each, without_blanks, without_exhibitions
from engine.store.files import replacing
from engine.store.history import History
from engine.store.listings import matched_reports
from engine.store.tables import (
    ADP,
    BETTING_LINES,
    BOX,
    GAMES,
    HALVES,
    PLAYER_STATES,
    PLAYERS,
    REPORTS,
    ROSTERS,
    SALARIES,
    SCORE_STATES,
    STORED,
    Table,
)

# A table is read part by part in name order, and a later part's row wins. These two come after every season.
IMPORTED = "imported"
# Games from ESPN that the releases do not have yet.
LATE = "late"
# The part of ADP that a sync fetches.
FANTRAX = "fantrax"


class SeasonStore:
    def __init__(self, data_dir: Path) -> None:
        self.folder = data_dir / "seasons"

    def path(self, table: Table, part: int | str) -> Path:
        return self.folder / table.name / f"{part}.parquet"

    def is_intact(self, name: str) -> bool:
        """Whether a file under `folder` exists, passes its page checksums and has all of its table's columns."""
        try:
            stored = pq.read_table(self.folder / name, page_checksum_verification=True)
        except (pa.ArrowException, OSError):
            return False
        table = STORED.get(Path(name).parent.name)
        return table is not None and set(table.columns) <= set(stored.column_names)

    def write(self, table: Table, part: int | str, frame: pd.DataFrame) -> None:
        with replacing(self.path(table, part)) as draft:
            table.conform(frame).to_parquet(draft, write_page_checksum=True)

    def read(self, table: Table, part: int | str) -> pd.DataFrame:
        path = self.path(table, part)
        try:
            rows = pd.read_parquet(path, page_checksum_verification=True) if path.exists() else table.empty()
        except (pa.ArrowException, OSError) as error:
            raise NotReadyError(
                f"{path} is damaged. A sync mends a season or late games; delete an imported file and import it again."
            ) from error
        return rows if set(table.optional) <= set(rows) else table.conform(rows)

    def read_if_intact(self, table: Table, part: int | str) -> pd.DataFrame:
        """Empty if the part is damaged. Only for parts that can be fetched again."""
        try:
            return self.read(table, part)
        except NotReadyError:
            return table.empty()

    def update(self, table: Table, part: int | str, frame: pd.DataFrame) -> bool:
        """Writes only if that changes the part, since a newer file sets off a retraining. Returns whether it did."""
        name = self.path(table, part).relative_to(self.folder).as_posix()
        changed = not (self.is_intact(name) and table.conform(frame).equals(self.read(table, part)))
        if changed:
            self.write(table, part, frame)
        return changed

    def read_all(self, table: Table, without: str | None = None) -> pd.DataFrame:
        """Every part as one table, less exhibition games and blank box scores."""
        parts = sorted(path.stem for path in (self.folder / table.name).glob("[!.]*.parquet"))
        frames = (self.read(table, part) for part in parts if part != without)
        rows = pd.concat([table.empty(), *(map(without_blanks, frames) if table is BOX else frames)])
        # A player's name may come from one part and his birthday from another.
        rows = table.conform(rows.groupby("athlete_id", as_index=False).last() if table is PLAYERS else rows)
        return without_exhibitions(rows) if table is GAMES else rows

    def add(self, table: Table, part: int | str, frame: pd.DataFrame) -> None:
        self.update(table, part, pd.concat([self.read(table, part), table.conform(frame)]))

    def history(self) -> History:
        tables = {table.name: self.read_all(table) for table in (GAMES, BOX, PLAYERS, HALVES, SALARIES, ROSTERS)}
        tables |= {table.name: self.read_all(table) for table in (SCORE_STATES, PLAYER_STATES)}
        if tables[BOX.name].empty:
            raise NotReadyError("There are no box scores yet. Run `sixthman sync` first.")
        history = with_one_id_each(
            History.assemble(**tables, betting_lines=self.read_all(BETTING_LINES), adp=self._adp())
        )
        # Names are matched on reading, so that a rookie's reports count once he is in a box score.
        reports = matched_reports(self.read_all(REPORTS), history.games, history.box, history.players)
        return replace(history, reports=reports)

    def _adp(self) -> pd.DataFrame:
        """An imported season replaces Fantrax's whole: two markets' positions are not on one scale."""
        imported, fetched = self.read(ADP, IMPORTED), self.read_if_intact(ADP, FANTRAX)
        return ADP.conform(pd.concat([fetched[~fetched.season.isin(imported.season)], imported]))
