"""Recent box scores from ESPN, held only until the releases have them."""

from dataclasses import dataclass
from datetime import datetime, timedelta

import pandas as pd

from engine.core.clock import slate_day
from engine.core.errors import SourceError
from engine.domain.news import LiveGame, Phase
from engine.domain.teams import team_code
from engine.sources.espn.client import Espn
from engine.sources.espn.summary import Summary
from engine.sources.outages import OutageWatch, by_cause
from engine.store.corrections import without_blanks
from engine.store.missing_games import LOOK_BACK, without_box_scores
from engine.store.seasons import LATE, SeasonStore
from engine.store.tables import BOX, FINAL, GAMES, HALVES, PLAYERS, POSTPONED, games_table

LATE_TABLES = (GAMES, BOX, HALVES, PLAYERS)
# A whole night's games may fail while ESPN is up.
MOST_FAILURES_IN_A_ROW = 15


@dataclass(frozen=True)
class LateGames:
    added: int
    failures: list[str]


def fetch_late_games(espn: Espn, store: SeasonStore, now: datetime) -> LateGames:
    """Each day and each game succeeds or fails on its own, the latest first. Failures are reported, not raised."""
    games, box, known = store.read_all(GAMES), store.read_all(BOX), store.read_all(PLAYERS).athlete_id
    # A box score whose players' names went with a damaged file is fetched again.
    unnamed = box.game_id[~box.athlete_id.isin(known)]
    box = box[box.game_id.isin(games.game_id[games.status == FINAL]) & ~box.game_id.isin(unnamed)]
    lacking = without_box_scores(games, box, now)
    days = set(lacking.day[lacking.tip >= now - LOOK_BACK].dt.date)
    boxed, stored = set(box.game_id), games.set_index("game_id")

    host, added, failures = OutageWatch(MOST_FAILURES_IN_A_ROW), 0, {}
    # Yesterday is always asked for: a playoff or make-up game may not be in the stored schedule at all.
    for day in sorted({*days, slate_day(now) - timedelta(days=1)}, reverse=True):
        if host.down:
            break
        try:
            with host.call():
                scoreboard = espn.scoreboard(day)
        except SourceError as error:
            if day in days:
                failures[f"The scoreboard of {day:%b} {day.day}"] = str(error)
            continue
        for game in scoreboard:
            if game.game_id in boxed or host.down:
                continue
            if game.phase == Phase.POSTPONED and not _is_played_or_moved(stored, game):
                store.add(GAMES, LATE, games_table([game]))
            elif game.phase == Phase.FINAL:
                try:
                    with host.call():
                        summary = espn.summary(game.game_id)
                    added += _store_final(store, game, summary, known)
                except SourceError as error:
                    failures[f"{team_code(game.away_id)} at {team_code(game.home_id)} on {day:%b} {day.day}"] = str(
                        error
                    )
    return LateGames(added, by_cause(failures))


def _is_played_or_moved(stored: pd.DataFrame, game: LiveGame) -> bool:
    """ESPN goes on listing a postponed game on its first date."""
    if game.game_id not in stored.index:
        return False
    ours = stored.loc[game.game_id]
    return bool(ours.status == FINAL or ours.day.date() > slate_day(game.tip))


def _store_final(store: SeasonStore, game: LiveGame, summary: Summary, known: pd.Series) -> bool:
    """Whether it has a box score. If that is blank, only the result is stored."""
    if summary.game.phase != Phase.FINAL:
        raise SourceError("ESPN's box score is not final yet.")
    box = without_blanks(summary.box)
    if not box.empty:
        store.add(PLAYERS, LATE, summary.players[~summary.players.athlete_id.isin(known)])
        store.add(HALVES, LATE, summary.halves)
        store.add(BOX, LATE, box)
    home_half, away_half = summary.half_score or (None, None)
    result = {"home_score": game.home_score, "away_score": game.away_score}
    if not box.empty or game.game_id not in _released_finals(store):
        final = games_table([game]).assign(status=FINAL, home_half=home_half, away_half=away_half, **result)
        store.add(GAMES, LATE, final)
    return not box.empty


def _released_finals(store: SeasonStore) -> set[int]:
    released = store.read_all(GAMES, without=LATE)
    return set(released.game_id[released.status == FINAL])


def drop_superseded(store: SeasonStore) -> None:
    """Delete ESPN's copy of whatever the releases now have, so that their corrections apply, and any damaged copy."""
    for table in LATE_TABLES:
        late = store.read_if_intact(table, LATE)
        if late.empty:
            store.path(table, LATE).unlink(missing_ok=True)
            continue
        released, key = store.read_all(table, without=LATE), table.key[0]
        if table is GAMES:
            released = released[_knows_as_much(released, late)]
        kept = late[~late[key].isin(released[key])]
        store.update(table, LATE, kept)


def _knows_as_much(released: pd.DataFrame, late: pd.DataFrame) -> pd.Series:
    """[released game]: it has the result, or, of one that ESPN postponed, the postponement or a new date."""
    postponed_on = late[late.status == POSTPONED].set_index("game_id").day.reindex(released.game_id).to_numpy()
    also_postponed = (released.status == POSTPONED) & (released.day == postponed_on)
    return (released.status == FINAL) | also_postponed | (released.day > postponed_on)
