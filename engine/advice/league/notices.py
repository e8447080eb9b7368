"""What is worth interrupting a manager for: the urgent parts of /start and /waivers."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from engine.advice.league.one_game_advice import Action, Instruction
from engine.advice.league.preferences import Preferences
from engine.advice.league.start import Start, best_start
from engine.advice.league.waiver_plan import Move
from engine.advice.league.waivers import plan_waivers
from engine.advice.valuation.team_values import TeamValues
from engine.core.clock import slate_day
from engine.domain.injuries import Injury, Status
from engine.domain.league import Rostered
from engine.domain.league_rules import Format, Lock
from engine.forecast.current import Forecast

# One who is listed as out but likelier than this to play was listed for an earlier game.
_OUT_CHANCE = 0.2
# A smaller gain is not why a player is worth adding.
_MINUTES_GAINED = 2


class Topic(StrEnum):
    OUT = "out"
    BENCH = "bench"
    LOCK = "lock"
    ADD = "add"


@dataclass(frozen=True)
class Notice:
    topic: Topic
    # The same for as long as it is the same fact.
    key: str
    player: str
    # When it becomes too late to act. None for an add, which a rival may make at any time.
    deadline: datetime | None = None
    # Whom to start for one who is out, whom one on the bench replaces, or whose absence makes an add worth it.
    other: str | None = None
    # Of whichever of the two is hurt.
    injury: Injury | None = None
    instruction: Instruction | None = None
    move: Move | None = None


def next_tip(forecast: Forecast, athlete_id: int | None) -> datetime | None:
    """None while his game is on, or if he has none."""
    row = forecast.projections.row_of.get(athlete_id or 0)
    tip = None if row is None else forecast.projections.rows[row].tip
    return tip.to_pydatetime() if tip is not None and tip > forecast.now else None


def ruled_out(forecast: Forecast) -> set[int]:
    """Of their next game."""
    rows, row_of = forecast.projections.rows, forecast.projections.row_of
    listed = (who for who, injury in forecast.news.hurt.items() if injury.status == Status.OUT and who in row_of)
    return {who for who in listed if rows[row_of[who]].play_probability < _OUT_CHANCE}


def lineup_notices(values: TeamValues, topics: Collection[Topic]) -> list[Notice]:
    """Only what can still be changed, in a lineup that is known."""
    start = best_start(values)
    if start.locked or not start.lineup_known or start.day > values.league.forecast.today:
        return []
    notices = [*_wasted_slots(values, start, tell_out=Topic.OUT in topics), *_scores_to_lock(values, start)]
    notices.sort(key=lambda notice: (notice.topic != Topic.OUT, notice.deadline))
    return [notice for notice in notices if notice.topic in topics]


def _wasted_slots(values: TeamValues, start: Start, *, tell_out: bool) -> Iterator[Notice]:
    """Pairs each slot that would score nothing with a player whom /start brings in. Mere upgrades are left out."""
    forecast, rules, roster = values.league.forecast, values.league.rules, values.team.roster
    daily, out = not (rules.lock.weekly or rules.one_game_a_week), ruled_out(forecast)
    tips = {spot.name: tip for spot in roster if (tip := next_tip(forecast, spot.athlete_id))}
    today = {name: tip for name, tip in tips.items() if slate_day(tip) == forecast.today}
    coming = [one for one in start.lineup if one.player in start.start and one.has_game and one.athlete_id not in out]
    coming.sort(key=lambda one: -one.value)
    first_game = [forecast.next_tip] if rules.lock in (Lock.FIRST_GAME, Lock.FIRST_GAME_WEEKLY) else []

    def deadline(*names: str | None) -> datetime:
        return min(filter(None, [*first_game, *(tips.get(name or "") for name in names)]))

    def replacement(spot: Rostered | None) -> str | None:
        fitting = [one for one in coming if spot and one.slot == spot.slot] or coming
        return coming.pop(coming.index(fitting[0])).player if fitting else None

    starters = [spot for spot in roster if spot.starting]
    absent = [spot for spot in starters if spot.athlete_id in out and spot.name in today]
    for spot in absent if tell_out else ():
        other = replacement(spot) if spot.name in start.sit else None
        if other or daily:
            # With nobody to start for him, once a period is enough.
            key = f"out:{spot.athlete_id}:{forecast.today if other else values.league.periods[0].first_day}"
            injury = forecast.news.hurt[spot.athlete_id or 0]
            yield Notice(Topic.OUT, key, spot.name, deadline(spot.name, other), other, injury)

    sitting = [spot for spot in starters if daily and spot.name in start.sit]
    idle = [spot for spot in sitting if spot.name not in today or (spot in absent and not tell_out)]
    coming[:] = [one for one in coming if one.player in today]
    for wasted in [*idle, *[None] * (len(rules.slots) - len(starters))]:
        if player := replacement(wasted):
            name = wasted.name if wasted else None
            yield Notice(Topic.BENCH, f"bench:{player}:{forecast.today}", player, deadline(player, name), name)


def _scores_to_lock(values: TeamValues, start: Start) -> Iterator[Notice]:
    """Those that another game in this period would replace."""
    league = values.league
    for one in start.instructions if league.rules.format == Format.LOCK_IN else ():
        tip, period = next_tip(league.forecast, one.athlete_id), league.periods[0]
        if one.action == Action.LOCK and tip and slate_day(tip) <= period.last_day:
            key = f"lock:{one.athlete_id}:{period.first_day}:{one.score:g}"
            yield Notice(Topic.LOCK, key, one.player, tip, instruction=one)


def openings(forecast: Forecast, absent: Collection[int]) -> dict[int, int]:
    """By athlete id, those who gain minutes from one of `absent`, a regular who played his team's last game."""
    table = forecast.projections
    rows = [table.rows[table.row_of[who]] for who in absent if who in table.row_of]
    regulars = sorted((row for row in rows if row.missed and not row.games_missed), key=lambda row: row.importance)
    by_team = {row.team_id: row.athlete_id for row in regulars}
    gaining = (table.rows[row] for row in table.row_of.values()) if by_team else ()
    return {
        row.athlete_id: by_team[row.team_id]
        for row in gaining
        if row.team_id in by_team and row.minutes_gained >= _MINUTES_GAINED
    }


def add_notices(values: TeamValues, preferences: Preferences, absent: Collection[int]) -> list[Notice]:
    """The adds in his /waivers plan that are due by tomorrow, of players who gain minutes from one of `absent`."""
    forecast, notices = values.league.forecast, []
    opened, held = openings(forecast, absent), {None, *(spot.name for spot in values.team.roster)}
    if opened.keys() <= values.league.league.owners.keys():
        return []
    for move in plan_waivers(values, preferences).moves:
        added, soon = move.added, move.claim or move.day <= forecast.today + timedelta(days=1)
        if added and (hurt := opened.get(added.athlete_id)) and soon and move.drop in held:
            other, injury = forecast.name_of(hurt), forecast.news.hurt.get(hurt)
            notices.append(
                Notice(Topic.ADD, f"add:{added.athlete_id}:{hurt}", added.name, None, other, injury, move=move)
            )
    return notices
