import json
import logging
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from bot.app.context import Context
from bot.app.settings import Settings, load_settings
from bot.cli.app import main
from bot.cli.operations.doctor import examine
from bot.cli.operations.logs import Redacting
from engine.core.errors import InputError
from tests.bot.conftest import online
from tests.conftest import NOW, stars
from tests.loopback import Response
from tests.salary_files import draftkings_file

ROOT = Path(__file__).parents[3]


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Returns standard output, or for a failure its message."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SIXTHMAN_NOW", NOW.isoformat())

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["sixthman", *map(str, arguments)])
        try:
            main()
        except SystemExit as stop:
            if stop.code:
                return stop.code
        output = capsys.readouterr().out
        return json.loads(output) if "--json" in arguments else output

    return run


def test_the_json_contract(run, data_dir, forecast, tmp_path):
    star, mate = stars(forecast)
    (tmp_path / "team.txt").write_text(f"{star.name}\n{mate.name}\n")
    (tmp_path / "dk.csv").write_bytes(draftkings_file(forecast))
    projection = run("predict", star.name, "--scoring", "FanDuel", "--without", mate.name, "--json")
    assert {"player", "mean", "p10", "p90", "minutes", "play_probability"} <= projection.keys()
    half = run("halftime", "Cleveland", "--lead", "-5", "--blocks", "3", "--json")
    assert 0 < half["win_probability"] < 1 and len(half["neighbours"]) == 5
    assert {"player", "season", "distance"} <= run("similar", star.name, "--season", "2024", "--json")["matches"][
        0
    ].keys()
    picks = run("picks", "--json")
    assert picks["players"] and picks["games"]
    his_games = forecast.coming[(forecast.coming.team_id == star.team_id) & (forecast.coming.day <= "2025-01-19")]
    week = run("league", "week", "team.txt", "--scoring", "yahoo", "--json")
    assert week["total"] == pytest.approx(sum(player["mean"] for player in week["players"]), abs=0.01)
    assert [player["games"] for player in week["players"]] == [len(his_games)] * 2
    lineups = run("lineups", "dk.csv", "--count", "3", "--out", "upload.csv", "--json")
    assert len(lineups["lineups"]) == 3 and lineups["unmatched"] == [] and lineups["solve_seconds"] > 0
    assert {"id", "name", "slot"} <= lineups["lineups"][0]["players"][0].keys()
    assert run("value", "dk.csv", "--json")["players"][0]["per_thousand"] > 4
    assert len(run("compare", star.name, mate.name, "--json")["players"]) == 2


def test_text_has_eastern_times_and_no_markup(run, data_dir, forecast, tmp_path):
    text = run("predict", *stars(forecast)[0].name.split(), "--chart", "chart.png")
    assert "PM ET" in text and "**" not in text and "<t:" not in text
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["predict", "jokic"], "Run `sixthman sync`"),
        (["train"], "no box scores"),
        (["sync"], "forbids the network"),
        (["sync", "--from", "nowhere"], "not a folder"),
        (["sync", "--from", ".", "--seasons", "24-25"], "not a season"),
        (["import", "lines", "missing.csv"], "no file"),
        (["predict", "jokic", "--scoring", "cbs"], "no scoring called"),
        (["halftime", "BOS", "--lead", "many"], "--lead"),
        (["predcit"], "predict"),
        (["run"], "Set DISCORD_TOKEN"),
        (["health"], "not been connected"),
    ],
)
def test_a_mistake_is_one_line(run, arguments, cause):
    message = run(*arguments)
    assert message.startswith("Error: ") and cause in message and "\n" not in message


def test_site_lineups_need_no_model(run, forecast, tmp_path):
    (tmp_path / "dk.csv").write_bytes(draftkings_file(forecast))
    assert "1 lineup for DraftKings Classic" in run("lineups", "dk.csv", "--projections", "site")
    assert "overwrite" in run("lineups", "dk.csv", "--projections", "site", "--out", "dk.csv")


def test_the_demo_shows_three_answers_and_keeps_to_its_folder(run, trained_dir, tmp_path, monkeypatch):
    def borrow_the_trained_snapshot(context, progress):
        shutil.copytree(trained_dir / "snapshots", context.data_dir / "snapshots")

    monkeypatch.setattr(Context, "train", borrow_the_trained_snapshot)
    tour = run("demo")
    assert all(part in tour for part in ("80% range", "to win", "Players like")) and tour.count("Simulated league") == 3
    assert [path.name for path in (tmp_path / "data").iterdir()] == ["demo"]


