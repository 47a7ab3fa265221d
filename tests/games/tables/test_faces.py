import pytest

from games.tables.rendering.faces import render_portrait, split_name

CROWD = [f"The Honourable Member No. {number}" for number in range(1, 17)]


def test_names_that_differ_in_one_letter_have_different_faces():
    assert len({render_portrait(name) for name in CROWD}) == len(CROWD)


def test_a_face_holds_nothing_of_the_name():
    assert "script" not in render_portrait("<script>")


@pytest.mark.parametrize(
    ("name", "others", "parts"),
    [
        ("Alexandria of the North", ["Bo"], ("", "Alexandria of the North")),
        ("Alexandria North", ["Alexandria South", "Alexis"], ("Alexandria ", "North")),
        ("Alexandria", ["Alexandria II"], ("Alexandri", "a")),
        ("Guest 1", ["Guest 2"], ("", "Guest 1")),
        ("Alexandre\u0301", ["Alexandre"], ("Alexandr", "e\u0301")),
    ],
)
def test_a_long_name_is_split_where_it_parts_from_the_nearest(name, others, parts):
    assert split_name(name, [name, *others]) == parts
