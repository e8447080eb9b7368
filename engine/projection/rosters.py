"""Tonight's slate: who is on each roster, and how likely each is to dress and be fit."""

from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd

from engine.features.attendance import attendance_inputs, on_the_books
from engine.features.decay import latest_before
from engine.features.form import Form
from engine.features.teammates import Benches
from engine.news import News, Status
from engine.projection.boosting import predict
from engine.snapshot import Snapshot
from engine.store.tables import PLAYERS

# The league's own meaning of each word, except day-to-day, which covers both questionable and probable.
CHANCE_WHEN_LISTED = {Status.OUT: 0.0, Status.DOUBTFUL: 0.2, Status.DAY_TO_DAY: 0.6, Status.PROBABLE: 0.9}
# By a player's usual minutes, the share of his absences that an injury list does not show, mostly the G League.
# Measured on the inactive lists of 2024.
UNLISTED_ABSENCES = ((5, 10, 14, 18, 22, 27), (0.89, 0.77, 0.6, 0.25, 0.2, 0.06))
# That share is multiplied by this for a player whose last absence was on the list: off it, he is back.
CLEARED = 0.1
# The usual, least and most names in a box score, and how far a roster's chances are pulled towards the usual.
DRESSED, NAMED, TOWARDS_USUAL = 13, (12, 15), 0.35
LONG_SHOT = 0.05
# An injury list is trusted as if it had already shown this many players who then sat hurt.
BENEFIT_OF_DOUBT = 5


def with_newcomers(form: Form, news: News) -> Form:
    """Form that also has the bios of rostered players who have yet to play."""
    known = set(form.bios.athlete_id)
    spots = [vars(spot) for roster in news.rosters.values() for spot in roster if spot.athlete_id not in known]
    if not spots:
        return form
    bios = pd.DataFrame(spots)
    bios["born"] = pd.to_datetime(bios.born, utc=True).dt.tz_localize(None)
    return replace(form, bios=pd.concat([form.bios, PLAYERS.conform(bios)], ignore_index=True))


def rostered(form: Form, games: pd.DataFrame, news: News) -> pd.DataFrame:
    """Each game's row once for each player of that team: by the live roster, or else by recent box scores."""
    listed = [(team_id, spot.athlete_id) for team_id, roster in news.rosters.items() for spot in roster]
    listed = pd.DataFrame(listed, columns=["team_id", "athlete_id"], dtype="int64").drop_duplicates("athlete_id")
    books = on_the_books(form, games[~games.team_id.isin(news.rosters)])
    slate = pd.concat([games.merge(listed), books[~books.athlete_id.isin(listed.athlete_id)]])
    return slate.sort_values(["day", "game_id", "team_id", "athlete_id"], ignore_index=True)


def coming_slate(snapshot: Snapshot, form: Form, games: pd.DataFrame, news: News) -> pd.DataFrame:
    """`form` is the snapshot's, `with_newcomers`."""
    slate = rostered(form, games, news)
    inputs = attendance_inputs(form, slate, slate.day, np.zeros(len(slate)))
    present = predict(snapshot.attendance.dresses, inputs)
    usual = inputs.minutes_25.fillna(5).to_numpy()
    listed = listed_chance(slate, news)
    if news.injuries_at:
        present = _if_unlisted(present, _unlisted_absences(form, slate, news, usual, inputs.games_missed > 0))
        on_live_roster = slate.team_id.isin(news.rosters).to_numpy()
        present = np.where(on_live_roster | (inputs.new_season == 0), present, 0)
        present = np.where(on_live_roster, _filling_the_bench(slate, present, listed), present)
    # Before a team's first game, last spring's absences say nothing: its best thirteen dress.
    role = pd.Series(np.where(listed == 0, -1, usual * inputs.attended_40.fillna(0.5) ** 0.5))
    depth = role.groupby([slate.game_id, slate.team_id]).rank(ascending=False, method="first")
    present = np.where(inputs.season_played == 0, np.where(depth <= DRESSED, 1, LONG_SHOT), present)
    named = np.where(np.isnan(listed), present, listed)
    fit = snapshot.fitness.chance(form, slate.assign(present=named))
    if news.injuries_at:
        fit = _if_unlisted(fit, unlisted_share(snapshot, news))
    return slate.assign(present=np.where(np.isnan(listed), named * fit, listed))


def past_lists(snapshot: Snapshot, news: News) -> dict[date, frozenset[int]]:
    """The injury lists of days whose box scores are in."""
    return {day: players for day, players in news.listed_on.items() if day <= snapshot.last_day}


def unlisted_share(snapshot: Snapshot, news: News) -> float:
    """Of the players who lately sat hurt, the share that their day's injury list did not show."""
    lists = past_lists(snapshot, news)
    shown = [player in players for day, players in lists.items() for player in snapshot.excused_on.get(day, ())]
    return shown.count(False) / (len(shown) + BENEFIT_OF_DOUBT)


def listed_chance(slate: pd.DataFrame, news: News) -> np.ndarray:
    """The chance to dress that the injury list gives each row; missing for a player who is not on it."""
    chance = slate.athlete_id.map({player: CHANCE_WHEN_LISTED[hurt.status] for player, hurt in news.injuries.items()})
    return chance.to_numpy(float)


def _unlisted_absences(
    form: Form, slate: pd.DataFrame, news: News, usual_minutes: np.ndarray, missed_last: pd.Series
) -> np.ndarray:
    """The share of each player's absences that the list would not show, going by whether it showed his last."""
    share = np.interp(usual_minutes, *UNLISTED_ABSENCES)
    last_game = latest_before(form.teams[["owner", "day"]], slate.team_id, slate.day).day
    for day, players in news.listed_on.items():
        told = (missed_last & (last_game == pd.Timestamp(day))).to_numpy()
        share = np.where(told, np.where(slate.athlete_id.isin(players), CLEARED * share, np.sqrt(share)), share)
    return share


def _filling_the_bench(slate: pd.DataFrame, present: np.ndarray, listed: np.ndarray) -> np.ndarray:
    """A short-handed team calls up whoever it has, and a healthy one leaves players out."""
    benches, named = Benches(slate), np.where(np.isnan(listed), present, listed)
    names = benches.total(named)
    return benches.adding_up(named, (names + TOWARDS_USUAL * (DRESSED - names)).clip(*NAMED))


def _if_unlisted(chance: np.ndarray, unlisted: np.ndarray | float) -> np.ndarray:
    """The chance of being there for one who is not on a list that misses this share of absences."""
    return chance / (chance + (1 - chance) * unlisted)
