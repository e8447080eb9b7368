"""An ESPN fantasy league."""

from engine.sources.hosts.espn.adapter import EspnHost
from engine.sources.hosts.espn.league import read_espn_league

__all__ = ["EspnHost", "read_espn_league"]
