"""Rules that an admin has typed, and how they are laid over a hosted or pasted league."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from datetime import date, timedelta
from typing import Any

from engine.core.clock import season_of
from engine.core.errors import InputError
from engine.domain.draft import Draft, DraftKind
from engine.domain.league import Fact, League
from engine.domain.league_calendar import Period, playoff_rounds, season_weeks, with_playoffs
from engine.domain.league_rules import (
    ANY_INJURY,
    BENCH,
    INJURED,
    OUT_ONLY,
    POSITIONS,
    TAXI,
    Category,
    Format,
    Keeping,
    LeagueRules,
    Lock,
    item_name,
    split_categories,
)
from engine.domain.nba import NbaData
from engine.domain.rule_text import INJURED_PLUS, parse_scoring, parse_slots, split_words
from engine.domain.scoring import DRAFTKINGS, Scoring

_POINTS_FORMATS = (Format.POINTS, Format.LOCK_IN, Format.GAME_PICK, Format.ROTO)
_CATEGORY_FORMATS = (Format.MOST_CATEGORIES, Format.EACH_CATEGORY, Format.ROTO)
# The fields of TypedRules that state each fact.
FIELDS = {
    Fact.SCORING: ("scoring", "categories"),
    Fact.FORMAT: ("format", "lock_in"),
    Fact.SLOTS: ("slots", "bench", "taxi"),
    Fact.RESERVE: ("ir", "ir_plus"),
    Fact.LOCK: ("lock",),
    Fact.ADD_LIMITS: ("adds_per_week", "adds_per_season"),
    Fact.GAME_LIMITS: ("games_per_period", "games_per_slot"),
    Fact.POSITION_LIMITS: ("position_limits",),
    Fact.WAIVERS: ("budget", "waiver_days", "clear_hour", "clear_days", "continuous"),
    Fact.ADD_TIMING: ("add_counts_today",),
    Fact.CALENDAR: ("last_day",),
    Fact.PLAYOFFS: ("playoff_teams", "playoff_weeks"),
    Fact.TRADE_DEADLINE: ("trade_deadline",),
    Fact.KEEPING: ("keeping", "keepers"),
    Fact.DRAFT: ("draft",),
}
NO_DEADLINE = date.max


@dataclass(frozen=True)
class TypedRules:
    """None is not typed. A limit or budget of 0 says that there is none."""

    scoring: Scoring | None = None
    categories: tuple[Category, ...] | None = None
    format: Format | None = None
    # False turns a league that counts one game a week into plain points, and leaves any other alone.
    lock_in: bool | None = None
    slots: tuple[str, ...] | None = None
    bench: int | None = None
    ir: int | None = None
    ir_plus: int | None = None
    taxi: int | None = None
    teams: int | None = None
    lock: Lock | None = None
    adds_per_week: int | None = None
    adds_per_season: int | None = None
    games_per_period: int | None = None
    # In both, the key "" stands for every slot or position that is not named.
    games_per_slot: Mapping[str, int] | None = field(default=None, hash=False)
    position_limits: Mapping[str, int] | None = field(default=None, hash=False)
    budget: int | None = None
    waiver_days: int | None = None
    clear_hour: int | None = None
    clear_days: tuple[int, ...] | None = None
    continuous: bool | None = None
    add_counts_today: bool | None = None
    last_day: date | None = None
    playoff_teams: int | None = None
    # Over all rounds.
    playoff_weeks: int | None = None
    trade_deadline: date | None = None
    keeping: Keeping | None = None
    keepers: int | None = None
    draft: DraftKind | None = None
    # What `merged` forgets of the earlier rules, so that the host's value or the usual one applies again.
    reset: tuple[Fact, ...] = ()

    @classmethod
    def from_text(cls, scoring: str | None = None, slots: str | None = None) -> "TypedRules":
        measure = None if scoring is None else parse_scoring(scoring)
        starting, others = parse_slots(slots) if slots else ((), {})
        return cls(
            scoring=measure if isinstance(measure, Scoring) else None,
            categories=measure if isinstance(measure, tuple) else None,
            slots=starting or None,
            bench=others.get(BENCH),
            ir=others.get(INJURED, 0 if INJURED_PLUS in others else None),
            ir_plus=others.get(INJURED_PLUS, 0 if INJURED in others else None),
            taxi=others.get(TAXI),
        )

    @property
    def facts(self) -> frozenset[Fact]:
        return frozenset(fact for fact, names in FIELDS.items() if self._given(*names))

    def merged(self, newer: "TypedRules") -> "TypedRules":
        """What `newer` leaves out is kept."""
        # Points and categories replace each other, as do the two ways to give the format.
        replaced = {*newer.reset, *(newer.facts & {Fact.SCORING, Fact.FORMAT})}
        if newer.lock_in is False and newer.format is None and self.format not in (Format.LOCK_IN, Format.GAME_PICK):
            replaced -= {Fact.FORMAT} - {*newer.reset}
        forgotten: dict[str, Any] = {name: None for fact in replaced for name in FIELDS.get(fact, ())}
        stated = newer._given(*(one.name for one in fields(self) if one.name != "reset"))
        return replace(self, **forgotten | stated)

    def require_fitting(self, rules: LeagueRules) -> None:
        """Raises InputError if the format typed here cannot be played with the scoring, typed or else in `rules`."""
        wanted = self.format or (Format.LOCK_IN if self.lock_in else None)
        if wanted and self.over(rules).format != wanted:
            raise InputError(
                f"“{wanted}” is for points leagues only. Give the scoring too, such as yahoo."
                if wanted in _POINTS_FORMATS
                else f"“{wanted}” is for category leagues only. Give the scoring too, such as 9cat."
            )

    def over(self, rules: LeagueRules) -> LeagueRules:
        if self.scoring:
            rules = replace(rules, scoring=self.scoring, categories=(), unprojected=self.scoring.unprojected)
        elif self.categories:
            known, unprojected = split_categories(self.categories)
            rules = replace(rules, scoring=None, categories=known, unprojected=unprojected)
        rules = replace(rules, **self._given("slots", "bench", "taxi", "lock", "playoff_teams", "keeping", "keepers"))
        if Fact.RESERVE in self.facts:
            rules = replace(rules, reserve=(OUT_ONLY,) * (self.ir or 0) + (ANY_INJURY,) * (self.ir_plus or 0))
        if self.trade_deadline:
            rules = replace(rules, trade_deadline=None if self.trade_deadline == NO_DEADLINE else self.trade_deadline)
        counts = self._given("adds_per_week", "adds_per_season", "games_per_period")
        limits: dict[str, Any] = {name: count or None for name, count in counts.items()}
        if self.games_per_slot is not None:
            limits["games_per_slot"] = _for_each(self.games_per_slot, rules.slots)
        if self.position_limits is not None:
            limits["positions"] = _for_each(self.position_limits, POSITIONS)
        waivers = self._given("clear_hour", "clear_days", "continuous", "add_counts_today")
        waivers |= {} if self.waiver_days is None else {"days": self.waiver_days}
        waivers |= {} if self.add_counts_today is None else {"adds_lock_at_first_game": False}
        waivers |= {} if self.budget is None else {"budget": self.budget or None}
        return replace(
            rules,
            format=self._format(rules),
            limits=replace(rules.limits, **limits),
            waivers=replace(rules.waivers, **waivers),
        )

    def _format(self, rules: LeagueRules) -> Format:
        """The typed one, else the league's own, else the usual: the first that suits the scoring."""
        own = Format.POINTS if self.lock_in is False and rules.one_game_a_week else rules.format
        suitable = _POINTS_FORMATS if rules.scoring else _CATEGORY_FORMATS
        wanted = (self.format, Format.LOCK_IN if self.lock_in else None, own)
        return next((one for one in wanted if one and one in suitable), suitable[0])

    def _given(self, *names: str) -> dict[str, Any]:
        return {name: value for name in names if (value := getattr(self, name)) is not None}


