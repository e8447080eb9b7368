"""Cards that explain the bot."""

from bot.cards.card import Card

CREDIT = "Box scores: sportsdataverse (CC BY 4.0). Live scores and injuries: ESPN. Not betting advice."


def welcome_card() -> Card:
    lines = [
        "I project NBA players for fantasy leagues, with honest ranges and a public record.",
        "",
        "**/predict** a player to try me.",
        "**/setup** (needs Manage Server) turns on daily picks and pick'em.",
        "**/league link** connects your ESPN, Sleeper or Fantrax league.",
        "**/league paste** takes one from Yahoo or any other site.",
        "**/help** lists the rest.",
    ]
    return Card("Sixth Man is checking in", lines)


def help_card() -> Card:
    sections = {
        "Players and games": [
            "**/predict** a player's next game, week or season",
            "**/player** his game log, trend and rank",
            "**/injuries** and who gains minutes",
            "**/compare** two to four players",
            "**/similar** players, and what they did next",
            "**/scores** tonight, box scores and best lines",
            "**/halftime** a team's chance to win",
        ],
        "Every day": [
            "**/picks** for tonight",
            "**/record** of my posted picks",
            "**/leaderboard** of the pick'em",
            "**/follow** or **/unfollow** a team or player",
        ],
        "Your league": [
            "**/league link** ESPN, Sleeper or Fantrax",
            "**/league claim** your team",
            "**/league paste** a page from Yahoo or any site",
            "**/league move** record an add or drop",
            "**/league player** keep, avoid or back on a day",
            "**/league show** its rules, as I have them",
            "**/week** your games left and totals",
            "**/start** today's best lineup",
            "**/matchup** your chance this week",
            "**/standings** playoff and title odds",
            "**/waivers** whom to add and drop",
            "**/trade** weigh one, or find one",
            "**/team** strengths and what to do",
            "**/rankings** in your scoring",
            "**/notify** me when my team needs me",
        ],
        "Your draft": [
            "**/draft next** whom to take, or what to bid",
            "**/draft pick**, **/draft paste** or **/draft undo** picks",
            "**/draft setup** your slot and rules",
            "**/draft mock** against simulated managers",
            "**/draft sheet**, **/draft keepers**, **/draft grades**",
        ],
        "Daily fantasy": ["**/lineup** from a DraftKings or FanDuel file", "**/value** points per $1,000"],
        "Housekeeping": ["**/setup** posts and scoring", "**/status** of my data and jobs", "**/forget** my data"],
    }
    lines = ["Names are forgiving: jokic, SGA and Wemby all work. An 80% range should hold four nights in five."]
    return Card("Sixth Man", lines, sections, CREDIT)
