"""/league show: the league as we understand it, and where each fact came from."""

import calendar
from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import date

from bot.cards.card import Card, Tone
from bot.cards.words import age, counted, day_name, listed, plain
from engine.domain.draft import Draft, DraftKind, DraftStatus
from engine.domain.league import Fact, FantasyTeam, League
from engine.domain.league_rules import OUT_ONLY, Format, Keeping, LeagueRules, Waivers
from engine.domain.scoring import Bonus

UNMATCHED = "Unmatched, so not counted"
READ, TYPED, ASSUMED = "✅", "✏️", "❔"
TEAMS_SHOWN = 30
_STAT_NAMES = {"tov": "TO", "fg3m": "3PM", "fg3a": "3PA", "minutes": "MIN"}
# The option of /league rules that corrects each fact.
_OPTIONS = {
    Fact.FORMAT: "format",
    Fact.SCORING: "scoring",
    Fact.SLOTS: "slots",
    Fact.RESERVE: "slots",
    Fact.LOCK: "lineup_lock",
    Fact.GAME_LIMITS: "games_per_week",
    Fact.POSITION_LIMITS: "position_limits",
    Fact.ADD_LIMITS: "adds_per_week",
    Fact.WAIVERS: "budget",
    Fact.ADD_TIMING: "add_counts_today",
    Fact.CALENDAR: "last_day",
    Fact.PLAYOFFS: "playoff_teams",
    Fact.TRADE_DEADLINE: "trade_deadline",
    Fact.KEEPING: "keepers",
    Fact.DRAFT: "draft",
}


def league_card(league: League, *, in_discord: bool = True) -> Card:
    groups = _facts(league)
    marks = {fact: _mark(league, fact) for facts in groups.values() for fact in facts}
    sections = {
        heading: [f"{marks[fact]} {words}" for fact, words in facts.items()] for heading, facts in groups.items()
    }
    sections["Scoring"] += [f"Not projected: {names}" for names in listed(league.rules.unprojected)]
    size = counted(len(league.teams) + league.unseen_teams, "team")
    sections[size + (f", {league.unseen_teams} not pasted" if league.unseen_teams else "")] = _teams(league)
    sections[UNMATCHED] = listed(league.unmatched)
    options = dict.fromkeys(f"`{_OPTIONS[fact]}`" for fact, mark in marks.items() if mark == ASSUMED)
    sections[f"To correct a {ASSUMED}"] = (
        [f"An admin runs /league rules with {', '.join(options)}."] if options and in_discord else []
    )
    joining = "/league paste their roster" if league.unseen_teams or not league.teams else "/league claim their team"
    legend = {READ: "read", TYPED: "typed", ASSUMED: "assumed"}
    lines = [
        *[f"Members can now {joining}."] * in_discord,
        " · ".join(f"{mark} {meaning}" for mark, meaning in legend.items() if mark in marks.values()),
    ]
    return Card(plain(league.name), lines, sections, league.trouble or "", Tone.GOOD)


def _mark(league: League, fact: Fact) -> str:
    return TYPED if fact in league.typed else READ if fact in league.read else ASSUMED


def _facts(league: League) -> dict[str, dict[Fact, str]]:
    rules, limits, today = league.rules, league.rules.limits, league.periods[-1].last_day
    adds = [
        f"{counted(count, 'add')} a {span}"
        for count, span in ((limits.adds_per_week, "week"), (limits.adds_per_season, "season"))
        if count is not None
    ]
    games = [f"{limits.games_per_period} games a matchup"] if limits.games_per_period else []
    games += [f"Games a season: {_limits(limits.games_per_slot, 'slot')}"] if limits.games_per_slot else []
    deadline = rules.trade_deadline and f"{rules.trade_deadline:%b} {rules.trade_deadline.day}"
    keepers = f"Keeper league, {rules.keepers} each" if rules.keeping == Keeping.KEEPER and rules.keepers else ""
    return {
        "Scoring": {Fact.FORMAT: rules.format[0].upper() + rules.format[1:], Fact.SCORING: _scoring(rules)},
        "Roster": {
            Fact.SLOTS: _slots([*rules.slots, *["bench"] * rules.bench, *["taxi"] * rules.taxi]),
            Fact.RESERVE: _reserve(rules),
            Fact.LOCK: f"Locks {rules.lock}".replace("his", "each player's"),
            Fact.GAME_LIMITS: "; ".join(games) or "No limit on games",
            Fact.POSITION_LIMITS: f"At most {_limits(limits.positions, 'position')}"
            if limits.positions
            else "No limit by position",
        },
        "Moves": {
            Fact.ADD_LIMITS: ", ".join(adds) or "No limit on adds",
            Fact.WAIVERS: _waivers(rules.waivers),
            Fact.ADD_TIMING: _add_timing(rules.waivers),
            Fact.TRADE_DEADLINE: f"Trades close {deadline}" if deadline else "No trade deadline",
        },
        "Season": {
            Fact.CALENDAR: f"{day_name(league.periods[0].first_day, league.periods[0].first_day)} to {day_name(today)}",
            Fact.PLAYOFFS: _playoffs(league, today),
            Fact.KEEPING: keepers or f"{rules.keeping.capitalize()} league",
            Fact.DRAFT: _draft(league.draft or Draft()),
        },
    }