def test_the_bot_never_loads_tensorflow_nor_predict_a_model_library(data_dir, forecast, monkeypatch):
    monkeypatch.setenv("SIXTHMAN_NOW", NOW.isoformat())
    script = f"""
import sys
from bot.cli.app import build_app
build_app()(["predict", {stars(forecast)[0].name!r}], standalone_mode=False)
assert not {{"xgboost", "sklearn", "scipy", "matplotlib", "discord"}} & sys.modules.keys()
from bot.cli.terminal.session import open_context
from bot.chat.client import SixthMan
from bot.extensions.registry import EXTENSIONS
bot = SixthMan(open_context(), EXTENSIONS)
bot.forecasts.refresh(), bot.forecasts.warm_up()
assert "xgboost" in sys.modules and "tensorflow" not in sys.modules
"""
    assert subprocess.run([sys.executable, "-c", script], check=False, capture_output=True, text=True).stderr == ""


def test_the_shipped_config_holds_the_defaults(monkeypatch):
    monkeypatch.delenv("SIXTHMAN_OFFLINE")
    monkeypatch.setenv("SIXTHMAN_CONFIG", str(ROOT / "config.toml"))
    assert load_settings().model_dump() == Settings().model_dump()
    assert tomllib.loads((ROOT / "config.toml").read_text())["sources"].keys() == Settings().sources.model_dump().keys()


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("[sources]\nfirst_season = 1900", "sources.first_season"),
        ("[schedule]\nretrain_at = 'dawn'", "schedule.retrain_at"),
        ("ofline = true", "no such setting"),
        ("discord_token = 'abc'", "only from the DISCORD_TOKEN"),
        ("[shards]\nids = [3]", "ids needs a count"),
        ("offline = ", "cannot be read"),
    ],
)
def test_a_wrong_config_names_the_setting(tmp_path, monkeypatch, written, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "config.toml").write_text(written)
    with pytest.raises(InputError, match=cause):
        load_settings()


def test_the_environment_overrides_one_key_of_the_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "config.toml").write_text("[sources]\nespn = true\nfirst_season = 2020")
    monkeypatch.setenv("SIXTHMAN_SOURCES__ESPN", "false")
    assert (load_settings().sources.espn, load_settings().sources.first_season) == (False, 2020)


def test_doctor_checks_everything_and_says_how_to_mend_it(data_dir, loopback, releases, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "abc.def")
    settings = online(data_dir, loopback)
    loopback.serve_releases(releases)
    assert all(finding.ok for finding in examine(Context(settings, lambda: NOW), loopback.url))

    loopback.routes = {"*": Response(status=401)}
    later = Context(settings, lambda: NOW.replace(day=20))
    faults = {finding.check: finding.detail for finding in examine(later, loopback.url) if not finding.ok}
    assert faults.keys() == {"Token", "Box scores", "Releases", "ESPN", "Sleeper", "ESPN fantasy", "Fantrax"}
    assert "Reset the token" in faults["Token"] and "sixthman sync" in faults["Box scores"]


def test_secrets_are_struck_from_logs():
    text = "tok.en postgresql://bot:hunter2@db/x Cookie: espn_s2=AEB%2; SWID={1-2} /webhooks/12/aW50ZXJh"
    logged = Redacting(["tok.en"]).format(logging.makeLogRecord({"msg": text}))
    assert logged.count("[secret]") == 5
    assert not any(secret in logged for secret in ("tok.en", "hunter2", "AEB", "1-2", "aW50"))


def test_models_of_an_older_format_are_replaced_on_first_use(run, data_dir, forecast, monkeypatch):
    monkeypatch.setattr("engine.models.training.PlayerModel.fit", lambda *_: forecast.snapshot.player_model)
    monkeypatch.setattr("engine.models.training.PublishedModels.fit", lambda *_: forecast.snapshot.published_models)
    for manifest in data_dir.glob("snapshots/*/manifest.json"):
        manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format": 1}))
    star, _ = stars(forecast)
    assert run("predict", star.name, "--json")["player"] == star.name
