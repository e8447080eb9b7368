from tests.bot.cli.test_cli import run as run
from tests.league_payloads import draft


def test_a_file_of_picks_needs_no_league(run, data_dir, forecast, tmp_path):
    names, picks = [team[0].name for team in draft(forecast, 4)], tmp_path / "picks.txt"
    picks.write_text("\n".join(names))
    rules = ("--teams", 4, "--slots", "UTILx2 BNx1", "--json")
    advice = run("draft", "next", "--slot", 3, "--picks", picks, *rules)
    assert (advice["on_the_clock"], advice["pick"]) == (5, 6)
    assert not {one["player"]["name"] for one in advice["candidates"]} & set(names)
    assert "Give your slot" in run("draft", "next", *rules)
    assert "too early" in run("draft", "grades", "--picks", picks, *rules)
    picks.write_text("\n".join(player.name for team in draft(forecast, 4) for player in team[:2]))
    assert len(run("draft", "grades", "--picks", picks, *rules)["grades"]) == 4
    best = run("draft", "sheet", "--out", tmp_path / "sheet.csv", *rules)["players"][0]["player"]["name"]
    assert best in (tmp_path / "sheet.csv").read_text().splitlines()[1]
    assert run("draft", "keepers", f"{best} R3", *rules)["keepers"][0]["keep"]
