import pytest
from pydantic import ValidationError

from games.rulesets.liars_clue.cards import CARDS
from games.rulesets.liars_clue.chart import ROWS, Chart
from tests.games.rulesets.liars_clue.table import RULES


def test_house_the_chart_starts_empty_and_deduces_nothing():
    assert RULES.notes_type().as_json() == {"marks": {}}
    assert Chart(marks={"1": {"AS": "yes"}}).mark("2", "AS") is None


def test_the_chart_has_six_rows_of_twelve_cards():
    full = {"marks": {row: dict.fromkeys(CARDS, "maybe") for row in ROWS}}
    chart = Chart.model_validate(full)
    assert chart.as_json() == full
    assert sum(map(len, chart.marks.values())) == 72
    assert chart.mark("hidden", "KD") == "maybe"


@pytest.mark.parametrize(
    "marks", [{"4": {}}, {"0": {"7S": "yes"}}, {"0": {"AS": "perhaps"}}, {"0": ["AS"]}, []]
)
def test_nothing_else_can_be_written_on_the_chart(marks):
    with pytest.raises(ValidationError):
        Chart.model_validate({"marks": marks})
