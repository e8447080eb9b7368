"""Syncs of a league of a few games, whose releases and ESPN go wrong in the ways that the real ones do."""

import json
from datetime import UTC, datetime, timedelta

import pandas as pd
import pytest

from engine.core.errors import RefusedError, SourceError
from engine.sources.espn.client import Espn
from engine.sources.http import HttpClient
from engine.sources.outages import LONGEST_SECONDS, OutageWatch
from engine.sources.plays import first_halves
from engine.sources.releases.fetching import ReleaseServer
from engine.sources.releases.reading import BIOS, BOX_STATS, PLAY_BY_PLAY, PLAYER_BOX, SCHEDULE
from engine.sources.syncing import sync
from engine.store.missing_games import awaited_games
from engine.store.seasons import IMPORTED, LATE, SeasonStore
from engine.store.tables import BOX, FINAL, GAMES, HALF_STATS, HALVES, PLAYERS, PLAYOFFS, POSTPONED, SCHEDULED
from tests.conftest import unreported
from tests.espn_payloads import event
from tests.loopback import Response

MORNING = datetime(2025, 1, 15, 10, 30, tzinfo=UTC)


def tip_of(game_id):
    """Game n is n nights ago, between teams 1 and 2."""
    return datetime(2025, 1, 15, 23, tzinfo=UTC) - timedelta(days=game_id)


def schedule(final=(), scheduled=()):
    ids = [*final, *scheduled]
    return pd.DataFrame(
        {
            "game_id": ids,
            "date": [f"{tip_of(game_id):%Y-%m-%dT%H:%MZ}" for game_id in ids],
            "status_type_name": ["STATUS_FINAL"] * len(final) + ["STATUS_SCHEDULED"] * len(scheduled),
            "status_type_completed": [game_id in final for game_id in ids],
        }
    ).assign(season=2025, season_type=2, type_id=1, home_id=1, away_id=2, home_score=40, away_score=38)


def box(*game_ids):
    rows = [
        (game_id, team, 10 * team + man, f"Player {team}{man}")
        for game_id in game_ids
        for team in (1, 2)
        for man in (0, 1)
    ]
    return pd.DataFrame(rows, columns=["game_id", "team_id", "athlete_id", "athlete_display_name"]).assign(
        **dict.fromkeys([*BOX_STATS, "minutes", "plus_minus"], 20.0),
        athlete_position_abbreviation="G",
        starter=True,
        did_not_play=False,
        reason="COACH'S DECISION",
    )


def blank(game_id):
    return box(game_id).assign(**dict.fromkeys(BOX_STATS, 0.0), minutes=float("nan"))


def plays(*shots):
    rows = pd.DataFrame(shots, columns=["type_text", "scoring_play"])
    return rows.assign(
        game_id=1, period_number=2, text="", team_id=1, athlete_id_1=10, shooting_play=True, points_attempted=3
    ).assign(score_value=3 * rows.scoring_play)


