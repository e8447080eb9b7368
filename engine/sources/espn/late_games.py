"""Recent box scores from ESPN, held only until the releases have them."""

from datetime import datetime, timedelta

from engine.core.clock import slate_day
from engine.domain.news import LiveGame, Phase
from engine.sources.espn.client import Espn
from engine.store.history import GAME_LENGTH
from engine.store.seasons import LATE, SeasonStore
from engine.store.tables import BOX, FINAL, GAMES, HALVES, PLAYERS, POSTPONED, SCHEDULED, games_table

LOOK_BACK = timedelta(days=14)


def fetch_late_games(espn: Espn, store: SeasonStore, now: datetime) -> int:
    """Returns how many box scores were added."""
    games, boxed = store.read_all(GAMES), set(store.read_all(BOX).game_id)
    settled = games.game_id[(games.status == POSTPONED) | ((games.status == FINAL) & games.game_id.isin(boxed))]
    overdue = games[games.tip.between(now - LOOK_BACK, now - GAME_LENGTH) & ~games.game_id.isin(settled)]
    # Yesterday is always asked for: a playoff or make-up game may not be in the stored schedule at all.
    days = {*overdue.day.dt.date, slate_day(now) - timedelta(days=1)}
    added = 0
    for game in (game for day in sorted(days) for game in espn.scoreboard(day)):
        if game.game_id in settled.to_numpy():
            continue
        if game.phase == Phase.POSTPONED:
            store.add(GAMES, LATE, games_table([game]))
        elif game.phase == Phase.FINAL:
            added += _store_final(espn, store, game)
    return added


def _store_final(espn: Espn, store: SeasonStore, game: LiveGame) -> bool:
    summary = espn.summary(game.game_id)
    if summary.box.empty:
        return False
    home_half, away_half = summary.half_score or (None, None)
    result = {"home_score": game.home_score, "away_score": game.away_score}
    known = store.read_all(PLAYERS).athlete_id
    store.add(PLAYERS, LATE, summary.players[~summary.players.athlete_id.isin(known)])
    store.add(BOX, LATE, summary.box)
    store.add(HALVES, LATE, summary.halves)
    store.add(GAMES, LATE, games_table([game]).assign(status=FINAL, home_half=home_half, away_half=away_half, **result))
    return True


def drop_superseded(store: SeasonStore) -> None:
    """Delete ESPN's copy of whatever the releases now have, so that their corrections apply."""
    for table in (GAMES, BOX, HALVES, PLAYERS):
        late = store.read(table, LATE)
        if not late.empty:
            released = store.read_all(table, without=LATE)
            released = released[released.status != SCHEDULED] if table is GAMES else released
            superseded = late[table.key[0]].isin(released[table.key[0]])
            if superseded.any():
                store.write(table, LATE, late[~superseded])
