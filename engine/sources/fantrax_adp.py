"""Fantrax's public average draft positions."""

from collections.abc import Callable
from datetime import date

import pandas as pd

from engine.core.errors import SourceError
from engine.domain.matching import ExternalPlayer
from engine.domain.news import News
from engine.sources.adp import LAST_PICK, draft_season, drafted_players
from engine.sources.http import HttpClient, reading
from engine.store.seasons import FANTRAX, SeasonStore
from engine.store.tables import ADP, FINAL, GAMES

# The list has about 330 players.
FEWEST_PLAYERS, MOST_PLAYERS = 20, 3000
# The least share of its names that we must know, of its positions that must differ, and of the held list's length.
LEAST_SHARE = 0.5


def fetch_adp(http: HttpClient, url: str) -> pd.DataFrame:
    """name, position and adp, the first pick first."""
    payload = http.json(f"{url.rstrip('/')}/getAdp?sport=NBA")
    if not isinstance(payload, list):
        raise SourceError("Fantrax did not answer with a list of draft positions.")
    with reading("Fantrax's ADP"):
        rows = [(str(row["name"]), str(row.get("pos") or ""), float(row.get("ADP") or "nan")) for row in payload]
    listed = pd.DataFrame(rows, columns=["name", "position", "adp"])
    listed = listed[listed.adp.between(1, LAST_PICK)].sort_values("adp", ignore_index=True)
    if not FEWEST_PLAYERS <= len(listed) <= MOST_PLAYERS:
        raise SourceError(f"Fantrax's ADP has {len(listed):,} players with a position, so I am not using it.")
    if listed.adp.nunique() < LEAST_SHARE * len(listed):
        raise SourceError("Fantrax's ADP gives most players the same position, so I am not using it.")
    return listed


def sync_adp(fetch: Callable[[], pd.DataFrame], store: SeasonStore, news: Callable[[], News], today: date) -> int:
    """Returns the number of players stored, or 0 if nothing changed."""
    season, held = draft_season(today), store.read_if_intact(ADP, FANTRAX)
    ours = held[held.season == season]
    # Later drafts have seen games, and a backtest counts a season's ADP from its opening day.
    if len(ours) and (store.read_if_intact(GAMES, season).status == FINAL).any():
        return 0
    listed = fetch()
    externals = [ExternalPlayer(row.name, position=row.position, season=season) for row in listed.itertuples()]
    rows = listed.assign(season=season, athlete_id=drafted_players(externals, store, news))
    rows = ADP.conform(rows.dropna(subset="athlete_id").drop_duplicates("athlete_id"))
    if len(rows) < LEAST_SHARE * len(listed):
        raise SourceError(
            f"I know only {len(rows)} of the {len(listed)} players in Fantrax's ADP, so I am not using it."
        )
    if len(rows) < LEAST_SHARE * len(ours):
        raise SourceError(f"Fantrax's ADP fell from {len(ours)} players to {len(rows)}, so I am keeping the last one.")
    # The list names no season, and may still be last season's in the summer.
    if len(rows.merge(held[held.season == season - 1], on=["athlete_id", "adp"])) > LEAST_SHARE * len(rows):
        return 0
    return len(rows) if store.update(ADP, FANTRAX, pd.concat([held[held.season != season], rows])) else 0