class Feeds:
    def __init__(self, loopback, data_dir):
        self.loopback, self.store, self._data_dir = loopback, SeasonStore(data_dir), data_dir
        self.web = HttpClient("The host", timeout=0.3, attempts=1)

    def publish(self, file, table, season=2025):
        if isinstance(table, pd.DataFrame):
            body = table.to_parquet()
            table = Response(body, headers={"ETag": f'"{hash(body)}"'})
        self.loopback.routes[f"/{file.pattern.format(season)}"] = table

    def release(self, final, scheduled=()):
        self.publish(SCHEDULE, schedule(final, scheduled))
        self.publish(PLAYER_BOX, box(*final))

    def on_espn(self, game_id, status="FINAL", stat="20", tip=None):
        game = event(game_id, 1, 2, tip or tip_of(game_id), status, (40, 38))
        keys = [
            *("minutes", "points", "rebounds", "assists", "steals", "blocks", "turnovers", "fouls"),
            *("offensiveRebounds", "defensiveRebounds"),
            *(
                shot + end
                for shot in ("fieldGoals", "threePointFieldGoals", "freeThrows")
                for end in ("Made", "Attempted")
            ),
        ]
        lines = {
            team: {"athlete": {"id": 100 + team, "displayName": f"Signing {team}"}, "stats": [stat] * len(keys)}
            for team in (1, 2)
        }
        teams = [{"team": {"id": team}, "statistics": [{"keys": keys, "athletes": [lines[team]]}]} for team in lines]
        self.loopback.routes[f"/scoreboard?dates={tip or tip_of(game_id):%Y%m%d}"] = {"events": [game]}
        self.loopback.routes[f"/summary?event={game_id}"] = {"header": game, "boxscore": {"players": teams}}

    def sync(self, seasons=(2025,), now=MORNING, espn=False):
        self.loopback.requests.clear()
        client = Espn(self.loopback.url, self.web, lambda: now, self._data_dir) if espn else None
        return sync(ReleaseServer(self.loopback.url, self.web), client, self.store, seasons, now, unreported)

    def boxed(self):
        return set(self.store.history().box.game_id)

    def statuses(self):
        return self.store.read_all(GAMES).set_index("game_id").status.to_dict()

    def written(self):
        return {path: path.stat().st_mtime_ns for path in self.store.folder.glob("*/*.parquet")}


@pytest.fixture
def feeds(loopback, tmp_path):
    feeds = Feeds(loopback, tmp_path)
    yield feeds
    feeds.web.close()


def test_a_blank_box_score_is_no_box_score_and_never_replaces_one(feeds):
    feeds.publish(SCHEDULE, schedule([1, 2, 3, 4]))
    feeds.publish(PLAYER_BOX, pd.concat([box(1, 2), blank(3), box(4).head(2)]))
    assert not feeds.sync().failures
    assert feeds.boxed() == {1, 2} and feeds.statuses()[3] == FINAL

    feeds.publish(PLAYER_BOX, pd.concat([blank(1), box(2, 3)]))
    assert "lacks 1 of the games" in feeds.sync().failures[0]
    assert feeds.boxed() == {1, 2, 3} and (feeds.store.history().box.pts == 20).all()


def test_blank_box_scores_and_all_star_games_already_stored_are_left_out(feeds):
    feeds.release([1, 2, 3])
    feeds.sync()
    games, rows = feeds.store.read(GAMES, 2025), feeds.store.read(BOX, 2025)
    games.loc[games.game_id == 2, ["home_id", "away_id"]] = (31, 32)
    feeds.store.write(GAMES, 2025, games)
    feeds.store.write(BOX, 2025, rows.assign(pts=rows.pts.where(rows.game_id != 3, 0)))
    assert feeds.boxed() == {1} and set(feeds.statuses()) == {1, 3}


def test_a_new_team_with_a_full_schedule_is_no_all_star_team(feeds):
    feeds.publish(SCHEDULE, schedule(scheduled=range(-20, 0)).assign(home_id=130_000))
    feeds.sync()
    assert len(feeds.statuses()) == 20


def test_a_missed_heave_is_no_attempt_and_files_read_before_are_read_again(feeds):
    shots = plays(("Heave Jump Shot", False), ("Heave Jump Shot", True), ("Jump Shot", False))
    assert first_halves(shots)[["fga", "fg3a", "fg3m", "pts"]].to_numpy().tolist() == [[2, 2, 1, 3]]

    feeds.release([1])
    feeds.publish(PLAY_BY_PLAY, shots)
    feeds.sync()
    feeds.store.write(HALVES, 2025, feeds.store.read(HALVES, 2025).assign(fga=3))
    record = feeds.store.folder / "versions" / "2025.json"
    record.write_text(json.dumps(json.loads(record.read_text()) | {"reader": 0}))
    assert feeds.sync().updated == [2025] and feeds.store.read_all(HALVES).fga.tolist() == [2]