def with_typed_rules(league: League, typed: TypedRules, nba: NbaData) -> League:
    """It never fails, whatever the host has changed since. Days typed for an earlier season are ignored."""
    opening = league.periods[0].first_day
    expired: dict[str, Any] = {
        name: None for name, day in typed._given("last_day", "trade_deadline").items() if day < opening
    }
    typed = replace(typed, **expired)
    rules = typed.over(league.rules)
    if rules.format == Format.ROTO and league.rules.format != Format.ROTO:
        rules = replace(rules, playoff_teams=0)
    periods = _calendar(league, typed, rules.playoff_teams, nba)
    if rules.format == Format.ROTO:
        periods = tuple(replace(period, matchups=()) for period in periods)
    # A host shows every team.
    pasted = league.unseen_teams or all(team.pasted_at for team in league.teams)
    return replace(
        league,
        rules=rules,
        periods=periods,
        draft=replace(league.draft or Draft(), kind=typed.draft) if typed.draft else league.draft,
        unseen_teams=max(0, typed.teams - len(league.teams)) if typed.teams and pasted else league.unseen_teams,
        typed=league.typed | typed.facts,
    )


def parse_rules(scoring: str, slots: str | None = None, *, lock_in: bool = False) -> LeagueRules:
    """The usual rules, with this scoring and these slots as `rule_text` reads them."""
    typed, usual = replace(TypedRules.from_text(scoring, slots), lock_in=lock_in), LeagueRules(DRAFTKINGS)
    typed.require_fitting(usual)
    return typed.over(usual)


