import shutil

import pandas as pd
import pytest

from engine.sources.http import HttpClient
from engine.sources.releases.fetching import ReleaseFolder, ReleaseServer
from engine.sources.releases.reading import PLAY_BY_PLAY, PLAYER_BOX, SCHEDULE, read_schedule
from engine.sources.releases.sync import sync_releases
from engine.store.seasons import SeasonStore
from engine.store.tables import BOX, FINAL, GAMES, POSTPONED, SCHEDULED
from tests.conftest import sync_folder, unreported
from tests.loopback import Response
from tests.shared import SHARED, needs_shared

BOX_PATH = PLAYER_BOX.pattern.format(2025)


@pytest.fixture
def store(tmp_path):
    return SeasonStore(tmp_path / "data")


@pytest.fixture
def editable(releases, tmp_path):
    return shutil.copytree(releases, tmp_path / "releases")


@pytest.fixture
def sync_http(loopback, store):
    web = HttpClient("The release server", timeout=0.3)
    yield lambda seasons=(2025,): sync_releases(ReleaseServer(loopback.url, web), store, seasons, unreported)
    web.close()


def test_a_second_sync_downloads_and_changes_nothing(loopback, releases, sync_http):
    loopback.serve_releases(releases)
    assert sync_http([2025, 2026]).updated == [2025]
    loopback.statuses.clear()
    report = sync_http([2025, 2026])
    assert (report.updated, report.unchanged, report.unpublished) == ([], [2025], [2026])
    assert 200 not in loopback.statuses


def test_a_stat_correction_is_picked_up(editable, store):
    sync_folder(editable, store.folder.parent)
    box = pd.read_parquet(editable / BOX_PATH)
    box.loc[0, "assists"] = 33
    box.to_parquet(editable / BOX_PATH)
    assert sync_folder(editable, store.folder.parent).updated == [2025]
    assert store.read_all(BOX).ast.max() == 33


def test_a_deleted_file_is_fetched_again(releases, store):
    sync_folder(releases, store.folder.parent, [2025])
    store.path(BOX, 2025).unlink()
    assert sync_folder(releases, store.folder.parent, [2025]).updated == [2025]


def test_a_passing_fault_is_retried(loopback, releases, sync_http):
    loopback.serve_releases(releases)
    good = loopback.routes[f"/assets/{BOX_PATH}"]
    loopback.routes[f"/assets/{BOX_PATH}"] = (Response(status=503), Response(good.body, cut_off=True), good)
    assert sync_http().updated == [2025]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda box: Response(box.to_parquet(), cut_off=True), "cut off"),
        (lambda box: Response(box.to_parquet()[:-50]), "cut off or is not a Parquet file"),
        (lambda box: Response(b"<html>Sign in</html>"), "not a Parquet file"),
        (lambda box: Response(box.drop(columns="steals").to_parquet()), "has no steals"),
        (lambda box: Response(box.assign(minutes="31:05").to_parquet()), "has changed"),
        (lambda box: Response(box.head(20).to_parquet()), "looks broken"),
        (lambda box: Response(status=403), "HTTP 403"),
        (lambda box: Response(status=429), "limiting"),
        (lambda box: Response(status=502), "HTTP 502"),
        (lambda box: Response(hang=True), "did not answer in time"),
    ],
)
def test_a_bad_download_is_named_and_the_last_good_data_stays(loopback, releases, store, sync_http, spoil, cause):
    loopback.serve_releases(releases)
    sync_http()
    before = store.read_all(BOX)
    loopback.routes[f"/assets/{BOX_PATH}"] = spoil(pd.read_parquet(releases / BOX_PATH))
    assert cause in sync_http().failures[0]
    assert store.read_all(BOX).equals(before)


def test_a_folder_with_no_releases_is_named(tmp_path, store):
    assert "none of those seasons" in sync_releases(ReleaseFolder(tmp_path), store, [2025], unreported).failures[0]


def test_first_halves_from_plays_match_the_linescores(history):
    home = history.games.merge(history.halves, left_on=["game_id", "home_id"], right_on=["game_id", "team_id"])
    assert len(home) == (history.games.status == FINAL).sum()
    assert (home.pts == home.home_half).all()


@needs_shared
def test_the_real_seasons_come_whole_over_http(loopback, store, sync_http, real_history):
    loopback.serve_releases(SHARED / "releases")
    assert len(sync_http(range(2015, 2026)).updated) == 11
    history = store.history()
    assert (len(history.games), len(history.box)) == (13_706, 351_307)
    assert history.box.equals(real_history.box)


@needs_shared
def test_the_true_schedule_drops_exhibitions_and_marks_postponements():
    [(_, games)] = read_schedule(pd.read_csv(SHARED / "tables/nba_schedule_export_2024_2025.csv", low_memory=False))
    games = GAMES.conform(games)
    regular = games[(games.season == 2024) & (games.season_type == 2)]
    assert regular.status.value_counts().to_dict() == {FINAL: 1230, POSTPONED: 2}
    assert games.home_half[games.status == FINAL].between(20, 100).all()
    assert games.home_score[games.status == POSTPONED].isna().all()


@needs_shared
def test_the_publishers_own_files_are_read(tmp_path, store):
    for file, name in ((SCHEDULE, "schedule"), (PLAYER_BOX, "player_box"), (PLAY_BY_PLAY, "play_by_play")):
        for source in (SHARED / "wnba").glob(f"wnba_{name}_*.parquet"):
            target = tmp_path / "wnba" / file.pattern.format(source.stem[-4:])
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
    sync_folder(tmp_path / "wnba", store.folder.parent, range(2024, 2027))
    history = store.history()
    assert history.box[history.box.season == 2024].game_id.nunique() == 262
    assert (history.games.status == SCHEDULED).sum() == 59
    points = history.box.groupby(["game_id", "home"]).pts.sum().xs(True, level="home")
    assert (points == history.games.set_index("game_id").home_score[points.index]).mean() > 0.99
    halves = history.games.merge(history.halves, left_on=["game_id", "home_id"], right_on=["game_id", "team_id"])
    assert (halves.pts == halves.home_half).mean() > 0.98
