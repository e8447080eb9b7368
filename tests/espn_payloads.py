"""Made-up payloads in the shape of ESPN's site API."""

from datetime import UTC

from engine.domain.teams import TEAMS

_STATES = {"SCHEDULED": "pre", "IN_PROGRESS": "in", "HALFTIME": "in", "FINAL": "post", "POSTPONED": "post"}


def event(game_id, home_id, away_id, tip, status="SCHEDULED", score=(0, 0), spread=None, period=2):
    kind = {"name": f"STATUS_{status}", "state": _STATES[status], "completed": status == "FINAL"}
    competitors = [
        {
            "homeAway": side,
            "team": {"id": str(team_id)},
            "score": str(points),
            "linescores": [{"displayValue": str(points // 2)}, {"displayValue": str(points - points // 2)}],
        }
        for side, team_id, points in zip(("home", "away"), (home_id, away_id), score, strict=True)
    ]
    return {
        "id": str(game_id),
        "date": f"{tip.astimezone(UTC):%Y-%m-%dT%H:%MZ}",
        "season": {"year": tip.year + (tip.month >= 10), "type": 2},
        "status": {"type": kind, "period": 0 if status == "SCHEDULED" else period},
        "competitions": [{"competitors": competitors, "odds": [] if spread is None else [{"spread": spread}]}],
    }


def injury_list(statuses, ailment="Ankle"):
    entries = [
        {
            "status": status,
            "athlete": {"links": [{"href": f"/nba/player/_/id/{athlete_id}/name"}]},
            "details": {"type": ailment},
        }
        for athlete_id, status in statuses.items()
    ]
    return {"injuries": [{"injuries": entries}]}


def serve_quiet_day(loopback):
    """No games, nobody hurt, and rosters too short to be believed."""
    loopback.routes |= {"*": {"events": []}, "/injuries": injury_list({})}
    loopback.routes |= {f"/teams/{team_id}/roster": {"athletes": []} for team_id in TEAMS}
