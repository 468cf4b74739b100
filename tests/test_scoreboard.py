import pytest

from lessons import scoreboard


def test_each_split_is_compared_with_the_same_split():
    board = scoreboard({"a": [0.5, 0.9, 0.3, 0.7], "b": [0.6, 0.8, 0.1 + 0.2, 0.9]})
    assert board.loc["b"].to_dict() == {
        "mean %": 65,
        "std %": 26.5,
        "beats a": 2,
        "ties": 1,
        "loses": 1,
    }


def test_unpaired_scores_are_refused():
    with pytest.raises(ValueError, match="same splits"):
        scoreboard({"a": [0.5], "b": [0.5, 0.6]})