@pytest.mark.parametrize(
    ("second_id_in", "born", "ids"),
    [((1, 2), None, {10}), ((1,), "1990-01-01", {10}), ((1, 2), "1995-05-05", {10, 99})],
    ids=["same team", "same birthday", "two men"],
)
def test_a_player_under_two_ids_is_one_player(feeds, second_id_in, born, ids):
    again = box(*second_id_in).query("athlete_id == 10").assign(athlete_id=99, minutes=30)
    feeds.publish(SCHEDULE, schedule([1, 2, 3]))
    feeds.publish(PLAYER_BOX, pd.concat([box(1, 2, 3), again]))
    bios = pd.DataFrame({"athlete_id": [10, 99], "date_of_birth": ["1990-01-01", born]})
    feeds.publish(BIOS, bios.assign(display_name="Player 10", position_abbreviation="G", height=75, weight=190))
    feeds.sync()
    history = feeds.store.history()
    assert set(history.players.athlete_id[history.players.name == "Player 10"]) == ids
    assert set(history.box.athlete_id) - {11, 20, 21} == ids
    assert history.box.query("game_id == 1").minutes.sum() == (90 if len(ids) == 1 else 110)


def test_games_that_we_hold_outlive_a_release_that_lacks_them(feeds):
    feeds.release([2, 3, 4, 5], scheduled=[1, *range(-20, 0)])
    feeds.sync()
    feeds.publish(SCHEDULE, schedule([1, 2], scheduled=[3]))
    feeds.publish(PLAYER_BOX, pd.concat([box(1, 2).assign(assists=9), box(5).head(3)]))
    report = feeds.sync()
    assert [failure.split()[0] for failure in report.failures] == [
        "nba_schedule_2025.parquet",
        "player_box_2025.parquet",
    ]
    history = feeds.store.history()
    assert (len(history.games), len(history.box)) == (25, 20)
    assert history.box.groupby("game_id").ast.max().tolist() == [9, 9, 20, 20, 20]
    assert feeds.sync().unchanged == [2025]


def test_a_withdrawn_or_renumbered_game_does_not_linger(feeds):
    feeds.release([1, 2], scheduled=[-1, -2])
    feeds.sync()
    feeds.publish(SCHEDULE, schedule([1, 2], [-1]).replace({"game_id": {2: 502}}))
    feeds.publish(PLAYER_BOX, box(1, 502))
    assert not feeds.sync().failures
    assert set(feeds.statuses()) == {-1, 1, 502} and feeds.boxed() == {1, 502}


def test_each_file_fails_on_its_own(feeds):
    feeds.release([1])
    feeds.publish(PLAYER_BOX, pd.DataFrame())
    for file in (SCHEDULE, PLAYER_BOX, BIOS, PLAY_BY_PLAY):
        feeds.publish(file, Response(status=500), 2024)
    feeds.publish(SCHEDULE, schedule([700]).assign(season=2023), 2023)
    report = feeds.sync(range(2023, 2026))
    assert set(feeds.statuses()) == {1, 700}
    assert report.failures[0].startswith("nba_schedule_2024.parquet and 3 more:") and "HTTP 500" in report.failures[0]
    assert "player_box_2025.parquet" in report.failures[1]


def test_a_host_that_is_down_is_not_asked_for_every_file(feeds, loopback):
    loopback.routes["*"] = Response(status=503)
    report = feeds.sync(range(2015, 2026))
    assert len(loopback.requests) == 6 and len(report.failures) == 1 and not report.unpublished


@pytest.mark.parametrize(
    ("error", "seconds", "calls"), [(SourceError(), LONGEST_SECONDS, 2), (RefusedError("", 429), 0, 1)]
)
def test_timeouts_and_throttling_end_a_run_sooner(error, seconds, calls):
    made = 0
    host = OutageWatch(10, lambda: made * seconds)
    while not host.down:
        made += 1
        with pytest.raises(SourceError), host.call():
            raise error
    assert made == calls


