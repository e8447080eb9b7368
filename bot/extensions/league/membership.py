"""A league as one member sees it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.app.state.leagues import Place
from engine.advice.league.preferences import Preferences, team_values
from engine.advice.valuation.team_values import TeamValues
from engine.core.errors import InputError
from engine.domain.league import FantasyTeam, League
from engine.forecast.current import Forecast


@dataclass(frozen=True)
class Membership:
    league: League
    own_team: FantasyTeam | None
    preferences: Preferences
    hosted: bool
    # With the league's number, so that a later click means the same league.
    place: Place
    # By team's key, every manager's, for weighing his side of a trade. They are never shown.
    punts_by_team: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    @property
    def punts(self) -> list[str]:
        """Those that the league still counts. They lapse if they cover every category."""
        counted = {category.name for category in self.league.rules.categories}
        punts = [name for name in self.preferences.punts if name in counted]
        return [] if counted <= set(punts) else punts

    def values(self, forecast: Forecast, typed: str | None = None) -> TeamValues:
        """For the named team, or else his own. Only the return dates that he knows hold for another's."""
        team = self.team(typed)
        preferences = self.preferences if team == self.own_team else Preferences(back_on=self.preferences.back_on)
        return team_values(forecast, self.league, team, preferences)

    def team(self, typed: str | None = None) -> FantasyTeam:
        """The named team, or else his own."""
        if self.league.finished:
            how = "/league link the next one when it opens" if self.hosted else "start the next one with /league new"
            raise InputError(f"This league's season is over. An admin can {how}.")
        if team := self.league.find_team(typed) if typed else self.own_team:
            return team
        how = "claim" if self.hosted else "claim or /league paste" if self.league.teams else "paste"
        raise InputError(f"I do not know your team yet. Use /league {how} first.")
