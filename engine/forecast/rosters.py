"""Tonight's slate: who is on each roster, and how likely each is to dress and be healthy."""

from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd

from engine.domain.injuries import Status
from engine.domain.news import News
from engine.features.availability import availability_inputs, health_inputs, inferred_rosters
from engine.features.decay import latest_before
from engine.features.form import Form
from engine.features.teammates import TeamRosters
from engine.models.snapshot import Snapshot
from engine.store.tables import PLAYERS

# The league's own meaning of each word, except day-to-day, which covers both questionable and probable.
CHANCE_WHEN_LISTED = {Status.OUT: 0.0, Status.DOUBTFUL: 0.2, Status.DAY_TO_DAY: 0.6, Status.PROBABLE: 0.9}
CHANCE_WHEN_LISTED |= {Status.QUESTIONABLE: 0.5, Status.AVAILABLE: 1.0}
# By a player's usual minutes, the share of his absences that an injury list does not show, mostly the G League.
# Measured on the inactive lists of 2024.
UNLISTED_ABSENCES = ((5, 10, 14, 18, 22, 27), (0.89, 0.77, 0.6, 0.25, 0.2, 0.06))
# That share is multiplied by this if his last absence was on the list: being taken off it means that he is back.
CLEARED = 0.1
# The usual, least and most players in a box score, and how far a roster's total is pulled towards the usual.
DRESSED, DRESSED_RANGE, TOWARDS_USUAL = 13, (12, 15), 0.35
DEEP_RESERVE_CHANCE = 0.05
# A prior: the injury list starts as if it had correctly shown this many players who then sat hurt.
PRIOR_LISTED = 5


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
    inferred = inferred_rosters(form, games[~games.team_id.isin(news.rosters)])
    slate = pd.concat([games.merge(listed), inferred[~inferred.athlete_id.isin(listed.athlete_id)]])
    return slate.sort_values(["day", "game_id", "team_id", "athlete_id"], ignore_index=True)


def coming_slate(snapshot: Snapshot, form: Form, games: pd.DataFrame, news: News) -> pd.DataFrame:
    """A row for each rostered player in each of `games`, with `availability`: the chance that he dresses healthy.

    `form` is the snapshot's, passed through `with_newcomers`.
    """
    slate = rostered(form, games, news)
    inputs = availability_inputs(form, slate, slate.day, np.zeros(len(slate)))
    availability = snapshot.dress_model.predict(slate, inputs)
    usual = inputs.minutes_ewm_25.fillna(5).to_numpy()
    listed = listed_chance(slate, news)
    if news.injuries_at:
        availability = _if_unlisted(
            availability, _unlisted_absences(form, slate, news, usual, inputs.log_games_missed > 0)
        )
        on_live_roster = slate.team_id.isin(news.rosters).to_numpy()
        availability = np.where(on_live_roster | (inputs.new_season == 0), availability, 0)
        availability = np.where(on_live_roster, _towards_usual_roster_size(slate, availability, listed), availability)
    # Before a team's first game, last spring's absences say nothing: its best thirteen dress.
    role = pd.Series(np.where(listed == 0, -1, usual * inputs.dressed_ewm_40.fillna(0.5) ** 0.5))
    depth = role.groupby([slate.game_id, slate.team_id]).rank(ascending=False, method="first")
    availability = np.where(
        inputs.team_season_games == 0, np.where(depth <= DRESSED, 1, DEEP_RESERVE_CHANCE), availability
    )
    dresses = np.where(np.isnan(listed), availability, listed)
    healthy = snapshot.health_model.predict(slate, health_inputs(form, slate.assign(availability=dresses)))
    if news.injuries_at:
        healthy = _if_unlisted(healthy, unlisted_share(snapshot, news))
    return slate.assign(availability=np.where(np.isnan(listed), dresses * healthy, listed))


def past_injury_lists(snapshot: Snapshot, news: News) -> dict[date, frozenset[int]]:
    """The injury lists of days whose box scores are in."""
    return {day: players for day, players in news.listed_on.items() if day <= snapshot.last_day}


def unlisted_share(snapshot: Snapshot, news: News) -> float:
    """Of the players who lately sat hurt, the share that their day's injury list did not show."""
    lists = past_injury_lists(snapshot, news)
    shown = [player in players for day, players in lists.items() for player in snapshot.excused_on.get(day, ())]
    return shown.count(False) / (len(shown) + PRIOR_LISTED)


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
        has_list = (missed_last & (last_game == pd.Timestamp(day))).to_numpy()
        share = np.where(has_list, np.where(slate.athlete_id.isin(players), CLEARED * share, np.sqrt(share)), share)
    return share


def _towards_usual_roster_size(slate: pd.DataFrame, availability: np.ndarray, listed: np.ndarray) -> np.ndarray:
    """Pulls each roster's total towards the usual: short-handed teams call players up, healthy ones leave some out."""
    rosters, dresses = TeamRosters(slate), np.where(np.isnan(listed), availability, listed)
    total = rosters.total(dresses)
    return rosters.shift_to_total(dresses, (total + TOWARDS_USUAL * (DRESSED - total)).clip(*DRESSED_RANGE))


def _if_unlisted(chance: np.ndarray, unlisted: np.ndarray | float) -> np.ndarray:
    """Bayes' rule: the chance that he is available if he is not on a list that misses `unlisted` of absences."""
    return chance / (chance + (1 - chance) * unlisted)
