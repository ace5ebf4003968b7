"""What is printed, asked and left out when a reading is in doubt."""

from dataclasses import replace

import pytest

import reteller
from reteller.language.spans import Span
from reteller.query.parsing import parse_formula
from reteller.statements.level import Level
from reteller.writing.corrections import Binding
from reteller.writing.retelling import write_from
from reteller.writing.supplied import Supplied

ALIKE = "Shop,Pies,Buns,Tarts,Rolls\nQuay,15,15,15,15\nAbbey,21,34,47,58\n"
APART = "Shop,Pies,Buns,Tarts,Rolls\nQuay,6,7,8,9\nAbbey,22,35,48,59\n"


def test_a_question_is_asked_only_if_its_answers_differ(write):
    like, old = "Quay had 15.", "Shop,Pies,Buns\nQuay,15,15\n"
    (question,) = write(like, old, "Shop,Pies,Buns\nQuay,6,7\n").questions
    assert (question.text, {answer.result for answer in question.answers}) == ("15", {"6", "7"})
    assert write(like, old, "Shop,Pies,Buns\nQuay,6,6\n").questions == []


def test_a_figure_with_no_likely_result_is_left_out_and_asked(write):
    report = write("Quay had 15.\n\nFigures are provisional.", ALIKE, APART)
    assert report.text.strip() == "Figures are provisional."
    assert {answer.result for answer in report.questions[0].answers} == {"6", "7", "8", "9"}
    assert "waits for an answer" in report.left_out[0].reason


def test_an_answer_holds_and_is_not_asked_again(write, csv):
    (question,) = write("Quay had 15.", ALIKE, APART).questions
    answer = next(answer for answer in question.answers if answer.result == "8")
    style = reteller.learn("Quay had 15.", csv(ALIKE))
    report = reteller.write(csv(APART), style.corrected([Binding(question.origin, answer.formula)]))
    assert (report.text, report.questions) == ("Quay had 8.", [])


@pytest.mark.parametrize("is_the_users", [False, True])
def test_a_sentence_that_the_checker_finds_false_is_asked_about(is_the_users, csv):
    table = "Shop,Orders,Returns\nElm Street,{},{}\nMill Lane,3120,215\nQuay,1250,530\n"
    like = "Elm Street led with 4,810 orders."
    script = reteller.learn(like, csv(table.format(4810, 310))).script
    ((sentence, statements),) = script.statements.items()
    wrong = parse_formula("cell('Elm Street', column='Returns')", script.table)
    misread = [replace(s, formula=wrong) if isinstance(s, Level) else s for s in statements]
    figure = Span(like.index("4,810"), like.index(" orders"))
    report = write_from(
        replace(script, statements={sentence: tuple(misread)}),
        reteller.read_table(csv(table.format(5230, 4470))),
        Supplied(bindings=[Binding(figure, "given")] * is_the_users),
        "drop",
        recheck=True,
    )
    assert report.text == "Elm Street led with 4,470 orders."
    asked = [[answer.result for answer in question.answers] for question in report.questions]
    assert asked == ([] if is_the_users else [["4,470", "5,230"]])
