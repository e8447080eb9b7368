"""Every league host. To add one, write its adapter and list it here."""

from engine.sources.hosts.espn import EspnHost
from engine.sources.hosts.fantrax.adapter import FantraxHost
from engine.sources.hosts.host import Host
from engine.sources.hosts.sleeper.adapter import SleeperHost

HOSTS: tuple[type[Host], ...] = (EspnHost, SleeperHost, FantraxHost)
