import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reteller
from reteller.api import rewriting
from reteller.inference.pretrained.cache import converted

ARTICLE = (
    "The council opened the new bridge over the river on Monday. The bridge cost $4 million and "
    "took two years to build. Children from the school sang at the opening. A baker handed out "
    "rolls.\n\nBuses will cross the new bridge from Friday. The old ferry will stop in May. "
    "It had run for 80 years."
)
REPORT = (
    "Dear all,\n\nThe shops took £9,400 in May. Quay took £5,300 from 420 orders. That was 12% "
    "more than in April. Mill took £4,100 from 310 orders. Refunds came to £90.\n\n"
    "Questions about this report should go to the finance office."
)
CHINESE = "记者从市政府获悉，青河新大桥今天正式通车。当天天气晴朗，不少市民前来参观青河新大桥。"


@pytest.fixture
def proposing(monkeypatch):
    """Puts a function from a text to its candidates in the model's place."""

    def install(propose, longest=1000):
        class Scripted:
            def is_english(self, text):
                return True

            def fits(self, text):
                return len(text.split()) <= longest

            def summaries(self, texts, words):
                return list(map(propose, texts))

            def simplifications(self, asked):
                return [propose(text) for text, _ in asked]

        monkeypatch.setattr(rewriting, "proposer_in", lambda *_: Scripted())

    return install


def sources(result):
    return [[span.of(result.source) for span in link.sources] for link in result.links]


def test_a_failed_sentence_is_taken_from_another_candidate(proposing):
    first = "The bridge cost $5 million. Buses will cross the bridge from Friday."
    second = "The bridge cost $4 million. Buses will cross the bridge from Sunday."
    proposing(lambda _: [first, second])
    assert reteller.summarize(ARTICLE).text.strip() == first.replace("$5", "$4")


def test_a_key_finding_in_the_first_sentence_leans_on_nothing(proposing):
    first = "It has been a hard year, with a loss of £3m."
    proposing(lambda _: ["Costs were £12m."])
    assert reteller.summarize(
        f"{first} Sales were £9m. Costs were £12m.", words=14
    ).text.startswith(first)


def test_a_faithful_candidate_is_taken_over_a_false_one(proposing):
    proposing(lambda _: ["The new bridge cost $5 million.", "The bridge cost $4 million."])
    result = reteller.summarize(ARTICLE)
    assert (result.text, result.warnings) == ("The bridge cost $4 million.", [])
    assert sources(result) == [["The bridge cost $4 million and took two years to build."]]


def test_where_none_passes_the_sources_sentence_stands_and_says_so(proposing):
    proposing(lambda _: ["The old ferry will stop in June."])
    result = reteller.summarize(ARTICLE)
    assert result.text == "The old ferry will stop in May."
    assert "June" in result.warnings[0]


def test_a_long_text_is_read_to_its_end(proposing):
    proposing(lambda text: [text.split(". ")[0] + "."], longest=40)
    assert reteller.summarize(ARTICLE).text == (
        "The council opened the new bridge over the river on Monday. "
        "Buses will cross the new bridge from Friday."
    )


def test_a_table_checks_the_result(proposing, csv):
    proposing(lambda _: ["Quay sold $900."])
    text = f"Quay sold $900. {ARTICLE}"
    result = reteller.summarize(text, table=csv("Shop,Sales\nQuay,950\nMill,700\n"))
    assert [(f.text, f.verdict) for f in result.findings] == [("$900", "false")]


@given(st.integers(8, 70))
def test_an_extract_meets_its_limit_with_whole_sentences(words):
    result = reteller.summarize(ARTICLE, words=words, method="extract")
    assert 0 < len(result.text.split()) <= words
    assert [[link.text] for link in result.links] == sources(result)


def test_a_headline_is_a_main_clause():
    text = "The council opened the bridge, which cost $4 million, after a long dispute over land."
    assert reteller.summarize(text, words=6, method="extract").text == (
        "The council opened the bridge."
    )


def test_chinese_is_extracted_by_clause():
    assert reteller.summarize(CHINESE, words=12, method="extract").text == "青河新大桥今天正式通车"