def _joined(*words: object) -> str:
    """Keeps a label on the same line as its number."""
    return "\N{NO-BREAK SPACE}".join(plain(str(word)) for word in words)


def _scoring(rules: LeagueRules) -> str:
    if not rules.scoring:
        return " · ".join(_joined(one.name, *["(fewer)"] * one.fewer_wins) for one in rules.categories)
    items = [(_STAT_NAMES.get(stat, stat.upper()), weight) for stat, weight in rules.scoring.weights.items()]
    items += [(_bonus_name(bonus), bonus.points) for bonus in rules.scoring.bonuses]
    return " · ".join(_joined(*name.split(), f"{points:g}".replace("-", "−")) for name, points in items)


def _bonus_name(bonus: Bonus) -> str:
    doubles = {2: "double-double", 3: "triple-double", 4: "quadruple-double"}
    return (
        doubles[bonus.at_least]
        if bonus.stat == "doubles"
        else f"{bonus.at_least}+ {_STAT_NAMES.get(bonus.stat, bonus.stat.upper())}"
    )


def _slots(names: Iterable[str]) -> str:
    return ", ".join(_joined(name, *[f"×{count}"] * (count > 1)) for name, count in Counter(names).items())


def _reserve(rules: LeagueRules) -> str:
    kinds = Counter("IR slot" if allowed <= OUT_ONLY else "IL+ slot" for allowed in rules.reserve)
    return ", ".join(counted(count, kind) for kind, count in kinds.items()) or "No IR slot"


def _add_timing(waivers: Waivers) -> str:
    if not waivers.add_counts_today:
        return "An add counts from the next day"
    return "An add counts the same day" + ", until the first game" * waivers.adds_lock_at_first_game


def _limits(limits: Mapping[str, int], each: str) -> str:
    if len(limits) >= 5 and len(counts := set(limits.values())) == 1:
        return f"{counts.pop()} a {each}"
    return ", ".join(_joined(count, name) for name, count in limits.items())


def _waivers(waivers: Waivers) -> str:
    how = "Waiver order" if waivers.budget is None else f"Bids from a ${waivers.budget} budget"
    wait = "every add is a claim" if waivers.continuous else f"{counted(waivers.days, 'day')} on waivers"
    days = ", ".join(calendar.day_abbr[day] for day in waivers.clear_days) if 0 < len(waivers.clear_days) < 7 else ""
    hour = _joined(waivers.clear_hour % 12 or 12, "pm" if waivers.clear_hour >= 12 else "am", "ET")
    return f"{how}; {wait}; claims clear {days or 'daily'} at {hour}"


def _playoffs(league: League, today: date) -> str:
    if league.rules.format == Format.ROTO or league.rules.playoff_teams < 2:
        return "No playoffs"
    first = next((period.first_day for period in league.periods if period.playoff_round), None)
    return f"{league.rules.playoff_teams}-team playoffs" + (f" from {day_name(first, today)}" if first else "")


def _draft(draft: Draft) -> str:
    budget = f", ${draft.budget} each" if draft.kind == DraftKind.AUCTION else ""
    return f"{draft.kind.capitalize()} draft{budget}" + (", under way" if draft.status == DraftStatus.UNDER_WAY else "")


def _teams(league: League) -> list[str]:
    def with_age(team: FantasyTeam) -> str:
        return plain(team.name) + (f" · pasted {age(league.fetched_at - team.pasted_at)} ago" if team.pasted_at else "")

    if any(team.pasted_at for team in league.teams):
        return [with_age(team) for team in league.teams[:TEAMS_SHOWN]]
    return listed([team.name for team in league.teams], TEAMS_SHOWN) or ["None yet."]
