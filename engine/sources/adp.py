"""What every list of average draft positions needs: its season, and its names matched to our players."""

from collections.abc import Callable, Sequence
from datetime import date

from engine.domain.matching import ExternalPlayer, match_players
from engine.domain.names import Fit
from engine.domain.news import News
from engine.domain.spelling import Name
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
    matches = match_players(index, externals, past_teams=past_teams)
    for number, external in enumerate(externals):
        # These lists often give no team, but hold only active players: Nicolas is Nic if no other active man fits.
        if matches[number] is None and (name := Name.read(external.name)).words:
            fits = {fit: [player for player in players if player.current] for fit, players in index.written_as(name)}
            if not fits[Fit.WHOLE] and len(fits[Fit.FORM]) == 1 and fits[Fit.FORM][0] not in matches:
                matches[number] = fits[Fit.FORM][0]
    return [player.athlete_id if player else None for player in matches]
