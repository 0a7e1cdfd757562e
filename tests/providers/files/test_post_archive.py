from datetime import UTC, datetime

import pytest

from engine.associations.posts import FilmPost
from engine.domain.mood import Post
from engine.errors import MatineeError
from providers.files.post_archive import read_post_archive


def read(tmp_path, text):
    (tmp_path / "posts.csv").write_text(text, encoding="utf-8")
    return read_post_archive(tmp_path / "posts.csv")


def test_the_papers_table_is_read(tmp_path):
    text = (
        "USER ID,Post content,Time,Movie\n8,Excited,2016.06.15 13:29:00,\n8,In our seats,2016-06-15T14:55+01:00,Heat\n"
    )

    assert read(tmp_path, text) == {
        "8": [
            Post("Excited", datetime(2016, 6, 15, 13, 29, tzinfo=UTC)),
            FilmPost("In our seats", datetime(2016, 6, 15, 13, 55, tzinfo=UTC), "Heat"),
        ]
    }


def test_a_day_and_a_time_may_have_a_column_each(tmp_path):
    assert read(tmp_path, "user,date,time,text\na,25/03/2024,7:30pm,hi\n")["a"][0].at.hour == 19


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("", "no posts"),
        (",2024-03-25 10:00,a", "user is blank"),
        ("a,,b", "time is blank"),
        ("a,2024-03-25,b", "times"),
    ],
)
def test_a_faulty_file_gets_a_message_that_names_the_cause(tmp_path, rows, message):
    with pytest.raises(MatineeError, match=message):
        read(tmp_path, f"user,time,text\n{rows}\n")


def test_a_name_is_one_user_in_any_letter_case(tmp_path):
    assert list(read(tmp_path, "user,time,text\nAna,2024-03-25 19:30,hi\nANA,2024-03-25 19:40,bye\n")) == ["ana"]
