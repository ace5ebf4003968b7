"""On random tables, a style writes just what plain Python works out. No reader is involved."""

from decimal import ROUND_HALF_UP, Decimal
from itertools import takewhile

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import reteller

STYLE = '''
version = 2

[define]
growth = "change(sum(cell(each)), earlier(sum(cell(each)), back=1))"
move = "cell('Quay') - cell('Quay', back=1)"
leader = "ranked(1, ranking(rows(), by=cell(each)))"
fallers = "those(rows(), where=cell(each) < cell(each, back=1))"

[[sentence]]
text = "Sales rose 20.0% to $6,000 in April."
statements = [
  { comparison = "rose", formula = "growth", up = "rose", down = "fell", amount = "20.0%" },
  { level = "$6,000", formula = "sum(cell(each))" },
  { date = "April", formula = "period()" },
]

[[sentence]]
text = "Mill led with $3,000, or 50% of the total."
statements = [
  { name = "Mill", formula = "name(leader)" },
  { rank = "led", row = "leader" },
  { level = "$3,000", formula = "cell(leader)" },
  { level = "50%", formula = "share(cell(leader), sum(cell(each)))" },
]

[[sentence]]
text = "Elm missed its target of $2,500."
statements = [
  { comparison = "missed", formula = "cell('Elm') - 2500", up = "met", down = "missed", level = "met" },
  { constant = "$2,500" },
]

[[sentence]]
text = "Takings were lower at Quay (down $1,000)."
statements = [
  { list = "Quay (down $1,000)", formula = "fallers" },
  { name = "Quay", formula = "name(each)" },
  { level = "$1,000", formula = "cell(each, back=1) - cell(each)" },
]

[[sentence]]
text = "Quay was down, its second straight fall."
statements = [
  { comparison = "down", formula = "move", up = "up", down = "down" },
  { run = "its second straight fall", formula = "move", up = "rise", down = "fall" },
]

[[table]]
name = "shops"
csv = """
Shop,Jan 2025,Feb 2025,Mar 2025,Apr 2025
Elm,900,900,1000,2000
Mill,900,900,2000,3000
Quay,900,3000,2000,1000
"""

[example]
text = """
Sales rose 20.0% to $6,000 in April.
Mill led with $3,000, or 50% of the total.
Elm missed its target of $2,500.
Takings were lower at Quay (down $1,000).
Quay was down, its second straight fall.
"""
'''  # noqa: E501
MONTHS = ["May", "June", "July", "August", "September"]
ORDINALS = {2: "second", 3: "third", 4: "fourth"}
histories = st.lists(st.integers(100, 9_000), min_size=5, max_size=5, unique=True)
tables = st.fixed_dictionaries(
    dict.fromkeys(["Elm", "Mill", "Quay"], histories),
    optional=dict.fromkeys(["Abbey", "Pier"], histories),
)


@pytest.fixture(scope="module")
def style():
    return reteller.learn(reteller.File("shops.toml", STYLE.encode()))


def percent(part, whole, step):
    return (Decimal(100 * part) / whole).quantize(Decimal(step), ROUND_HALF_UP)


def listed(items):
    return " and ".join([", ".join(items[:-1]), items[-1]] if items[1:] else items)


def sentences_for(rows):
    now, before = ({shop: own[back] for shop, own in rows.items()} for back in (-1, -2))
    total, rise = sum(now.values()), sum(now.values()) - sum(before.values())
    growth, leader = percent(abs(rise), total - rise, "0.1"), max(now, key=now.get)
    assume(growth and list(now.values()).count(now[leader]) == 1)
    yield f"Sales {'rose' if rise > 0 else 'fell'} {growth:,}% to ${total:,} in September."
    yield f"{leader} led with ${now[leader]:,}, or {percent(now[leader], total, 1)}% of the total."
    yield f"Elm {'met' if now['Elm'] >= 2500 else 'missed'} its target of $2,500."
    if falls := [f"{s} (down ${before[s] - now[s]:,})" for s in rows if now[s] < before[s]]:
        yield f"Takings were lower at {listed(falls)}."
    latest, *others = (rows["Quay"][at] > rows["Quay"][at - 1] for at in (4, 3, 2, 1))
    run = 1 + len(list(takewhile(lambda own: own == latest, others)))
    absence = 1 + len(list(takewhile(lambda own: own != latest, others)))
    word, noun = ("up", "rise") if latest else ("down", "fall")
    months = {2: "two", 3: "three", 4: "at least four"}.get(absence)
    remark = f"{ORDINALS[run]} straight {noun}" if run > 1 else f"first {noun} in {months} months"
    yield f"Quay was {word}, its {remark}."


def test_the_style_is_proved(style):
    assert style.differences == []


@settings(max_examples=200)
@given(tables)
def test_every_figure_name_and_direction_is_pythons(style, rows):
    lines = [["Shop", *(f"{month} 2025" for month in MONTHS)], *([s, *rows[s]] for s in rows)]
    text = "\n".join(",".join(map(str, line)) for line in lines)
    report = reteller.write(reteller.File("shops.csv", text.encode()), style)
    assert report.text.split() == " ".join(sentences_for(rows)).split()
    assert {finding.verdict for finding in report.findings} == {"true"}