def test_extract_needs_no_extra():
    program = (
        f"import sys, reteller; reteller.summarize({ARTICLE!r}, method='extract');"
        "sys.exit(bool({'torch', 'ctranslate2'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_simplifying_keeps_headings_lists_links_and_code(proposing):
    proposing(lambda text: [text.replace("utilise", "use").replace("the manual", "the book")])
    text = (
        "# How to utilise it\n\n- You can utilise `run --all` to start every **one** of them.\n"
        "- Please read [the manual](a.md) before you start the machine.\n\n```\nutilise\n```\n"
    )
    result = reteller.simplify(text, level="easy")
    assert result.text == text.replace("can utilise", "can use")
    assert "changes a link" in result.warnings[0]


def test_one_bad_edit_leaves_the_good_ones(proposing):
    proposing(lambda _: ["The firm never replaced the faulty pump at the mill."])
    text = "The firm replaced the defective pump at the mill."
    assert reteller.simplify(text, level="easy").text == text.replace("defective", "faulty")


@pytest.mark.parametrize(("level", "is_taken"), [("light", 0), ("plain", 0), ("easy", 1)])
def test_only_easy_takes_a_word_that_no_list_vouches_for(proposing, level, is_taken):
    proposing(lambda text: [text.replace("precipitous", "steep")])
    result = reteller.simplify("Drivers avoid the precipitous road by the river.", level=level)
    assert ("steep" in result.text) == is_taken


def test_a_report_takes_no_word_from_the_model(proposing):
    proposing(lambda text: [text.replace("reacquired", "bought")])
    text = "We reacquired 1.6 million shares during the quarter."
    assert reteller.simplify(text).text == text


@pytest.mark.parametrize(("level", "is_kept"), [("light", True), ("plain", False), ("easy", False)])
def test_light_keeps_a_date_that_other_levels_may_drop(proposing, level, is_kept):
    proposing(lambda _: ["The mayor opened the new library."])
    result = reteller.simplify("The mayor opened the new library on 3 May.", level=level)
    assert ("3 May" in result.text) == is_kept


@pytest.mark.parametrize(
    ("text", "candidate"),
    [
        ("The board met five times during the year.", "The board met five times a year."),
        (
            "The two results should be treated with care.",
            "The two results should be done with care.",
        ),
    ],
)
def test_a_small_slip_beside_a_figure_is_not_taken(proposing, text, candidate):
    proposing(lambda _: [candidate])
    assert reteller.simplify(text).text == text


@pytest.mark.parametrize(
    ("rest", "is_kept"),
    [("", False), (" He takes 90 mg of the drug.", True), (" He must rest at home.", True)],
)
def test_a_text_of_quantities_or_duties_keeps_every_detail(proposing, rest, is_kept):
    proposing(lambda text: [text.replace("severe ", "")])
    assert (
        "severe" in reteller.simplify(f"He came in with severe chest pain.{rest}").text
    ) == is_kept


def test_exact_keeps_every_detail_of_any_text(proposing):
    proposing(lambda text: [text.replace("severe ", "")])
    text = "He came in with severe chest pain."
    assert reteller.simplify(text, exact=True).text == text != reteller.simplify(text).text
    text = "The drug cut severe pain in most patients (RR 0.8, 95% CI 0.7 to 0.9)."
    assert reteller.simplify(text, exact=True, model="mine").text == text


def test_a_users_own_model_is_asked_about_a_report(proposing):
    proposing(lambda text: [text.replace("precipitous", "steep")])
    text = "Drivers must avoid the precipitous road by the river."
    assert reteller.simplify(text).text == text
    assert reteller.simplify(text, model="mine").text == text.replace("precipitous", "steep")


def test_a_sentence_with_a_quantity_in_words_keeps_every_detail(proposing):
    proposing(lambda text: [text.replace(" in the spring", "")])
    text = "They met in the spring. Twelve people joined the club in the spring. All went well."
    assert "joined the club in the spring" in reteller.simplify(f"{text} It rained.").text


def test_a_word_that_the_model_only_replaced_is_not_cut(proposing):
    proposing(lambda text: [text.replace("green", "extraordinary")])
    text = "The firm sent the village a green van."
    assert reteller.simplify(text).text == text


def test_a_sentence_that_the_next_points_back_at_is_not_split(proposing):
    proposing(lambda _: [])
    text = "Room hire at the village hall took £900 in June, which was £40 more than in May."
    assert "June. This was" in reteller.simplify(text).text
    assert reteller.simplify(f"{text} This paid for the roof.").text.startswith(text)


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("Pupils behave well in lessons and in the playground.", "behave", "do"),
        ("We rely on parents to coach, drive, wash the kit and cook.", "drive, wash", "drive"),
        ("The clerk was asked to write to the highway authority.", "was asked", "asked"),
        ("The charity can go on for the foreseeable future.", "foreseeable ", ""),
    ],
)
def test_a_word_that_the_rest_depends_on_is_not_dropped(proposing, text, old, new):
    proposing(lambda _: [text.replace(old, new)])
    assert reteller.simplify(text).text == text


def test_a_subject_of_two_nouns_is_not_split(proposing):
    proposing(lambda _: [])
    text = (
        "Fertilizer expenses dropped 19 percent from their peak, but higher interest and labor "
        "costs absorbed most of the savings."
    )
    assert "interest and labor costs absorbed" in reteller.simplify(text).text


