from dataclasses import replace
from datetime import timedelta
from shutil import copytree
from types import SimpleNamespace

import pandas as pd
import pytest

from benchmarks import manager as benchmark
from engine.domain.league_calendar import season_weeks
from engine.domain.league_rules import positions_in
from engine.domain.scoring import STATS
from engine.evaluation.backtests import replay
from engine.forecast import current
from tests.conftest import unreported
from tests.made_up_league import best_players

TEAMS, ROSTER = 4, 13


@pytest.fixture(scope="module")
def season(history):
    return history.since(2024)


@pytest.fixture(scope="module")
def day(season):
    return season.box.day.drop_duplicates().iloc[-1].date()


def rewritten_from(history, day):
    """From that day on, each game's best lines go to its worst players."""
    box, results = history.box.copy(), [*STATS, "plus_minus", "played", "starter"]
    later = box[box.day >= pd.Timestamp(day)].sort_values(["game_id", "team_id", "minutes"])
    opposite = later.iloc[::-1].sort_values(["game_id", "team_id"], kind="stable")
    for column in results:
        box.loc[later.index, column] = opposite[column].to_numpy()
    return replace(history, box=box)


@pytest.fixture
def borrow_models(monkeypatch, snapshot):
    """The test snapshot stands in for training. Returns what each training was shown."""
    shown = []

    def train(known, folder, now, progress):
        shown.append(known)
        copy = folder / "snapshots" / snapshot.published.folder.name
        if not copy.exists():
            copytree(snapshot.published.folder, copy)
        return replace(snapshot.published, folder=copy)

    monkeypatch.setattr(replay, "train", train)
    monkeypatch.setattr(replay.SnapshotStore, "newest_good", lambda *_: None)
    return shown


def league_on(day, forecast, rounds):
    """The referee's League, after this many rounds of a draft."""
    players, weeks = best_players(forecast), season_weeks(forecast.nba.game_days, 2025)
    ids, nothing = [player.athlete_id for player in players], (0.0,) * len(benchmark.TOTALS)
    teams = [
        SimpleNamespace(active=ids[seat::TEAMS][:rounds], reserve=(), adds_left=benchmark.ADDS, totals=nothing, wins=0)
        for seat in range(TEAMS)
    ]
    return SimpleNamespace(
        number=0,
        format="points",
        weeks=weeks,
        week=sum(last < day for _, last in weeks),
        opponents=[{seat: seat ^ 1 for seat in range(TEAMS)}] * (len(weeks) - benchmark.PLAYOFF_WEEKS),
        positions={player.athlete_id: positions_in(player.position) for player in players},
        adp={},
        teams=teams,
        waivers={},
    )


def test_rewriting_box_scores_changes_only_later_decisions(monkeypatch, tmp_path, borrow_models, season, day, forecast):
    team_of = {player.athlete_id: player.team_id for player in best_players(forecast)}

    def decisions(history, folder):
        # Each has its own folder, so that neither can be handed the other's saved forecasts.
        context = SimpleNamespace(history=lambda: history, data_dir=tmp_path / folder)
        monkeypatch.setattr(benchmark, "open_context", lambda: context)
        manager = benchmark.Manager(2025)
        manager.begin(SimpleNamespace(day=day, team_of=team_of, listed={}))
        drafting, league = (league_on(day, forecast, rounds) for rounds in (2, ROSTER))
        made = manager.pick(drafting, 0), manager.roster(league, 0), manager.lineup(league, 0)
        return made, manager.forecast.projections.frame

    honest, rows = decisions(season, "honest")
    tampered, tampered_rows = decisions(rewritten_from(season, day), "tampered")
    assert honest == tampered and honest[2]
    pd.testing.assert_frame_equal(rows, tampered_rows)
    assert decisions(rewritten_from(season, day - timedelta(days=10)), "earlier")[0] != honest
    assert {known.box.season.max() for known in borrow_models} == {2024}


def test_a_saved_forecast_is_used_only_while_earlier_box_scores_are_the_same(
    monkeypatch, tmp_path, borrow_models, season, day, forecast
):
    made = []
    monkeypatch.setattr(replay.Form, "of", lambda _: forecast.snapshot.form)
    monkeypatch.setattr(current, "project_games", lambda *_: made.append(day) or forecast.projections.frame)
    earlier = rewritten_from(season, day - timedelta(days=3))
    for history, times in ((season, 1), (rewritten_from(season, day), 1), (earlier, 2)):
        replay.Replay.kept(history, 2025, tmp_path, unreported).forecast(day)
        assert len(made) == times
