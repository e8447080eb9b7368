"""What every list of average draft positions needs: its season, and its names matched to our players."""

from collections.abc import Callable, Sequence
from datetime import date

from engine.domain.matching import ExternalPlayer, match_active_players
from engine.domain.news import News
from engine.store.matching import stored_players
from engine.store.seasons import SeasonStore

# From this month, drafts are for the next season.
DRAFTS_OPEN = 7
# Later than any league's last pick.
LAST_PICK = 2000


def draft_season(today: date) -> int:
    return today.year + (today.month >= DRAFTS_OPEN)


def drafted_players(
    externals: Sequence[ExternalPlayer], store: SeasonStore, news: Callable[[], News]
) -> list[int | None]:
    """One athlete id or None for each of `externals`. The live rosters in `news` add the rookies."""
    history = store.history()
    signed = [(team_id, spot) for team_id, spots in news().rosters.items() for spot in spots]
    index, past_teams = stored_players(history.box, history.players, signed)
    matches = match_active_players(index, externals, past_teams=past_teams)
    return [player.athlete_id if player else None for player in matches]
