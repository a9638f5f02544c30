import pytest

TABLE = "id,answer,code\n1,Too long,a\n2,Cold room,b\n3,Kind tutor,c\n"
ROWS = [line.split(",") for line in TABLE.splitlines()]


@pytest.mark.parametrize("text", [None, "Answer"])
@pytest.mark.parametrize(
    "above",
    [
        "\n\n",
        "Course survey\n",
        "Course survey,,\n,,\n",
        "Answer\n\n",
        "Survey, spring wave\n\n",
        "Exported by,Ann\nDate,2024-01-02\n\n",
        "# Exported: today\n# Source: forms\n",
        ",About the course,\n",
    ],
)
def test_what_is_above_the_header_is_passed_over(read_file, above, text):
    assert read_file(above + TABLE, text=text) == ROWS


@pytest.mark.parametrize("above", ["Course survey\n\n", "# Exported: today\n# By: Ann\n"])
def test_a_title_above_one_column(read_file, above):
    assert read_file(above + "answer\nToo long\nCold\n") == [["answer"], ["Too long"], ["Cold"]]


@pytest.mark.parametrize(
    ("content", "header"),
    [
        (",text\n0,Too long\n1,Cold\n2,Dull\n", ["column_1", "text"]),
        ("id,,text\na,b,Too long\nc,d,Cold\ne,f,Dull\n", ["id", "column_2", "text"]),
        ("why,why,why_2\na,b,c\nd,e,f\ng,h,i\n", ["why", "why_3", "why_2"]),
        ("Why\n\nToo long\nCold\n", ["Why"]),
        ("text,\nToo long,note\nCold,\nDull,\n", ["text", "column_2"]),
        (
            "StartDate,EndDate,text\nNA,NA,Too long\nx,y,Cold\nx,y,Dull\n",
            ["StartDate", "EndDate", "text"],
        ),
    ],
)
def test_a_first_answer_is_not_taken_for_the_header(read_file, content, header):
    names, *rows = read_file(content)
    assert (names, len(rows)) == (header, 3)


def test_the_text_column_settles_a_doubtful_header(read_file):
    assert read_file("About you,,\nwho,why,code\nAnn,Too long,a\n", text="why")[0][1] == "why"


def test_the_header_row_can_be_stated(read_file):
    assert read_file("a,b,c\n" + TABLE, header_row=2) == ROWS
    assert read_file("Good, but long\nCold\n", header_row=0) == [
        ["column_1"],
        ["Good, but long"],
        ["Cold"],
    ]


@pytest.mark.parametrize(
    "extra",
    [
        'Start Date,Response ID,Why?\n"{""ImportId"":""startDate""}",x,y\n',
        '"{""ImportId"":""startDate""}",x,y\n',
        "Start Date,Response ID,Why?\n",
    ],
)
def test_qualtrics_headers(read_file, extra):
    rows = read_file("StartDate,ResponseId,Q1\n" + extra + "2024-01-02,R_1,Too long\n")
    assert rows == [["StartDate", "ResponseId", "Q1"], ["2024-01-02", "R_1", "Too long"]]


def test_surveymonkey_headers(read_file):
    rows = read_file(
        "Respondent ID,Why?,Which days?,,Age\n"
        ",Open-Ended Response,Monday,Other (please specify),Response\n"
        "11,Too long,Monday,,30\n"
    )
    days = ["Which days? - Monday", "Which days? - Other (please specify)"]
    assert rows == [["Respondent ID", "Why?", *days, "Age"], ["11", "Too long", "Monday", "", "30"]]
