import pytest

from bot.cards.words import injury_status
from engine.domain.injuries import Cause, Injury, Kind, Region, Status, injury_from
from engine.domain.news import News


@pytest.mark.parametrize(
    ("reason", "cause", "kind", "region"),
    [
        ("Injury/Illness - Left Knee; Injury Management", Cause.INJURY, Kind.SORENESS, Region.KNEE),
        ("Injury/Illness - Right Achilles; Surgery Recovery", Cause.INJURY, Kind.SURGERY, Region.CALF),
        ("Injury/Illness - Left Lower Leg; Stress Reaction", Cause.INJURY, Kind.FRACTURE, Region.CALF),
        ("Sprained left ankle", Cause.INJURY, Kind.SPRAIN, Region.ANKLE),
        ("Injury/Illness - N/A; Illness", Cause.ILLNESS, None, None),
        ("Health and Safety Protocols", Cause.ILLNESS, None, None),
        ("Return to Competition Reconditioning", Cause.INJURY, Kind.RECOVERY, None),
        ("G League Team", Cause.G_LEAGUE, None, None),
        ("G-League - Two-Way", Cause.G_LEAGUE, None, None),
        ("Rest - Left Knee Injury Management", Cause.REST, None, None),
        ("Not With Team", Cause.PERSONAL, None, None),
        ("League Suspension", Cause.SUSPENSION, None, None),
        ("-", None, None, None),
    ],
)
def test_a_reason_is_typed(reason, cause, kind, region):
    injury = injury_from(Status.OUT, reason)
    assert (injury.cause, injury.kind, injury.region) == (cause, kind, region)


def test_an_injury_is_worded_in_a_few_words():
    assert injury_status(injury_from(Status.QUESTIONABLE, "Injury/Illness - Left Knee; Sore")) == "Questionable (knee)"
    assert injury_status(injury_from(Status.OUT, "G League - Two-Way")) == "Out (G League)"
    assert injury_status(Injury(Status.OUT, "ACL", out_for_season=True)) == "Out for the season (ACL)"


def test_a_cleared_player_is_not_hurt():
    assert list(News(injuries={1: Injury(Status.AVAILABLE), 2: Injury(Status.PROBABLE)}).hurt) == [2]
