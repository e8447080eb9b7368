"""Every host's made-up league."""

from tests.espn_league_payloads import SETTINGS_PATH, espn_league, serve_espn_league
from tests.made_up_rosters import draft
from tests.sleeper_league_payloads import serve_sleeper_league

__all__ = ["SETTINGS_PATH", "draft", "espn_league", "serve_espn_league", "serve_sleeper_league"]
