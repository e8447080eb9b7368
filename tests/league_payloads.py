"""Every host's made-up league."""

from tests.espn_league_payloads import SETTINGS_PATH, espn_league, serve_espn_league, serve_whole_espn_league
from tests.fantrax_league_payloads import LEAGUE_ID, serve_whole_fantrax_league
from tests.made_up_rosters import draft
from tests.sleeper_league_payloads import serve_sleeper_league, serve_whole_sleeper_league

__all__ = ["SETTINGS_PATH", "draft", "espn_league", "serve_espn_league", "serve_sleeper_league"]

# By host's key: its league's id, and `serve(loopback, forecast)`, which serves all that the host offers in mid-season.
# Where `serve` takes `teams`, the benchmark asks it for twenty.
WHOLE_LEAGUES = {
    "espn": ("77", serve_whole_espn_league),
    "sleeper": ("88", serve_whole_sleeper_league),
    "fantrax": (LEAGUE_ID, serve_whole_fantrax_league),
}
