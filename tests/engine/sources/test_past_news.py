"""The official reports, from the publisher's file to listings and a past moment's news."""

import shutil
from dataclasses import replace
from datetime import datetime, timedelta

import pandas as pd
import pytest

from engine.core.clock import NEW_YORK
from engine.core.errors import InputError
from engine.domain.injuries import Cause, Injury, Status
from engine.domain.news import News
from engine.sources.past_news import as_espn_shows, past_news
from engine.sources.releases.injury_reports import report_changes
from engine.sources.uploads.imports import import_table
from engine.store.history import History
from engine.store.listings import matched_reports
from engine.store.seasons import IMPORTED, SeasonStore
from engine.store.tables import BETTING_LINES, BOX, FINAL, GAMES, HALVES, PLAYERS, REPORTS, ROSTERS, SALARIES
from tests.conftest import NOW, context_at, sync_folder

NAMES = {1: "Abel Marlowe", 2: "Gus Kestrel Jr.", 3: "Ivo Juniper", 4: "Pax Oakhurst"}
KNEE = "Injury/Illness - Left Knee; Soreness"
# Day and hour of January, the game's day, team, player, status and reason. Atlanta hosts Boston at 19:30 each time.
VERSIONS = [
    (9, 17, 10, "Atlanta Hawks", "Marlowe, Abel", "Questionable", KNEE),
    (9, 17, 10, "Atlanta Hawks", "Oakhurst, Pax", "Out", "G League - Two-Way"),
    (9, 17, 10, "Boston Celtics", None, None, "NOT YET SUBMITTED"),
    (10, 13, 10, "Atlanta Hawks", "Marlowe, Abel", "Questionable", KNEE),
    (10, 13, 10, "Boston Celtics", None, None, "NOT YET SUBMITTED"),
    (10, 19, 10, "Atlanta Hawks", "Marlowe, Abel", "Available", KNEE),
    (11, 17, 12, "Boston Celtics", "Juniper, Ivo", "Out", "Rest"),
    (11, 17, 12, "Atlanta Hawks", "Kestrel Jr., Gus", "Doubtful", KNEE),
    (12, 13, 12, "Boston Celtics", "Juniper, Ivo", "Out", "Rest"),
]


def at(day, hour):
    return datetime(2025, 1, day, hour, tzinfo=NEW_YORK)


def league(names=NAMES):
    games = pd.DataFrame({"game_id": [10, 12], "day": pd.to_datetime(["2025-01-10", "2025-01-12"])})
    games = games.assign(tip=[at(day, 19) + timedelta(minutes=30) for day in (10, 12)], season=2025, season_type=2)
    games = GAMES.conform(games.assign(status=FINAL, home_id=1, away_id=2).reindex(columns=list(GAMES.columns)))
    box = pd.DataFrame(
        [(10, 1, 1), (10, 2, 1), (10, 3, 2), (12, 1, 1), (12, 2, 1)], columns=["game_id", "athlete_id", "team_id"]
    )
    box = BOX.conform(box.reindex(columns=list(BOX.columns), fill_value=1))
    players = pd.DataFrame({"athlete_id": list(names), "name": list(names.values()), "draft_pick": 7})
    players = PLAYERS.conform(players.reindex(columns=list(PLAYERS.columns)))
    history = History.assemble(
        games,
        box,
        players=players,
        halves=HALVES.empty(),
        betting_lines=BETTING_LINES.empty(),
        salaries=SALARIES.empty(),
    )
    return replace(history, reports=matched_reports(changes(), history.games, history.box, players))


def changes():
    rows = pd.DataFrame(
        [(at(day, hour).replace(tzinfo=None), f"2025-01-{game}", *rest) for day, hour, game, *rest in VERSIONS],
        columns=["report_datetime", "game_date", "team", "report_player_name", "current_status", "reason"],
    )
    return REPORTS.conform(report_changes(rows.assign(home_team_abbr="ATL", away_team_abbr="BOS")))


def statuses(news):
    return {athlete_id: injury.status for athlete_id, injury in news.injuries.items()}


def test_only_changes_are_stored():
    said = changes().fillna({"status": "off"}).groupby("name").status.agg(list)
    assert said["Marlowe, Abel"] == ["Questionable", "Available"]
    assert said["Oakhurst, Pax"] == ["Out", "off"]


def test_a_listing_is_the_report_at_half_past_five():
    rows = league().listings.query("game_id == 10").set_index("athlete_id")
    assert rows.status.dropna().to_dict() == {1: "Questionable"}
    assert rows.reported.to_dict() == {1: True, 2: True, 4: True, 3: False}
    assert rows.loc[1, ["cause", "kind", "region"]].tolist() == ["injury", "soreness", "knee"]


