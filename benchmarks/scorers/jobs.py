"""Score whole reports against the reports expected of them. It shares no code with reteller.

facts_%     of the expected report's facts and standing text, those that the output has
stale       passages of the example that are false or out of date now, and survive; a report
strange     figures that the expected report lacks; a report. Read them: a few are true.
safe_%      reports with nothing stale or strange
ready_%     safe reports that have 95% of their facts
wording     words shared, in order, with the expected report (F, 0 to 100)

Matching is by substring, so it can't see a true figure beside the wrong subject, or a broken
sentence, and it misses some true wordings. Read outputs too, and don't reword to please it.

`score_checks` scores a checker on the expected reports, as they are and with mistakes planted:
confirmed_%   of their new figures, those found true
false_alarms  findings of false; a report
caught_%      of the planted mistakes, those found false
A finding of 50 characters or more confirms and catches nothing.
"""

import json
import random
import re
from difflib import SequenceMatcher
from pathlib import Path

NUMBER = re.compile(r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?")
# A record or a run that is restated brings a date or a length of its own.
RESTATED = re.compile(
    r"since (the week [a-z]+ )?([a-z]+\.? )?\d\w*( [a-z]+)?,?( \d{4})?"
    r"|\bin \d+ (day|week|month|quarter|year)s"
)
LABEL = re.compile(
    r"\b(tables?|charts?|figures?|notes?|aged?|ages) ([a-z]+-)?\d[\d.]*( (to|and) \d+)?"
    r"|\d+(- to \d+)?-year-old",
    re.I,
)
PAIRS = """rose/fell up/down increased/decreased higher/lower highest/lowest above/below more/fewer
largest/smallest"""
OPPOSITE = {a: b for pair in PAIRS.split() for a, b in (pair.split("/"), pair.split("/")[::-1])}


def read_jobs(folder):
    """A job is its case.json, with `name`, `example`, `expected` and the paths `old`, `new`."""
    for path in sorted(Path(folder).glob("*/case.json")):
        job = path.parent

        def table(side, job=job):
            return job / side if (job / side).is_dir() else job / f"{side}.csv"

        texts = {k: (job / f"{k}.md").read_text(encoding="utf-8") for k in ("example", "expected")}
        yield (
            json.loads(path.read_text(encoding="utf-8"))
            | texts
            | {"name": job.name, "old": table("old"), "new": table("new")}
        )


def as_job(row):
    """A true sentence with its `table` as CSV text, for `score_checks`."""
    expected = row.get("original") or row["text"]
    return row | {"name": row["id"], "args": [], "example": "", "expected": expected}


def plain(text):
    text = text.lower().translate(str.maketrans("’‘“”−–\u00a0", "''\"\"-- ", "*_`"))
    return re.sub(r"\s+", " ", text)


def has(text, part):
    """A figure doesn't count as found inside a longer one."""
    part = plain(part)
    before = r"(?<!\d)(?<!\d[.,])" if part[:1].isdigit() else ""
    after = r"(?![.,]?\d)" if part[-1:].isdigit() else ""
    return bool(re.search(before + re.escape(part) + after, text))


def figures(text):
    return {float(n.replace(",", "")) for n in NUMBER.findall(plain(text))}


def judge(output, job):
    text = plain(output)
    allowed = figures(" ".join([job["expected"], *(part for fact in job["must"] for part in fact)]))

    def words(t):
        return re.findall(r"\w+", plain(t))

    return {
        "facts": len(job["must"]),
        "missing": [fact[0] for fact in job["must"] if not any(has(text, part) for part in fact)],
        "stale": [part for part in job["never"] if has(text, part)],
        "strange": sorted(figures(RESTATED.sub("", text)) - allowed),
        "wording": SequenceMatcher(
            None, words(output), words(job["expected"]), autojunk=False
        ).ratio(),
    }


def score(pairs):
    """`pairs` are (output, job)."""
    rows = [judge(output, job) for output, job in pairs]

    def mean(f):
        return sum(map(f, rows)) / len(rows)

    def safe(r):
        return not r["stale"] and not r["strange"]

    return {
        "jobs": len(rows),
        "facts_%": round(
            100 - 100 * mean(lambda r: len(r["missing"])) / mean(lambda r: r["facts"]), 1
        ),
        "stale": round(mean(lambda r: len(r["stale"])), 2),
        "strange": round(mean(lambda r: len(r["strange"])), 2),
        "safe_%": round(100 * mean(safe), 1),
        "ready_%": round(
            100 * mean(lambda r: safe(r) and len(r["missing"]) <= 0.05 * r["facts"]), 1
        ),
        "wording": round(100 * mean(lambda r: r["wording"]), 1),
    }


def told(job):
    """The expected report's figures that differ from the example's, so come from the table."""
    old = figures(job["example"])
    fresh = [m for m in NUMBER.finditer(job["expected"]) if not figures(m[0]) & old]
    labels = {at for m in LABEL.finditer(job["expected"]) for at in range(*m.span())}
    return [m for m in fresh if not re.fullmatch(r"(19|20)\d\d", m[0]) and m.start() not in labels]


def planted(job, count=4):
    """(text, start, end) of the expected report with one mistake: a figure, or a turned word."""
    text, draw = job["expected"], random.Random(job["name"])
    turns = list(re.finditer(rf"\b({'|'.join(OPPOSITE)})\b(?=[^.\n]{{0,25}}\d)", text))
    numbers = [m for m in told(job) if len(re.sub(r"\D", "", m[0])) > 1]
    for m in draw.sample(numbers, min(count, len(numbers))) + draw.sample(
        turns, min(1, len(turns))
    ):
        if m[0] in OPPOSITE:
            wrong = OPPOSITE[m[0]]
        else:
            value, places = float(m[0].replace(",", "")), len(m[0].partition(".")[2])
            wrong = f"{max(1.17 * value, value + 2 * 10**-places):{',' * (',' in m[0])}.{places}f}"
        yield text[: m.start()] + wrong + text[m.end() :], m.start(), m.start() + len(wrong)


def score_checks(check, jobs):
    """`check(text, job)` gives (start, end, verdict) for each finding, against the new table."""
    jobs = list(jobs)

    def said(found, start, end, verdict):
        return any(a < end and start < b < a + 50 and v == verdict for a, b, v in found)

    confirmed, alarms, caught = [], 0, []
    for job in jobs:
        found = check(job["expected"], job)
        alarms += sum(verdict == "false" for *_, verdict in found)
        confirmed += [said(found, m.start(), m.end(), "true") for m in told(job)]
        caught += [said(check(text, job), start, end, "false") for text, start, end in planted(job)]

    def share(flags):
        return round(100 * sum(flags) / len(flags), 1)

    return {
        "confirmed_%": share(confirmed),
        "false_alarms": round(alarms / len(jobs), 2),
        "caught_%": share(caught),
    }
