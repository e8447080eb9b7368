"""What every team in a league can expect in each period that is left."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property

import numpy as np

from engine.advice.valuation.live_starters import LiveStarter, live_starters, polled_games
from engine.advice.valuation.player_games import player_games
from engine.advice.valuation.player_table import NOBODY, USUAL_CHANCE, PlayerTable, player_table
from engine.advice.valuation.slot_shares import best_lineups, position_bits
from engine.advice.valuation.win_chance import Totals
from engine.domain.league import FantasyTeam, League, Rostered
from engine.domain.league_calendar import Side, calendar_week
from engine.domain.league_rules import POSITIONS, TAXI, Format, Lock
from engine.domain.news import Phase
from engine.forecast.current import Forecast
from engine.forecast.rest_of_season import PLAYING_TIME, rest_of_season

# The free agents whose mean stands for one who could be added.
REPLACEMENTS = 8
# Until a manager shows otherwise he is taken to make this many adds a week, a belief worth this many weeks.
USUAL_ADDS, USUAL_ADDS_WEEKS = 2.0, 2.0
MOST_ADDS = 7
# Games that an add gains over standing still.
GAMES_PER_ADD = 1.0
# The share of a long absence that a manager fills with a free agent.
REFILLED = 0.4


class LeagueForecast:
    """Teams are the league's, in order, then a presumed roster for each one that we have not been shown."""

    def __init__(self, forecast: Forecast, league: League, back_on: Mapping[int, date] | None = None) -> None:
        """`back_on` has, by athlete id, the return dates that the asker knows."""
        self.forecast, self.league, self.rules = forecast, league, league.rules
        self.periods = league.periods[league.period_number :]
        self.row_of = forecast.projections.row_of
        returns = {self.row_of[who]: day for who, day in (back_on or {}).items() if who in self.row_of}
        self.table = self._with_scores_in_hand(player_table(forecast, league).with_returns(returns))
        self.measures = self.table.games.measures
        # The turn that a lineup is now set for; the one before it may be a night that is still going on.
        self.turn = sum(rest_of_season(forecast).day(span[-1]) < forecast.today for span in self.table.spans)

    def rows(self, spots: Sequence[Rostered]) -> np.ndarray:
        """[spot]: NOBODY for one who is unmatched, unsigned or on the taxi squad."""
        return np.array([self.row(spot) if spot.slot != TAXI else NOBODY for spot in spots], dtype=int)

    def row(self, spot: Rostered) -> int:
        return self.row_of.get(spot.athlete_id or 0, NOBODY)

    def spot(self, row: int) -> Rostered:
        """A player as he would be on a roster here."""
        player = self.forecast.players.by_id[self.forecast.projections.rows[row].athlete_id]
        spot = Rostered.of(player)
        return replace(spot, positions=self.league.positions.get(player.athlete_id) or spot.positions)

    def main_position(self, spot: Rostered) -> str | None:
        """For position limits: the host's word, else his listed position if he may play it, else his first."""
        player = self.forecast.players.by_id.get(spot.athlete_id or 0)
        listed = [player.position] if player else []
        return spot.main_position or next((one for one in (*listed, *POSITIONS) if one in spot.positions), None)

    def index(self, team: FantasyTeam) -> int:
        return [one.key for one in self.league.teams].index(team.key)

    @cached_property
    def positions(self) -> np.ndarray:
        """[row]: `position_bits`, by the host where it has said."""
        held = {
            spot.athlete_id or 0: spot.positions for team in self.league.teams for spot in team.roster if spot.positions
        }
        known = {**self.league.positions, **held}
        bits = {positions: position_bits(positions) for positions in set(known.values())}
        by_row = self.table.positions.copy()
        for athlete_id, row in self.row_of.items():
            by_row[row] = bits[known[athlete_id]] if athlete_id in known else by_row[row]
        return by_row

    @cached_property
    def season_value(self) -> np.ndarray:
        """[row]: over every game left. With none scheduled, a small share of one game's, so that players still rank."""
        games = self.table.games
        return (self.table.season_lines + 1e-3 * games.mean) @ games.value_weights

    @cached_property
    def free_agents(self) -> np.ndarray:
        """Rows, best first, less those whom unseen teams are presumed to hold."""
        return self._unheld[~np.isin(self._unheld, self._presumed)]

    @cached_property
    def rosters(self) -> np.ndarray:
        """[team, player]: rows, with each known roster in its own order, padded with NOBODY."""
        unseen = self.league.unseen_teams
        place = np.arange(len(self._presumed)) % max(1, 2 * unseen)
        rosters = [self.rows(team.roster) for team in self.league.teams]
        rosters += [self._presumed[np.minimum(place, 2 * unseen - 1 - place) == team] for team in range(unseen)]
        padded = np.full((len(rosters), max([1, *map(len, rosters)])), NOBODY)
        for team, rows in enumerate(rosters):
            padded[team, : len(rows)] = rows
        return padded

    def game_days(self, row: int, turns: np.ndarray) -> tuple[date, ...]:
        """In these turns, the days of his games that have not begun."""
        ahead, now = rest_of_season(self.forecast), self.forecast.now.timestamp()
        return tuple(ahead.day(day) for turn in turns for day in self.table.spans[turn] if ahead.tips[row, day] > now)

    @cached_property
    def teams_under_way(self) -> set[int]:
        return self.forecast.teams_under_way

    @cached_property
    def locked(self) -> bool:
        """Whether it is too late to change any of this turn's lineup."""
        today, lock = self.forecast.today, self.rules.lock
        if lock == Lock.OWN_GAME or today < self.periods[0].first_day:
            return False
        monday = max(calendar_week(today)[0], self.periods[0].first_day)
        begun_earlier = lock.weekly and any(monday <= day < today for day in self.forecast.snapshot.game_days)
        return begun_earlier or (lock != Lock.OWN_GAME_WEEKLY and bool(self.teams_under_way))

    @cached_property
    def shares(self) -> np.ndarray:
        """[team, player, turn]: the chance that he starts if he can play, with every manager playing his best."""
        shares = self.best_shares(self.rosters)
        for number, team in enumerate(self.league.teams):
            if self.locked and self.turn < shares.shape[-1] and any(spot.starting for spot in team.roster):
                shares[number, : len(team.roster), self.turn] = [spot.starting for spot in team.roster]
            shares[number] = self.within_game_limits(team, self.rosters[number], shares[number])
        return shares

    def best_shares(self, rows: np.ndarray) -> np.ndarray:
        """[..., player, turn] for any rosters [..., player]."""
        table = self.table
        return best_lineups(self.rules.slots, table.value[rows], table.use[rows], self.positions[rows, None]).shares

    def games_left(self, team: FantasyTeam) -> list[tuple[slice, float]]:
        """The league's caps on games started: the turns that each covers, and the games that it still allows."""
        limits, caps = self.rules.limits, []
        for number in range(len(self.periods)) if limits.games_per_period else ():
            used = 0 if number else team.games_this_period
            caps.append((self.table.turns(number), max(0.0, (limits.games_per_period or 0) - used)))
        if all(slot in limits.games_per_slot for slot in self.rules.slots):
            allowed = sum(limits.games_per_slot[slot] for slot in self.rules.slots)
            caps.append((slice(None), max(0.0, allowed - sum(team.games_by_slot.values()))))
        return caps

    def within_game_limits(self, team: FantasyTeam, rows: np.ndarray, shares: np.ndarray) -> np.ndarray:
        """`shares` [..., player, turn], less the least valuable games where there are more than the team may start."""
        table = self.table
        for turns, allowed in self.games_left(team):
            games = shares[..., turns] * table.use[rows, turns] * table.played[rows, turns]
            by_player, order = games.sum(axis=-1), np.argsort(-table.games.mean[rows] @ table.games.value_weights)
            ranked = np.take_along_axis(by_player, order, -1)
            kept = np.empty_like(ranked)
            np.put_along_axis(kept, order, (allowed - ranked.cumsum(axis=-1) + ranked) / ranked.clip(min=1e-6), -1)
            shares = shares.copy()
            shares[..., turns] *= kept.clip(0, 1)[..., None]
        return shares

    @cached_property
    def totals(self) -> Totals:
        """[team, period]: final totals, with the score so far and the adds that each manager is likely to make."""
        return self.table.totals(self.rosters, self.shares) + self.so_far + self.from_free_agents(self.extra_games)

    @cached_property
    def sides(self) -> dict[str, Side]:
        """By team's key, the current period's scores."""
        return {side.team_key: side for matchup in self.periods[0].matchups for side in matchup.sides}

    @cached_property
    def so_far(self) -> Totals:
        """[team, period]: in the first, the host's score and what its starters add in games that have begun."""
        games = self.table.games
        shape = (len(self.rosters), len(self.periods))
        totals = Totals(*(np.zeros((*shape, part.shape[1])) for part in (games.mean, games.variance, games.variance)))
        if self.rules.one_game_a_week:
            return totals
        left = self._left_by_the_clock()
        for number, team in enumerate(self.league.teams):
            rows = self.rows([spot for spot in team.roster if spot.may_start])
            playing = Totals(games.mean[rows], games.variance[rows], games.with_minutes[rows]).weighted(left[rows])
            playing = sum((starter.adds for starter in self.live_starters(team)), playing)
            if self.league.scored_at and (side := self.sides.get(team.key)):
                playing = playing.plus(self.measures.from_score(side.points, side.totals))
            totals.mean[number, 0] = playing.mean
            totals.variance[number, 0], totals.with_minutes[number, 0] = playing.variance, playing.with_minutes
        return totals

    def live_starters(self, team: FantasyTeam) -> list[LiveStarter]:
        """Those in tonight's box scores, finished games included."""
        return [starter for spot in team.roster if (starter := self._live.get(spot.athlete_id or 0))]

    @cached_property
    def _live(self) -> dict[int, LiveStarter]:
        return live_starters(self.forecast, self.league, player_games(self.forecast, self.rules))

    def _left_by_the_clock(self) -> np.ndarray:
        """[row]: the share of a game that he has to come after the host's score, where we have no box score of it."""
        ahead, scored_at = rest_of_season(self.forecast), self.league.scored_at
        tips = ahead.tips[:, :2]
        begun, left = tips <= self.forecast.now.timestamp(), np.zeros(tips.shape)
        if scored_at:
            left = np.where(begun, 1 - (scored_at.timestamp() - tips) / PLAYING_TIME.total_seconds(), 0).clip(0, 1)
        teams = self.forecast.projections.column("team_id")[:, None]
        for game in polled_games(self.forecast, self.league):
            playing = (teams == game.state.home_id) | (teams == game.state.away_id)
            left[playing & begun] = game.state.phase == Phase.SCHEDULED
        return np.append((left * ahead.chance[:, :2]).sum(axis=1), 0)

    @cached_property
    def free_agent_game(self) -> Totals:
        """One game of a good free agent."""
        games, best = self.table.games, np.append(self.free_agents, NOBODY)[:REPLACEMENTS]
        return Totals(games.mean[best], games.variance[best], games.with_minutes[best]).weighted(
            np.full(len(best), 1 / len(best))
        )

    def from_free_agents(self, games: np.ndarray) -> Totals:
        """[...] for this many games of them [...]."""
        return self.free_agent_game[None].weighted(games[..., None])

    @cached_property
    def extra_games(self) -> np.ndarray:
        """[team, period]: games to come from free agents, by streaming and in place of the injured."""
        return self.streamed_games + self.refilled_games(self.rosters)

    @cached_property
    def streamed_games(self) -> np.ndarray:
        """[team, period], from how active each manager has been."""
        rules, league = self.rules, self.league
        if rules.lock.weekly or rules.one_game_a_week or rules.limits.games_per_period or rules.limits.games_per_slot:
            return np.zeros((len(self.rosters), len(self.periods)))
        weeks = max(0, (self.forecast.today - league.periods[0].first_day).days) / 7
        teams = [*league.teams, *[FantasyTeam("", "", ())] * league.unseen_teams]
        made = np.array([team.adds_this_season for team in teams])
        rate = ((made + USUAL_ADDS * USUAL_ADDS_WEEKS) / (weeks + USUAL_ADDS_WEEKS)).clip(max=self.adds_a_week)
        adds = np.outer(rate, self.table.in_period.sum(axis=0) / 7)
        adds[:, 0] = np.minimum(adds[:, 0], [np.inf if left is None else left for left in map(league.adds_left, teams)])
        return GAMES_PER_ADD * adds

    @cached_property
    def adds_a_week(self) -> float:
        """That a keen manager could make."""
        limits = self.rules.limits
        spread_out = None if limits.adds_per_season is None else limits.adds_per_season / len(self.league.periods)
        return min(one for one in (MOST_ADDS, limits.adds_per_week, spread_out) if one is not None)

    def refilled_games(self, rows: np.ndarray) -> np.ndarray:
        """[..., period]: for rosters [..., player], the games of those who will stand in for the injured."""
        table = self.table
        healthy = (self.missing[rows] < 0.5) & (rows != NOBODY)[..., None]
        short = (self.rules.roster_size - healthy.sum(axis=-2)).clip(min=0)
        games = USUAL_CHANCE * table.scheduled[self.free_agents[:50]].sum(axis=0) @ table.in_period / 50
        return REFILLED * short * games * (np.arange(len(self.periods)) > 0)

    @cached_property
    def missing(self) -> np.ndarray:
        """[row, period]: the share of his usual games that he is to miss."""
        table = self.table
        usual = USUAL_CHANCE * table.scheduled @ table.in_period
        return ((usual - (table.use * table.played) @ table.in_period) / usual.clip(min=1e-6)).clip(0, 1)

    def score_in_hand(self, spot: Rostered) -> float | None:
        """Where one game a week counts, the score that he has: the host's, or else his last game's this week."""
        if spot.banked is not None or self.rules.scoring is None:
            return spot.banked or None
        played = self.forecast.snapshot.appearances(spot.athlete_id or 0)
        if played.days and played.days[-1] >= self.periods[0].first_day and self.rules.format == Format.LOCK_IN:
            return float(self.rules.scoring.points(played.stat_lines[-1]))
        return None

    def _with_scores_in_hand(self, table: PlayerTable) -> PlayerTable:
        if not (self.rules.one_game_a_week and table.spans):
            return table
        use, played, lines = table.use.copy(), table.played.copy(), table.lines.copy()
        for spot in (spot for team in self.league.teams for spot in team.roster if spot.may_start):
            row, score = self.row(spot), self.score_in_hand(spot)
            can_wait = self.rules.format == Format.LOCK_IN
            if can_wait and (tonight := self._live.get(spot.athlete_id or 0)):
                score = max(score or 0, float(tonight.heading_for[0]))
            if row != NOBODY and score is not None and not (can_wait and score < use[row, 0] * lines[row, 0, 0]):
                use[row, 0], played[row, 0], lines[row, 0] = 1, 0, score
        return replace(table, use=use, played=played, lines=lines)

    @cached_property
    def _unheld(self) -> np.ndarray:
        held = self.league.owners
        rows = np.array([row for athlete_id, row in self.row_of.items() if athlete_id not in held], dtype=int)
        return rows[np.argsort(-self.season_value[rows], kind="stable")]

    @cached_property
    def _presumed(self) -> np.ndarray:
        """Rows, best first: those known to be taken, and the best of the rest."""
        league, ids = self.league, self.forecast.projections.column("athlete_id")[self._unheld]
        taken = np.isin(ids, list(league.taken))
        unknown = ~taken & ~np.isin(ids, list(league.known_free))
        places = league.unseen_teams * self.rules.roster_size - taken.sum()
        return self._unheld[taken | (unknown & (unknown.cumsum() <= places))]