def test_a_name_is_matched_once_we_know_him():
    assert 4 not in set(league({key: NAMES[key] for key in (1, 2, 3)}).listings.athlete_id)
    assert 4 in set(league().listings.athlete_id)


def test_a_replay_is_cut_at_any_moment():
    history = league()
    assert statuses(past_news(history, at(10, 14))) == {1: Status.QUESTIONABLE}
    assert past_news(history, at(10, 14)).not_filed == {2}
    assert statuses(past_news(history, at(11, 12))) == {}
    assert statuses(past_news(history, at(11, 18))) == {2: Status.DOUBTFUL, 3: Status.OUT}
    assert statuses(past_news(history, at(12, 14))) == {3: Status.OUT}


def test_the_openers_roster_is_known_before_it_but_not_who_is_in_doubt():
    news = past_news(league(), at(2, 12))
    assert [(spot.name, spot.draft_pick) for spot in news.rosters[1]] == [(NAMES[one], 7) for one in (1, 2, 4)]
    assert news.injuries == {}


def test_espn_shows_less():
    listed = {number: Injury(Status.QUESTIONABLE) for number in range(200)}
    listed |= {200: Injury(Status.OUT, cause=Cause.G_LEAGUE), 201: Injury(Status.AVAILABLE), 202: Injury(Status.OUT)}
    shown = statuses(as_espn_shows(News(injuries=listed, official=True), seed=1))
    assert (shown.keys() - range(200), shown[202]) == ({202}, Status.OUT)
    assert 80 < list(shown.values()).count(Status.DAY_TO_DAY) < 120


@pytest.mark.parametrize("imported", [False, True])
def test_rewriting_the_future_changes_no_earlier_news_or_listing(history, imported):
    now, today = NOW - timedelta(days=9), pd.Timestamp(NOW.date()) - timedelta(days=9)
    if imported:
        history = replace(history, rosters=ROSTERS.conform(history.listings))
    box, reports, rosters = history.box.copy(), history.reports.copy(), history.rosters.copy()
    box.loc[box.day >= today, "athlete_id"] = 361 - box.athlete_id
    box.loc[box.day >= today, "played"] = False
    later = reports["at"] > now
    reports.loc[later, "status"] = "Out"
    reports.loc[later & (reports.athlete_id > 0), "athlete_id"] = 361 - reports.athlete_id
    later = rosters.game_id.isin(history.games.game_id[history.games.day > today])
    rosters.loc[later, "status"], rosters.loc[later, "athlete_id"] = "Out", 361 - rosters.athlete_id
    rewritten = replace(history, box=box, reports=reports, rosters=rosters)

    news = past_news(history, now)
    assert len(news.injuries) > 20
    assert past_news(rewritten, now) == news
    assert rewritten.as_of(now).listings.equals(history.as_of(now).listings)
    assert past_news(rewritten, NOW) != past_news(history, NOW)


@pytest.fixture
def store(built_once, history, tmp_path):
    return SeasonStore(shutil.copytree(built_once("synced", None), tmp_path / "data"))


def test_a_replay_has_the_reports_and_then_the_imported_rosters(store, history, tmp_path):
    feeds = context_at(store.folder.parent, NOW).live_feeds
    assert feeds.refresh() == feeds.saved() == past_news(history, NOW)

    game = history.games[history.games.day == pd.Timestamp(NOW.date())].iloc[0]
    file = tmp_path / "rosters.csv"
    file.write_text(f"game_id;team_id;athlete_id;Status;reason;reported\n{game.game_id};{game.home_id};9;out;Rest;TRUE")
    import_table(store, ROSTERS, file)
    news = feeds.saved()
    assert [spot.athlete_id for spot in news.rosters[game.home_id]] == [9]
    assert news.injuries[9].cause == Cause.REST

    file.write_text(f"game_id,team_id,athlete_id\n{game.game_id},{game.home_id},8")
    import_table(store, ROSTERS, file)
    file.write_text(f"game_id,team_id,athlete_id,status\n{game.game_id},{game.home_id},7,Maybe")
    with pytest.raises(InputError, match="the status “Maybe”"):
        import_table(store, ROSTERS, file)
    assert store.read(ROSTERS, IMPORTED).athlete_id.tolist() == [8]


def test_a_file_without_a_new_column_opens_and_is_read_again(releases, tmp_path):
    store = SeasonStore(tmp_path)
    sync_folder(releases, tmp_path, [2025])
    path = store.path(PLAYERS, "2025-bios")
    pd.read_parquet(path).drop(columns="draft_pick").to_parquet(path)
    assert store.read_all(PLAYERS).draft_pick.isna().all()
    assert sync_folder(releases, tmp_path, [2025]).updated == [2025]
    assert store.read_all(PLAYERS).draft_pick.min() == 1