def test_what_is_left_out_is_told(proposing):
    proposing(lambda text: [text.replace(", who resigned in 2024,", "")])
    result = reteller.simplify(
        "Mr Keane, who resigned in 2024, denies any wrongdoing and has vowed to fight."
    )
    assert result.warnings == ["left out “who resigned in 2024”"]
    result = reteller.simplify("The drug cut deaths (RR 0.8, 95% CI 0.7 to 0.9).")
    assert result.warnings == ["left out “RR 0.8, 95% CI 0.7 to 0.9”"]
    assert not reteller.simplify("Prior to the sale, fees amounted to £500.").warnings


def test_a_summary_keeps_the_article_that_the_model_drops(proposing):
    proposing(lambda _: ["Bridge cost $4 million."])
    assert reteller.summarize(ARTICLE).text == "The bridge cost $4 million."


def test_a_reports_summary_keeps_its_order_and_skips_its_preamble(proposing):
    opening = "The board has now seen the results for May."
    proposing(lambda _: [f"Refunds came to £90. {opening} Quay took £5,300 from 420 orders."])
    text = REPORT.replace("The shops", f"{opening} The shops")
    assert reteller.summarize(
        text.replace("Refunds", "The café made a loss of £700. Refunds")
    ).text == (
        "The shops took £9,400 in May. Quay took £5,300 from 420 orders. "
        "The café made a loss of £700. Refunds came to £90."
    )


def test_the_stand_in_for_code_may_be_a_word_of_the_text(proposing):
    proposing(lambda _: [])
    assert reteller.simplify("Zorbex purchased `make`.").text == "Zorbex bought `make`."


def test_a_summary_begins_with_a_capital(proposing):
    proposing(lambda _: ["the bridge cost $4 million."])
    assert reteller.summarize(ARTICLE).text == "The bridge cost $4 million."


def test_no_level_drops_a_figure(proposing):
    proposing(lambda _: ["The new library had 900 visitors."])
    text = "The new library had 900 visitors and 40 staff."
    assert reteller.simplify(text, level="easy").text == text


def test_a_table_refuses_an_edit_and_says_so(proposing, csv):
    proposing(lambda _: [])
    text = "Sales at Quay amounted to $900."
    result = reteller.simplify(text, table=csv("Shop,Sales\nQuay,950\nMill,700\n"))
    assert result.text == text
    assert "the table contradicts “$900”" in result.warnings[0]


@pytest.mark.parametrize("method", ["rewrite", "extract"])
def test_a_reports_summary_leads_with_its_main_figures(proposing, method):
    proposing(lambda _: ["That was 12% more than in April. Mill took £4,100 from 310 orders."])
    result = reteller.summarize(REPORT, words=24, method=method)
    assert result.text.startswith("The shops took £9,400 in May.")
    assert "310 orders. That" not in result.text
    assert "Questions" not in result.text


def test_a_summary_keeps_a_loss_that_the_model_leaves_out(proposing):
    proposing(lambda _: ["Refunds came to £90."])
    text = REPORT.replace("Refunds", "The café made a loss of £700. Refunds")
    assert reteller.summarize(text, words=30).text == (
        "The shops took £9,400 in May. The café made a loss of £700. Refunds came to £90."
    )


def test_a_summary_drops_a_sentence_that_would_lean_on_the_wrong_one(proposing):
    proposing(lambda _: ["Mill took £4,100 from 310 orders. That was 12% more than in April."])
    assert reteller.summarize(REPORT, words=30).text == (
        "The shops took £9,400 in May. Mill took £4,100 from 310 orders."
    )


def test_a_list_gives_a_list(proposing):
    proposing(lambda text: [text.replace("purchased", "bought")])
    results = reteller.simplify(["The council purchased a new ferry last year.", "Fine."])
    assert list(map(str, results)) == ["The council bought a new ferry last year.", "Fine."]


@pytest.mark.parametrize("verb", [reteller.summarize, reteller.simplify])
@pytest.mark.parametrize(
    ("text", "message"), [(" ", "empty"), ("...", "no words"), (CHINESE * 2, "only English")]
)
def test_a_text_that_the_model_cant_take_is_refused(verb, text, message):
    with pytest.raises(reteller.InputError, match=message):
        verb(text)


def test_a_model_that_cant_be_fetched_leaves_nothing_in_the_cache(tmp_path, monkeypatch):
    for name, value in {"RETELLER_CACHE": tmp_path, "HF_HUB_OFFLINE": 1}.items():
        monkeypatch.setenv(name, str(value))
    with pytest.raises(reteller.ModelError, match="needs a connection"):
        converted("embedder", "invented/model")
    assert not any(path.is_dir() for path in tmp_path.iterdir())
