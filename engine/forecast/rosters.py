"""Tonight's slate: who is on each roster, and how likely each is to dress and be healthy."""

from dataclasses import replace

import numpy as np
import pandas as pd

from engine.domain.injuries import Cause
from engine.domain.news import News
from engine.features.availability import inferred_rosters
from engine.features.form import Form
from engine.features.listings import FACTS, Report, listed_facts, usual_chance
from engine.features.next_game import next_game_inputs
from engine.models.snapshot import Snapshot
from engine.store.tables import PLAYERS

# By a player's usual minutes, the share of his absences that an injury list does not show, mostly the G League.
# Measured on the inactive lists of 2024.
UNLISTED_ABSENCES = ((5, 10, 14, 18, 22, 27), (0.89, 0.77, 0.6, 0.25, 0.2, 0.02))
# The usual number of players in a box score.
DRESSED = 13
DEEP_RESERVE_CHANCE = 0.05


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


def with_listings(slate: pd.DataFrame, news: News) -> pd.DataFrame:
    """The slate with what the news says of each row, as `next_game_inputs` takes it."""
    facts = listed_facts(slate.athlete_id, news.injuries)
    report = Report.OFFICIAL if news.official else Report.ESPN if news.injuries_at or news.injuries else Report.NONE
    # Like ESPN's list, a report left over from the last game says who is hurt, but not who is in the G League now.
    left_over = slate.team_id.isin(news.not_filed)
    return slate.assign(
        **facts.mask(left_over & (facts.cause == Cause.G_LEAGUE), axis=0),
        report=np.where(left_over, min(report, Report.ESPN), report),
        on_roster=slate.team_id.isin(news.rosters),
    )


def coming_slate(snapshot: Snapshot, form: Form, games: pd.DataFrame, news: News) -> pd.DataFrame:
    """A row for each rostered player in each of `games`, with `availability`: the chance that he dresses healthy.

    `form` is the snapshot's, passed through `with_newcomers`.
    """
    slate, model = rostered(form, games, news), snapshot.availability_model
    listed = with_listings(slate, news)
    # Reports are learnt with whole rosters. Other rows are forecast as if there were none, and then adjusted.
    learnt = listed.on_roster & model.knows_reports
    seen = listed.assign(**listed[list(FACTS)].where(learnt, axis=0), report=listed.report.where(learnt, Report.NONE))
    inputs = next_game_inputs(form, seen)
    availability = model.predict(slate, inputs)
    availability = np.where(learnt, availability, _by_status_alone(availability, listed, inputs))
    # Box scores cannot say who has left over the summer, so by them alone a team opens with its best thirteen.
    guessed = (inputs.team_season_games == 0) & ~learnt
    usual = usual_chance(listed)
    role = (inputs.role_minutes * inputs.dressed_ewm_40.fillna(1) ** 0.5).where(usual > 0, -1)
    depth = role.groupby([slate.game_id, slate.team_id]).rank(ascending=False, method="first")
    opening = np.where(depth <= DRESSED, usual, np.minimum(usual, DEEP_RESERVE_CHANCE))
    return slate.assign(availability=np.where(guessed, opening, availability))


def _by_status_alone(without_news: np.ndarray, listed: pd.DataFrame, inputs: pd.DataFrame) -> np.ndarray:
    """A status has its usual chance, and being off the list raises the chance `without_news` by Bayes' rule."""
    missed = np.where(listed.report == Report.NONE, 1, np.interp(inputs.role_minutes, *UNLISTED_ABSENCES))
    unlisted = without_news / (without_news + (1 - without_news) * missed)
    # Long gone from his last team's box scores, yet not hurt: he has left it.
    gone = ~listed.on_roster & (inputs.new_season == 1)
    return np.where(listed.status.notna(), usual_chance(listed), np.where(gone, without_news, unlisted))
