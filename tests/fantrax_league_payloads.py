"""A made-up Fantrax league, in the 2024-25 season."""

from datetime import date, timedelta

from engine.domain.teams import team_code

LEAGUE_ID = "k3x9made2up7test"
REGULAR_WEEKS = 20


def path(method):
    return f"/{method}?leagueId={LEAGUE_ID}"


def game(home, away):
    return {"home": {"id": f"squad{home}"}, "away": {"bye": True} if away is None else {"id": f"squad{away}"}}


def period(number):
    monday = date(2024, 10, 21) + timedelta(weeks=number - 1)
    start, end = monday + timedelta(days=number == 1), monday + timedelta(weeks=1)
    return {"number": number, "startDate": f"{start}T19:00:00.0-0500", "endDate": f"{end}T18:59:59.0-0500"}


def listed(player):
    given, surname = player.name.split(" ", 1)
    return {"name": f"{surname}, {given}", "team": team_code(player.team_id), "position": player.position}


def serve_fantrax_league(loopback, players, teams=6):
    """Each team has five of `players`, the last two on the bench and on IR. The rest are free agents."""
    squads = [f"squad{number}" for number in range(teams)]
    keys = [f"p{player.athlete_id}" for player in players]
    places = [("ACTIVE", "Flx")] * 3 + [("RESERVE", "C"), ("INJURED_RESERVE", "C")]
    weeks = [period(number) for number in range(1, REGULAR_WEEKS + 3)]
    scoring = {"PTS": "points1", "ST": "points2.5", "TO": "points-1", "2D": "points4"}
    snake = squads + squads[::-1]
    loopback.routes |= {
        "/getPlayerIds?sport=NBA": dict(zip(keys, map(listed, players), strict=True)),
        path("getLeagueInfo"): {
            "leagueName": "Made up",
            "seasonYear": 2024,
            "endDate": "2025-03-23",
            "teamInfo": {key: {"id": key, "name": key.title()} for key in squads},
            "scoringPeriods": weeks,
            "rosterPeriods": weeks,
            "matchups": [
                {"period": number, "matchupList": [game(home, home + 1) for home in range(0, teams, 2)]}
                for number in range(1, REGULAR_WEEKS + 1)
            ],
            "playoffs": {"used": True, "numPlayoffTeams": 3, "firstPlayoffPeriod": REGULAR_WEEKS + 1},
            "rosterInfo": {
                "positionConstraints": {"Flx": {"maxActive": 3}, "C": {"maxActive": 1}},
                "maxTotalPlayers": 6,
                "maxTotalReservePlayers": 4,
            },
            "playerInfo": {keys[0]: {"eligiblePos": "PG,G,Flx", "status": "T"}, keys[5 * teams]: {"status": "WW"}},
            "scoringSystem": {
                "type": "HEAD_TO_HEAD_POINTS_BASED",
                "scoringCategories": {"PLAYER": {item: {"Default": value} for item, value in scoring.items()}},
            },
        },
        path("getTeamRosters"): {
            "rosters": {
                team: {
                    "teamName": team.title(),
                    "rosterItems": [
                        {"id": key, "status": status, "position": slot}
                        for key, (status, slot) in zip(keys[number : 5 * teams : teams], places, strict=True)
                    ],
                }
                for number, team in enumerate(squads)
            }
        },
        path("getStandings"): [
            {"teamId": key, "rank": rank, "points": f"{teams + 5 - rank}-{rank}-1"}
            for rank, key in enumerate(squads, 1)
        ],
        path("getDraftResults"): {
            "draftState": "completed",
            "draftType": "snake",
            "draftOrder": squads,
            "draftPicks": [
                {"pick": number + 1, "round": number // teams + 1, "teamId": team, "playerId": keys[number]}
                for number, team in enumerate(snake)
            ],
        },
        path("getDraftPicks"): {
            "futureDraftPicks": [
                {"year": 2025, "round": 1, "originalOwnerTeamId": "squad0", "currentOwnerTeamId": "squad4"}
            ]
        },
    }


def serve_whole_fantrax_league(loopback, forecast, teams=6):
    serve_fantrax_league(loopback, [player for player in forecast.snapshot.people if player.current], teams)
