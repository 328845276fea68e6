"""The names that places, cards and decisions have outside the engine."""

from typing import Final

PLACE_IDS: Final = {
    1: "lair",
    2: "jungle",
    3: "river",
    4: "beach",
    5: "rover",
    6: "swamp",
    7: "shelter",
    8: "wreck",
    9: "source",
    10: "artefact",
}

# A card's number is its index.
HUNT_IDS: Final = (
    "anticipation", "ascendancy", "cataclysm", "clone", "despair", "detour", "fierceness",
    "flashback", "forbidden-zone", "force-field", "interference", "mirage", "mutation",
    "persecution", "phobia", "scream", "stasis", "toxin", "tracking", "virus",
)  # fmt: skip
SURVIVAL_IDS: Final = (
    "adrenaline", "amplifier", "detector", "dodge", "double-back", "drone", "gate", "hologram",
    "ingenuity", "sacrifice", "sixth-sense", "smokescreen", "strike-back", "vortex", "wrong-track",
)  # fmt: skip

DECISION_KINDS: Final = (
    "early-hunt", "explore", "lay-second", "hunt", "place-creature", "place-target",
    "place-artemia", "hunting-window", "river", "reckoning-window", "end-window", "order",
    "detector", "dodge", "use", "take-back", "take-one", "discard", "rover", "shelter", "source",
    "anticipation", "ascendancy", "phobia", "detour", "phobia-hide", "forbidden-zone", "scream",
    "toxin", "cataclysm", "detour-which", "detour-to", "vortex", "vortex-take", "gate", "hologram",
    "wrong-track", "wrong-track-to", "double-back",
)  # fmt: skip
