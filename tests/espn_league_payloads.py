"""A made-up ESPN league."""

from tests.made_up_rosters import draft

_SLOT_IDS = {"PG": [0, 5], "SG": [1, 5], "SF": [2, 6], "PF": [3, 6], "C": [4], "G": [0, 1, 5], "F": [2, 3, 6]}
ESPN_PATH = "/seasons/2025/segments/0/leagues/77"
SETTINGS_PATH = f"{ESPN_PATH}?view=mSettings&view=mTeam&view=mRoster"
SCORES_PATH = f"{ESPN_PATH}?view=mMatchupScore&view=mScoreboard&view=mLiveScoring"


def espn_league(forecast, teams=5, categories=False):
    """Every player but each team's last three starts, in a utility slot. An odd team out has a bye."""

    def entry(number, player):
        person = {"id": player.athlete_id, "fullName": player.name, "eligibleSlots": _SLOT_IDS.get(player.position, [])}
        return {"lineupSlotId": 11 if number < 10 else 12, "playerPoolEntry": {"player": person}}

    def side(team, points):
        totals = {stat: {"score": points + 1, "result": None} for stat in (0, 6, 3, 13, 14, 15, 16)}
        return {"teamId": team, "totalPoints": points, "cumulativeScore": {"wins": 0, "scoreByStat": totals}}

    weights = (
        dict.fromkeys((0, 1, 2, 3, 6, 11, 17, 19, 20), 1)
        if categories
        else {0: 1, 6: 1.2, 3: 1.5, 11: -1, 37: 2, 10: -1}
    )
    return {
        "scoringPeriodId": 86,
        "status": {"currentMatchupPeriod": 13, "finalScoringPeriod": 174},
        "settings": {
            "name": "The @everyone League",
            "scoringSettings": {
                "scoringType": "H2H_CATEGORY" if categories else "H2H_POINTS",
                "scoringItems": [
                    {"statId": stat, "points": points, "isReverseItem": stat == 11} for stat, points in weights.items()
                ],
            },
            "rosterSettings": {"lineupSlotCounts": {"11": 10, "12": 3, "13": 1}},
            "scheduleSettings": {"matchupPeriods": {str(week): [week] for week in range(1, 23)}},
        },
        "teams": [
            {"id": team, "name": f"Team {team}", "roster": {"entries": [entry(*pair) for pair in enumerate(players)]}}
            for team, players in enumerate(draft(forecast, teams), 1)
        ],
        "schedule": [
            {"matchupPeriodId": period, "home": side(home, 100)}
            | ({"away": side(home + 1, 90)} if home < teams else {})
            for period in (12, 13)
            for home in range(1, teams + 1, 2)
        ],
    }


def serve_espn_league(loopback, payload):
    loopback.routes |= {SETTINGS_PATH: payload, SCORES_PATH: payload}


def whole_espn_league(forecast, teams=6, kind="H2H_CATEGORY"):
    """With every view, in week 13 of 19, before two playoff rounds of two weeks. `teams` is even."""
    league = espn_league(forecast, teams, categories="POINTS" not in kind)
    settings, keys = league["settings"], list(range(1, teams + 1))
    settings["scoringSettings"]["scoringType"] = kind
    settings["rosterSettings"] |= {
        "lineupLocktimeType": "INDIVIDUAL_GAME",
        "rosterLocktimeType": "INDIVIDUAL_GAME",
        "lineupSlotStatLimits": {"15": {"statId": 42, "limitValue": 40 / 7}},
        "positionLimits": {"0": 0, "1": -1, "5": 3},
    }
    settings["scheduleSettings"] = {
        "matchupPeriodCount": 19,
        "playoffTeamCount": 3,
        "matchupPeriods": {str(week): [week] for week in range(1, 20)} | {"20": [20, 21], "21": [22, 23]},
    }
    settings["acquisitionSettings"] = {
        **{"acquisitionLimit": 50, "matchupAcquisitionLimit": 4, "matchupLimitPerScoringPeriod": False},
        **{"acquisitionType": "WAIVERS_TRADITIONAL", "isUsingAcquisitionBudget": True, "acquisitionBudget": 150},
        **{"minimumBid": 1, "waiverHours": 48, "waiverProcessDays": ["SATURDAY", "MONDAY"], "waiverProcessHour": 11},
    }
    settings["draftSettings"] = {"type": "SNAKE", "pickOrder": keys, "keeperCount": 2}
    settings["tradeSettings"] = {"deadlineDate": 1740762000000}
    for team in league["teams"]:
        used = {"acquisitions": 20, "acquisitionBudgetSpent": 31, "matchupAcquisitionTotals": {"12": 4, "13": 3}}
        record = {"overall": {"wins": 7, "losses": 4, "ties": 1, "pointsFor": 1200}}
        team |= {"transactionCounter": used, "record": record, "waiverRank": team["id"]}

    def side(team, period):
        totals = {str(stat): {"score": 100 * (period <= 13)} for stat in (0, 6, 3, 13, 14, 15, 16, 19)}
        return {"teamId": team, "totalPoints": 100, "cumulativeScore": {"wins": 4, "scoreByStat": totals}}

    league["schedule"] = [
        {"matchupPeriodId": period, "home": side(home, period), "away": side(home + 1, period)}
        | {"winner": "AWAY" if period < 13 else "UNDECIDED", "playoffTierType": "NONE"}
        for period in range(1, 20)
        for home in keys[::2]
    ]
    ids = [[player.athlete_id for player in players] for players in draft(forecast, teams, 14)]
    picks = [
        {"overallPickNumber": number, "roundId": 1 + (number > teams), "teamId": team}
        | {"playerId": ids[team - 1][number > teams]}
        for number, team in enumerate(keys + keys[::-1], 1)
    ]
    items = [
        {"type": "ADD", "playerId": ids[0][12], "fromTeamId": 0, "toTeamId": 1},
        {"type": "DROP", "playerId": ids[0][13], "fromTeamId": 1, "toTeamId": 0},
    ]
    claim = {"id": "a", "type": "WAIVER", "status": "EXECUTED", "processDate": 1736930000000, "bidAmount": 9}
    dropped = {"id": ids[0][13], "fullName": "Just Dropped", "eligibleSlots": [3, 4, 9, 11]}
    return league | {
        "draftDetail": {"drafted": True, "inProgress": False, "picks": picks},
        "transactions": [claim | {"items": items}],
        "players": [{"onTeamId": 0, "status": "WAIVERS", "waiverProcessDate": 1737100800000, "player": dropped}],
    }


def serve_whole_espn_league(loopback, forecast, teams=6):
    league = whole_espn_league(forecast, teams)
    serve_espn_league(loopback, league)
    loopback.routes |= {
        f"{ESPN_PATH}?view=mDraftDetail": {"draftDetail": league["draftDetail"]},
        f"{ESPN_PATH}?view=kona_player_info": {"players": league["players"]},
        f"{ESPN_PATH}?view=mRoster&scoringPeriodId=87": {"teams": league["teams"]},
        f"{ESPN_PATH}?view=mTransactions2&scoringPeriodId=86": {"transactions": league["transactions"]},
    }
