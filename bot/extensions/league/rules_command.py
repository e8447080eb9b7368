"""/league rules: every part of a league that an admin can state."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date
from enum import StrEnum

from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext.commands import GroupCog

from bot.chat.replies import Interaction
from engine.domain.draft import DraftKind
from engine.domain.league import Fact
from engine.domain.league_rules import Format, Lock
from engine.domain.rule_text import (
    LONGEST_SCORING,
    LONGEST_SLOTS,
    parse_clearing,
    parse_day,
    parse_keeping,
    parse_limits,
)
from engine.domain.typed_rules import FIELDS, NO_DEADLINE, TypedRules

EVERYTHING = "everything"
Text = Range[str, 1, LONGEST_SLOTS]
Short = Range[str, 1, 40]


def _choices(values: Iterable[StrEnum | str]) -> list[Choice[str]]:
    return [Choice(name=str(value), value=str(value)) for value in values]


class RulesCommand(GroupCog):
    """A base of the /league cog."""

    async def change_rules(self, interaction: Interaction, typed_on: Callable[[date], TypedRules]) -> None:
        """Checks `typed_on(today)` with `require_fitting`, merges it into the league's, and shows the league."""
        raise NotImplementedError

    @app_commands.command(description="Set or correct the league's rules; what you leave out is kept (Manage Server)")
    @app_commands.describe(
        scoring="yahoo, espn, 9cat, 8cat, categories like pts reb a/t, or weights like pts=1 reb=1.2 to=-1",
        slots="Like PG SG SF PF C G F UTILx3 BNx3 IL IL+ TAXIx2",
        teams="How many teams the league has",
        lock_in="Whether each starter counts one game a week, as in Sleeper's Lock-In",
        format="How the league is won",
        lineup_lock="When a player can no longer be moved in or out of the lineup",
        adds_per_week="Each team's most adds in a week; 0 for no limit",
        adds_per_season="Each team's most adds in the season; 0 for no limit",
        games_per_week="The most games that count in a matchup; 0 for no limit",
        games_per_slot="The most games in the season for each slot: 82, or C=82 UTIL=100, or none",
        position_limits="The most players of a position on a roster: C=4 PG=5, or none",
        budget="Each team's budget for waiver bids (FAAB); 0 if claims go by waiver order",
        waiver_days="How many days a dropped player stays on waivers",
        claims_clear="When claims clear, in Eastern time: 3am, or Wed Sat 11am",
        claims_only="Whether every free agent must be claimed, not only one who was just dropped",
        add_counts_today="Whether a player added before his game can play in it",
        last_day="The last day of the league's season, playoffs included, like Mar 30",
        playoff_teams="How many teams make the playoffs; 0 for no playoffs",
        playoff_weeks="How many weeks the playoffs last in all",
        trade_deadline="The last day for trades, like Mar 6, or none",
        keepers="How many players each team keeps, or dynasty, or redraft",
        draft="The kind of draft",
        reset="Forget what was typed for this, and go back to the host's value or the usual one",
    )
    @app_commands.choices(
        format=_choices(Format),
        lineup_lock=_choices(Lock),
        draft=_choices(DraftKind),
        reset=_choices([EVERYTHING, *FIELDS]),
    )
    @app_commands.checks.has_permissions(manage_guild=True)
    async def rules(
        self,
        interaction: Interaction,
        scoring: Range[str, 1, LONGEST_SCORING] | None = None,
        slots: Text | None = None,
        teams: Range[int, 2, 30] | None = None,
        lock_in: bool | None = None,
        format: str | None = None,
        lineup_lock: str | None = None,
        adds_per_week: Range[int, 0, 99] | None = None,
        adds_per_season: Range[int, 0, 999] | None = None,
        games_per_week: Range[int, 0, 200] | None = None,
        games_per_slot: Text | None = None,
        position_limits: Text | None = None,
        budget: Range[int, 0, 100_000] | None = None,
        waiver_days: Range[int, 0, 7] | None = None,
        claims_clear: Short | None = None,
        claims_only: bool | None = None,
        add_counts_today: bool | None = None,
        last_day: Short | None = None,
        playoff_teams: Range[int, 0, 16] | None = None,
        playoff_weeks: Range[int, 1, 8] | None = None,
        trade_deadline: Short | None = None,
        keepers: Short | None = None,
        draft: str | None = None,
        reset: str | None = None,
    ) -> None:
        def typed_on(today: date) -> TypedRules:
            hour, weekdays = parse_clearing(claims_clear) if claims_clear else (None, None)
            keeping, kept = parse_keeping(keepers) if keepers else (None, None)
            return replace(
                TypedRules.from_text(scoring, slots),
                teams=teams,
                lock_in=lock_in,
                format=Format(format) if format else None,
                lock=Lock(lineup_lock) if lineup_lock else None,
                adds_per_week=adds_per_week,
                adds_per_season=adds_per_season,
                games_per_period=games_per_week,
                games_per_slot=parse_limits(games_per_slot, "82") if games_per_slot else None,
                position_limits=parse_limits(position_limits, "C=4 PG=5") if position_limits else None,
                budget=budget,
                waiver_days=waiver_days,
                clear_hour=hour,
                clear_days=weekdays,
                continuous=claims_only,
                add_counts_today=add_counts_today,
                last_day=parse_day(last_day, today) if last_day else None,
                playoff_teams=playoff_teams,
                playoff_weeks=playoff_weeks,
                trade_deadline=_deadline(trade_deadline, today) if trade_deadline else None,
                keeping=keeping,
                keepers=kept,
                draft=DraftKind(draft) if draft else None,
                reset=tuple(FIELDS) if reset == EVERYTHING else (Fact(reset),) if reset else (),
            )

        await self.change_rules(interaction, typed_on)


def _deadline(typed: str, today: date) -> date:
    return NO_DEADLINE if typed.strip().lower() == "none" else parse_day(typed, today)
