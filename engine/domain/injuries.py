"""An injury as one typed fact, whether it comes from the official report, ESPN's list or a salary file."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import TypeVar

T = TypeVar("T")

MAX_AILMENT = 30


class Status(StrEnum):
    OUT = "Out"
    DOUBTFUL = "Doubtful"
    QUESTIONABLE = "Questionable"
    # In doubt, with no official word for his next game.
    DAY_TO_DAY = "Day-to-day"
    PROBABLE = "Probable"
    # On the official report, and cleared to play.
    AVAILABLE = "Available"


OFFICIAL_WORDS = {status.lower(): status for status in Status if status != Status.DAY_TO_DAY}


class Cause(StrEnum):
    INJURY = "injury"
    ILLNESS = "illness"
    REST = "rest"
    G_LEAGUE = "G League"
    # Also away from the team, or waiting on a trade.
    PERSONAL = "personal"
    SUSPENSION = "suspension"


class Kind(StrEnum):
    """From the longest absences to the shortest, roughly."""

    # Also a tear or a rupture.
    SURGERY = "surgery"
    FRACTURE = "fracture"
    # Working his way back from an injury.
    RECOVERY = "recovery"
    # Also a strain or a dislocation.
    SPRAIN = "sprain"
    CONCUSSION = "concussion"
    BRUISE = "bruise"
    # Also the management of an old injury.
    SORENESS = "soreness"


class Region(StrEnum):
    HEAD = "head"
    # From the shoulder to the elbow.
    ARM = "arm"
    HAND = "hand"
    # Also the neck, chest and abdomen.
    BACK = "back"
    # Also the hip, groin and hamstring.
    THIGH = "thigh"
    KNEE = "knee"
    # Also the shin and the Achilles tendon.
    CALF = "calf"
    ANKLE = "ankle"
    FOOT = "foot"


@dataclass(frozen=True)
class Injury:
    """`cause`, `kind` and `region` are None where the source does not say."""

    status: Status
    # The body part or cause in a word or two, never the feed's prose.
    ailment: str = ""
    # The feed's earliest date for his return.
    back_on: datetime | None = None
    cause: Cause | None = None
    kind: Kind | None = None
    region: Region | None = None
    out_for_season: bool = False
    # A torn ACL, Achilles or patellar tendon, which takes most of a year.
    major_tear: bool = False


# In each of these, the first pattern that starts a word of the reason wins.
_CAUSES = {
    Cause.G_LEAGUE: r"g[ -]?league|two[ -]way|on assignment",
    Cause.SUSPENSION: r"suspen|ineligible",
    Cause.PERSONAL: r"personal|not ?with ?team|trade|not injury related|bereave|paternity",
    Cause.REST: r"rest\b|load management|coach",
    Cause.ILLNESS: r"illness|health (and|&) safety|covid|flu\b|sick|virus|viral|respiratory|gastro|stomach|migraine",
}
_KINDS = {
    Kind.SURGERY: r"surg|tear|torn|ruptur|repair|procedure|reconstruct|\w+ectomy|arthroscop|thrombosis|blood clot",
    Kind.FRACTURE: r"fractur|broken|stress",
    Kind.CONCUSSION: r"concussion",
    Kind.RECOVERY: r"recover|rehab|recondition|conditioning|return to comp",
    Kind.SPRAIN: r"sprain|strain|dislocat|sublux|hyperexten|separat",
    Kind.BRUISE: r"contusion|bruise|pointer|laceration",
    Kind.SORENESS: r"sore|manage|maintenance|tight|stiff|spasm|inflam|\w+itis|tendin|imping|effusion|pain|discomfort"
    r"|swelling|irritation|cramp",
}
_REGIONS = {
    Region.KNEE: r"knee|[almp]cl\b|menisc|patell",
    Region.ANKLE: r"ankle",
    Region.FOOT: r"(mid|fore)?foot|toe|heel|plantar|metatars|navicular",
    Region.CALF: r"calf|achilles|shin|tibia|fibula|soleus|lower leg",
    Region.THIGH: r"hamstring|quad|thigh|groin|adductor|hip|glute|pelvi|iliac|femor|leg\b",
    Region.HAND: r"hand|wrist|finger|thumb|metacarp",
    Region.ARM: r"shoulder|elbow|(fore)?arm|bicep|tricep|rotator|ac joint|collarbone|clavic",
    Region.BACK: r"back|lumbar|spine|disc\b|neck|cervical|thoracic|rib|oblique|abdom|chest|pector|core|hernia|tailbone",
    Region.HEAD: r"head|concussion|face|facial|nasal|nose|eye|jaw|orbit|dental|mouth",
}
_MAJOR_TEAR = r"(?!.*partial)(?=.*\b(acl|achilles|patellar tendon)\b)(?=.*\b(tear|torn|ruptur|repair|reconstruct))"


def injury_from(status: Status, reason: str) -> Injury:
    """Reads a reason in any season's spelling, such as "Injury/Illness - Left Knee; Soreness" or "G League Team"."""
    text, headings = re.subn(r"injury\s*/\s*illness", "", reason.lower())
    kind, region = _first(_KINDS, text), _first(_REGIONS, text)
    cause = _first(_CAUSES, text) or (Cause.INJURY if headings or kind or region else None)
    if cause != Cause.INJURY:
        label = "" if cause is None else cause[0].upper() + cause[1:]
        return Injury(status, label, cause=cause)
    part = re.search(rf"\b({_REGIONS[region]})\w*", text) if region else None
    ailment = part[0] if part else kind or ""
    ailment = ailment.upper() if re.fullmatch(r"\wcl", ailment) else ailment.capitalize()
    major_tear = bool(re.match(_MAJOR_TEAR, text))
    return Injury(status, ailment[:MAX_AILMENT], cause=cause, kind=kind, region=region, major_tear=major_tear)


def _first(patterns: Mapping[T, str], text: str) -> T | None:
    return next((value for value, pattern in patterns.items() if re.search(rf"\b({pattern})", text)), None)
