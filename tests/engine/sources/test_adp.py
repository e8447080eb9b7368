from datetime import date, datetime

import pandas as pd
import pytest

from bot.app.context import Context
from bot.app.settings import Settings, Sources
from engine.core.clock import NEW_YORK
from engine.core.errors import InputError
from engine.domain.news import News, RosterSpot
from engine.sources.uploads.adp_files import import_adp
from engine.store.seasons import IMPORTED, SeasonStore
from engine.store.tables import ADP, BOX, GAMES, PLAYERS

SEPTEMBER = datetime(2025, 9, 20, 12, tzinfo=NEW_YORK)
PATH = "/getAdp?sport=NBA"


def rookie_news():
    return News({7: (RosterSpot(900, "Zed Newcomer", "G"),)})


@pytest.fixture
def store(history, tmp_path):
    """One day of games, whose first two players are renamed."""
    store, games = SeasonStore(tmp_path / "data"), history.games[history.games.season == 2025].head(8)
    box = history.box[history.box.game_id.isin(games.game_id)]
    ids = dict(zip(box.athlete_id.unique(), range(1, 400), strict=False))
    players = history.players[history.players.athlete_id.isin(ids)].replace({"athlete_id": ids})
    players["name"] = players.athlete_id.map({1: "Nikola Jokić", 2: "Nic Claxton Jr."}).fillna(players["name"])
    for table, rows in ((GAMES, games), (BOX, box.assign(athlete_id=box.athlete_id.map(ids))), (PLAYERS, players)):
        store.write(table, 2025, rows)
    return store


def imported(store, text):
    path = store.folder.parent / "adp.csv"
    path.write_text(text, encoding="utf-8")
    return import_adp(store, path, 2026, rookie_news)


@pytest.mark.parametrize(
    "text",
    [
        "season,athlete_id,adp\n2026,1,1.5\n2025-26,2,40\n2026,900,90",
        'Rank,Player,CBS,AVG\n1,Nikola Jokic (DEN - C) O,1,1.5\n2,"Nic Claxton (BKN - F,C)",3,40\n3,Zed Newcomer,,90',
        "Player;Team;RkOv;ADP\nJokic, Nikola;DEN;1;1,5\nClaxton, Nicolas;;2;40\nNewcomer, Zed;DEN;3;90\nA Spare;;4;-",
        "Mine\n\nName\tAvg. Pick\nNikola Jokić Den - C\t1.5\nNic Claxton Bkn PF, C O\t40\nZed Newcomer DEN PG/SG\t90",
    ],
)
def test_every_sites_export_gives_the_same_adp(store, text):
    assert imported(store, text).unmatched == []
    assert store.read(ADP, IMPORTED).to_numpy().tolist() == [[2026, 1, 1.5], [2026, 2, 40], [2026, 900, 90]]


def test_unmatched_names_are_reported_and_a_new_list_replaces_the_old(store):
    imported(store, "athlete_id,adp\n2,5")
    again = imported(store, "Rank,Player\n1,Nikola Jokic\n2,Nobody Atall\n,Nic Claxton")
    assert (again.unmatched, again.skipped) == (["Nobody Atall"], 1)
    assert store.read(ADP, IMPORTED).athlete_id.tolist() == [1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Player,Team\nNikola Jokic,DEN", "needs a header row"),
        ("Player,ADP\nNikola Jokic,soon", "line 2"),
        ("Player,ADP\nNikola Jokic,-3", "draft position of -3"),
        ("Player,ADP\nNobody Atall,3", "None of the names"),
        ("season,athlete_id,adp\n26,1,3", "season of 26"),
        ("athlete_id,adp\n1,3\n1,4", "two different rows"),
    ],
)
def test_a_bad_list_is_refused_with_its_cause(store, text, cause):
    with pytest.raises(InputError, match=cause):
        imported(store, text)
    assert store.read(ADP, IMPORTED).empty


def test_adp_counts_at_once_live_and_from_opening_day_in_a_replay(store):
    imported(store, "season,athlete_id,adp\n2025,1,1\n2026,1,2")
    live = Context(Settings(data_dir=store.folder.parent), lambda: SEPTEMBER)
    assert live.history().adp.season.tolist() == [2025, 2026]
    opening = store.history().games.day.min().tz_localize(NEW_YORK)
    assert store.history().as_of(opening).adp.season.tolist() == [2025]
    assert store.history().as_of(opening - pd.Timedelta(hours=1)).adp.empty


@pytest.fixture
def listed(store):
    names = store.read_all(PLAYERS)["name"].str.replace(r"(\S+) (\S+).*", r"\2, \1", regex=True)
    return [{"name": name, "pos": "C", "ADP": 1.5 + place} for place, name in enumerate(names[:30])]


def synced(store, loopback, now=SEPTEMBER, **sources):
    sources = Sources(releases=str(store.folder), espn=False, fantrax_url=loopback.url, **sources)
    context = Context(Settings(data_dir=store.folder.parent, offline=False, sources=sources), lambda: now)
    return context.sync(lambda *_: None, seasons=[2026])


def test_fantraxs_adp_is_synced_until_one_is_imported(store, loopback, listed):
    loopback.routes[PATH] = listed
    synced(store, loopback, fantrax_adp=False)
    assert loopback.requests == []
    assert synced(store, loopback).adp_players == 30
    assert store.history().adp.iloc[0].tolist() == [2026, 1, 1.5]
    imported(store, "athlete_id,adp\n2,5")
    assert store.history().adp.athlete_id.tolist() == [2]


def test_fantraxs_adp_stops_moving_once_games_are_played_and_is_not_taken_for_next_seasons(store, loopback, listed):
    loopback.routes[PATH] = listed
    january = datetime.combine(date(2025, 1, 5), SEPTEMBER.timetz())
    assert [synced(store, loopback, now).adp_players for now in (january, january, SEPTEMBER)] == [30, 0, 0]
    assert len(loopback.requests) == 2


def test_a_list_that_cannot_be_true_is_not_believed(store, loopback, listed):
    ties, strangers = [row | {"ADP": 244} for row in listed], [row | {"name": "Atall, Nobody"} for row in listed]
    for payload in ({"error": {"message": "No"}}, [], [1, 2], ties, strangers):
        loopback.routes[PATH] = payload
        report = synced(store, loopback)
        assert "Fantrax" in report.adp_failure
        assert not any("Fantrax" in failure for failure in report.failures)
    assert store.history().adp.empty