def parse_punts(text: str, categories: Sequence[Category]) -> list[str]:
    """The names of the categories meant. `ft` is FT%, or FTM in a league that has only that."""
    names, punts = [category.name for category in categories], []
    if not names:
        raise InputError("Punting is for category leagues.")
    for word in split_words(text):
        name = item_name(word)
        meant = next((one for one in (name, item_name(f"{name}%"), item_name(f"{name}M")) if one in names), None)
        if meant:
            punts.append(meant)
        elif name not in ("NONE", "NOTHING", "AND"):
            raise InputError(f"“{word[:20]}” is not one of this league's categories: {', '.join(names)}.")
    if set(punts) == set(names):
        raise InputError("That is every category. Keep at least one.")
    return list(dict.fromkeys(punts))


def _for_each(limits: Mapping[str, int], names: Sequence[str]) -> dict[str, int]:
    return {name: limit for name in names if (limit := limits.get(name, limits.get("")))}


def _calendar(league: League, typed: TypedRules, playoff_teams: int, nba: NbaData) -> tuple[Period, ...]:
    periods, rounds = league.periods, playoff_rounds(playoff_teams)
    if not (typed.last_day or typed.playoff_weeks) and rounds == playoff_rounds(league.rules.playoff_teams):
        return periods
    # The regular season keeps the league's own periods; after it come the NBA's weeks.
    weeks = [period for period in periods if not period.playoff_round]
    regular, first = len(weeks), weeks[-1].last_day + timedelta(days=1) if weeks else periods[0].first_day
    later = season_weeks(nba.game_days, season_of(periods[0].first_day))
    weeks += [Period(max(first, start), end) for start, end in later if end >= first] or periods[regular:]
    had = sum(week.first_day <= periods[-1].last_day for week in weeks[regular:])
    length = typed.playoff_weeks or had * rounds // max(1, len(periods) - regular)
    last_day = typed.last_day or periods[-1].last_day
    weeks = [replace(week, last_day=min(week.last_day, last_day)) for week in weeks if week.first_day <= last_day]
    return with_playoffs(periods, weeks, rounds, length)
