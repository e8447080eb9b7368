"""A made-up Sleeper league."""

from engine.domain.teams import team_code
from tests.made_up_rosters import draft


def serve_sleeper_league(loopback, forecast, banked=(80.0, 3.0), season="2024"):
    rosters = [[str(player.athlete_id) for player in players] for players in draft(forecast, 2, 6)]
    scores = [dict(zip(roster, banked, strict=False)) for roster in rosters]
    league = {
        "name": "Sleepers",
        "sport": "nba",
        "season": season,
        "status": "in_season",
        "settings": {"leg": 13, "game_mode": 1},
    }
    league |= {
        "roster_positions": ["UTIL"] * 4 + ["BN"] * 2,
        "scoring_settings": {"pts": 1, "reb": 1, "bonus_pt_40p": 2, "tf": -2},
    }
    loopback.routes |= {
        "/league/88": league,
        "/league/88/users": [{"user_id": "a", "display_name": "Early"}, {"user_id": "b", "display_name": "Late"}],
        "/league/88/rosters": [
            {
                "roster_id": number,
                "owner_id": owner,
                "players": [*players, "unknown"][: 6 + number - 1],
                "starters": [*players[:3], "0"],
            }
            for number, owner, players in zip((1, 2), "ab", rosters, strict=True)
        ],
        "/league/88/matchups/13": [
            {"roster_id": number, "matchup_id": 1, "points": sum(banked), "players_points": points}
            for number, points in enumerate(scores, 1)
        ],
        "/league/88/matchups/12": [],
        "/players/nba": {
            str(player.athlete_id): {
                "full_name": player.name,
                "team": team_code(player.team_id),
                "fantasy_positions": [player.position],
            }
            for player in forecast.snapshot.people
        },
    }


def serve_whole_sleeper_league(loopback, forecast, teams=6):
    """In week 13, with a finished draft and a move each week."""
    serve_sleeper_league(loopback, forecast)
    rosters = {team: [str(one.athlete_id) for one in own] for team, own in enumerate(draft(forecast, teams), 1)}
    league = loopback.routes["/league/88"]
    league |= {"draft_id": "89", "roster_positions": ["UTIL"] * 10 + ["BN"] * 3}
    league["settings"] |= {"playoff_teams": 4, "playoff_week_start": 21, "type": 2, "draft_rounds": 3}
    drafted = [(team, players[row]) for row in range(13) for team, players in rosters.items()]
    loopback.routes |= {
        "/league/88/rosters": [
            {"roster_id": team, "players": players, "starters": players[:10]}
            | {"metadata": {"record": ("WL" if team % 2 else "LW") * 6}, "settings": {"wins": 6, "losses": 6}}
            for team, players in rosters.items()
        ],
        "/league/88/traded_picks": [{"season": "2025", "round": 1, "roster_id": 2, "owner_id": 1}],
        "/draft/89": {"type": "linear", "status": "complete"},
        "/draft/89/picks": [
            {"pick_no": number, "roster_id": team, "player_id": key} for number, (team, key) in enumerate(drafted, 1)
        ],
    }
    for week in range(1, 21):
        loopback.routes[f"/league/88/matchups/{week}"] = [
            {"roster_id": team, "matchup_id": (team + 1) // 2, "points": 100 + team} for team in rosters
        ]
        at = 1000 * (forecast.now.timestamp() - (13 - week) * 7 * 86400)
        loopback.routes[f"/league/88/transactions/{week}"] = [
            {"transaction_id": week, "status": "complete", "status_updated": at, "adds": {rosters[1][week % 13]: 1}}
        ]
