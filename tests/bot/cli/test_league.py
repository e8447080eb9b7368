import pytest

from tests.bot.cli.test_cli import run as run
from tests.espn_league_payloads import espn_league, serve_espn_league
from tests.league_payloads import SETTINGS_PATH, draft
from tests.loopback import Response


def test_a_folder_of_rosters_is_a_league(run, data_dir, forecast, tmp_path):
    folder = tmp_path / "league"
    folder.mkdir()
    mine, theirs = ([player.name for player in team] for team in draft(forecast, 2))
    (folder / "Mine.txt").write_text("\n".join(mine[:4]))
    (folder / "Theirs.csv").write_text("\n".join(theirs[:1]))
    league = ("--host", "pasted", "--id", folder, "--scoring", "yahoo", "--slots", "Flx Flx BNx2")
    asked = (*league, "--team", "mine", "--json")
    lineup = run("league", "start", *asked)
    assert lineup.keys() >= {"start", "sit"} and lineup["start"] and set(lineup["start"]) <= set(mine)
    moves = run("league", "waivers", *asked, "--teams", 2)["moves"]
    assert moves[0]["day"] == "2025-01-15" and all(one.keys() >= {"day", "add", "drop", "to_ir"} for one in moves)
    move = next(one for one in moves if one["add"] and one["drop"] in mine[:4])
    assert move["add"] not in (*mine[:4], theirs[0])
    wishes = ("--keep", move["drop"], "--avoid", move["add"], "--back", f"{mine[0]}=Jan 17")
    moves = run("league", "waivers", *asked, "--teams", 2, *wishes)["moves"]
    assert moves and all(one["drop"] != move["drop"] and one["add"] != move["add"] for one in moves)
    assert "has passed" in run("league", "start", *asked, "--back", f"{mine[0]}=Jan 2")
    chances = run("league", "matchup", *asked, "--opponent", "Theirs")
    assert chances.keys() >= {"win_probability", "tie_probability"} and chances["win_probability"] > 0.8
    assert len(run("league", "team", *asked)["strengths"]) == 3
    weighed = run("league", "trade", *asked, "--give", mine[0], "--get", theirs[0])
    assert [side["gets"] for side in weighed["sides"]] == [theirs[:1], mine[:1]]
    assert len(run("league", "rankings", "--scoring", "9cat", "--count", 5, "--json")["players"]) == 5
    assert "✏️ UTIL\xa0×2, bench\xa0×2" in run("league", "show", *league)
    (folder / "notes.txt").write_text("")
    assert "notes.txt: " in run("league", "start", *asked)


def test_teams_with_one_name_are_told_apart_by_number(run, data_dir, forecast, loopback, monkeypatch):
    monkeypatch.setenv("SIXTHMAN_OFFLINE", "0")
    monkeypatch.setenv("SIXTHMAN_SOURCES__ESPN_FANTASY_URL", loopback.url)
    payload = espn_league(forecast)
    for team in payload["teams"][:2]:
        team["name"] = "Twins"
    serve_espn_league(loopback, payload)
    asked = ("league", "start", "--host", "espn", "--id", "77", "--json", "--team")
    assert "#1 (Twins), #2 (Twins)" in run(*asked, "Twins")
    assert run(*asked, "#2").keys() >= {"start", "sit"}


@pytest.mark.parametrize(("host", "cause"), [("cbs", "espn, sleeper"), ("pasted", "not a folder")])
def test_a_league_that_cannot_be_opened_says_why(run, data_dir, host, cause):
    assert cause in run("league", "show", "--host", host, "--id", "nowhere")


def test_a_private_league_takes_cookies_from_the_environment(run, data_dir, forecast, loopback, monkeypatch):
    monkeypatch.setenv("SIXTHMAN_OFFLINE", "0")
    monkeypatch.setenv("SIXTHMAN_SOURCES__ESPN_FANTASY_URL", loopback.url)
    asked = ("league", "show", "--host", "espn", "--id", "77", "--json")
    loopback.routes[SETTINGS_PATH] = Response(status=401)
    assert "SIXTHMAN_ESPN_S2 and SIXTHMAN_ESPN_SWID" in run(*asked)
    monkeypatch.setenv("SIXTHMAN_ESPN_S2", "secret")
    monkeypatch.setenv("SIXTHMAN_ESPN_SWID", "abc")
    serve_espn_league(loopback, espn_league(forecast))
    assert len(run(*asked)["teams"]) == 5 and "espn_s2=secret" in loopback.requests[-1][1]["Cookie"]