def test_each_late_game_fails_on_its_own(feeds, loopback):
    feeds.release([6], scheduled=[1, 2, 3, 4, 5])
    for game_id in range(1, 6):
        feeds.on_espn(game_id)
    del loopback.routes["/summary?event=5"], loopback.routes["/summary?event=1"]
    loopback.routes["/scoreboard?dates=20250112"] = Response(status=500)
    report = feeds.sync(espn=True)
    assert (report.from_espn, feeds.boxed()) == (2, {2, 4, 6})
    assert report.espn_failures[0].startswith("BOS at ATL on Jan 14 and 1 more:")
    assert "scoreboard of Jan 12" in report.espn_failures[1]
    assert "3 games since Jan 10" in report.missing and report.overdue


def test_a_box_score_that_stays_blank_is_given_up(feeds, loopback):
    feeds.release([2], scheduled=[1])
    feeds.on_espn(1, stat="0")
    assert feeds.sync(espn=True).missing
    assert feeds.boxed() == {2} and feeds.statuses()[1] == FINAL
    before = feeds.written()
    assert not feeds.sync(now=MORNING + timedelta(days=2), espn=True).missing
    assert feeds.written() == before
    feeds.sync(now=MORNING + timedelta(days=15), espn=True)
    assert not [path for path, _ in loopback.requests if "summary" in path]


def test_espns_box_score_outlives_the_releases_blank_one(feeds):
    feeds.publish(SCHEDULE, schedule([1, 2]))
    feeds.publish(PLAYER_BOX, pd.concat([blank(1), box(2)]))
    feeds.on_espn(1)
    assert feeds.sync(espn=True).from_espn == 1
    feeds.sync()
    assert feeds.boxed() == {1, 2}


@pytest.mark.parametrize(
    "file", ["versions/2025.json", *(f"{table}/late.parquet" for table in ("box", "games", "players", "halves"))]
)
def test_a_damaged_file_is_mended_and_imports_are_untouched(feeds, file):
    feeds.release([2], scheduled=[1])
    feeds.on_espn(1)
    feeds.store.add(HALVES, IMPORTED, pd.DataFrame([dict.fromkeys(("game_id", "team_id", *HALF_STATS), 2)]))
    feeds.sync(espn=True)
    (feeds.store.folder / file).write_bytes(b"")
    assert not feeds.sync(espn=True).failures
    assert feeds.boxed() == {1, 2} and len(feeds.store.read_all(HALVES)) == 1
    assert "Signing 1" in set(feeds.store.read_all(PLAYERS).name)


@pytest.mark.parametrize("release_knows", [True, False])
def test_a_postponed_game_is_played_under_the_same_id(feeds, release_knows):
    feeds.release([2], scheduled=[1])
    feeds.on_espn(1, "POSTPONED")
    assert not feeds.sync(espn=True).missing
    before = feeds.written()
    feeds.sync(espn=True)
    assert feeds.statuses()[1] == POSTPONED and feeds.written() == before

    new_tip = tip_of(-3)
    if release_knows:
        moved = schedule([2], [1])
        moved.loc[1, "date"] = f"{new_tip:%Y-%m-%dT%H:%MZ}"
        feeds.publish(SCHEDULE, moved)
        feeds.sync(espn=True)
        assert feeds.statuses()[1] == SCHEDULED and feeds.store.read(GAMES, LATE).empty
    feeds.on_espn(1, tip=new_tip)
    feeds.sync(now=new_tip + timedelta(hours=12), espn=True)
    assert feeds.boxed() == {1, 2}


def test_a_game_that_a_series_did_not_need_is_not_awaited(feeds):
    feeds.publish(SCHEDULE, schedule([2, 3, 4, 5], [1]).assign(season_type=PLAYOFFS))
    feeds.publish(PLAYER_BOX, box(2, 3, 4, 5))
    assert not feeds.sync().missing
    history = feeds.store.history()
    one_lost = history.games.assign(home_score=history.games.home_score.where(history.games.game_id != 2, 30))
    assert awaited_games(one_lost, history.box, MORNING).game_id.tolist() == [1]
