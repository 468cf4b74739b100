"""The situations that worksheets are about."""

from typing import NamedTuple


class Story(NamedTuple):
    title: str
    setting: str
    label: str
    attributes: dict[str, list[str]]  # each attribute's values, from least to most like "yes"


STORIES = [
    Story(
        "The morning ferry",
        "A harbour office has noted the weather on twelve mornings, and whether the ferry sailed.",
        "sailed",
        {
            "wind": ["gale", "breeze", "calm"],
            "view": ["fog", "haze", "clear"],
            "tide": ["low", "high"],
            "crew": ["short", "full"],
        },
    ),
    Story(
        "The bakery's loaves",
        "A baker has kept notes on twelve batches of dough, and whether each one rose well.",
        "rose",
        {
            "kitchen": ["cold", "mild", "warm"],
            "rest": ["short", "medium", "long"],
            "yeast": ["old", "fresh"],
            "flour": ["rye", "wheat"],
        },
    ),
    Story(
        "Second-hand bicycles",
        "A shop has listed twelve used bicycles, and whether each one sold within a week.",
        "sold",
        {
            "price": ["high", "fair", "low"],
            "state": ["rusty", "worn", "mint"],
            "season": ["winter", "summer"],
            "photo": ["blurred", "sharp"],
        },
    ),
    Story(
        "Seedlings",
        "A school garden club has planted twelve trays of seeds, and seen which ones thrived.",
        "thrived",
        {
            "light": ["shade", "dappled", "sun"],
            "soil": ["clay", "sand", "loam"],
            "water": ["weekly", "daily"],
            "cover": ["bare", "glass"],
        },
    ),
    Story(
        "A night for stars",
        "An astronomy club has logged twelve outings, and whether it saw the galaxy it was after.",
        "saw it",
        {
            "sky": ["cloudy", "patchy", "clear"],
            "moon": ["full", "half", "new"],
            "site": ["town", "hill"],
            "lens": ["small", "large"],
        },
    ),
    Story(
        "Parcels",
        "A courier has traced twelve parcels, and whether each one arrived on time.",
        "on time",
        {
            "distance": ["far", "middling", "near"],
            "traffic": ["heavy", "steady", "light"],
            "posted": ["evening", "morning"],
            "size": ["bulky", "small"],
        },
    ),
]
