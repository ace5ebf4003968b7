import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reteller
from reteller.language.tokens import spaced

RESULT = "The Lakemont Herons defeated the Stonebridge Comets 88-79. "


def told(game, sentence):
    """What becomes of one sentence, after the result that sets the sides."""
    return reteller.write(game, RESULT + sentence).text.partition("106-97.")[2].strip()


def test_a_whole_recap(game, recap):
    report = reteller.write(game, recap)
    assert report.text.startswith(
        "The visiting Port Avery Gulls (14-9) defeated the Red Hollow Foxes (11-12) 106-97 "
        "on Friday. The Gulls outscored the Foxes 31-21 in the third quarter"
    )
    assert (
        "Cora Lindqvist paced the Foxes with 26 points on 9-of-20 shooting. She also" in report.text
    )
    stale = ["Herons", "Comets", "Willow", "ankle", "in a row", "Saturday", "guard"]
    assert [word for word in stale if word in report.text] == []
    assert all(report.text[f.start : f.end] == f.text and f.cells for f in report.findings)
    assert reteller.check(report.text, game).passes(strict=True)


@pytest.mark.parametrize(
    ("link", "kept"),
    [
        ("to post a double-double of", "to post"),
        ("to provide", "to provide"),
        ("to silence the crowd with", "with"),
    ],
)
def test_a_cut_leaves_no_figure_without_its_link(link, kept, game):
    like = f"Edie Brandt came off the bench {link} 18 points and 10 rebounds."
    others = "Mina Halloran led the Herons with 24 points. Priya Vance added 20 points. "
    assert f"Tess Varga came off the bench {kept} 16 points" in told(game, others + like)


def test_an_adverb_does_not_hide_a_passive(game):
    assert told(game, "The Herons were also out-rebounded 44-40 by the Comets.") == ""


def test_a_clause_that_is_left_alone_loses_its_while(game):
    like = (
        "The Herons hit 13-of-34 from long range. Three-point shooting was also critical, with the "
        "Herons hitting 13-of-34 while the Comets connected on just 3-of-21 from long range."
    )
    assert told(game, like).endswith(". The Foxes connected on 10-of-29 from long range.")


def test_no_side_wins_the_turnovers(game):
    assert told(game, "The Herons won the turnover battle, 14-12.") == ""


def test_the_weekday_cites_the_date(game, recap):
    (day,) = (f for f in reteller.write(game, recap).findings if f.text == "Friday")
    assert [cell.column for cell in day.cells] == ["DAY"]


@pytest.mark.parametrize(
    ("like", "text"),
    [
        (
            "Mina Halloran led the Herons with a season-high 24 points.",
            "Nadia Orlov led the Gulls with 31 points.",
        ),
        (
            "Mina Halloran kept up her hot streak for the Herons, "
            "scoring 24 points and adding six assists.",
            "Nadia Orlov scored 31 points and added seven assists for the Gulls.",
        ),
        (
            "Mina Halloran led the Herons with 24 points, six assists and two blocks.",
            "Nadia Orlov led the Gulls with 31 points, seven assists and five rebounds.",
        ),
        (
            "Mina Halloran returned from injury. She scored 24 points for the Herons.",
            "Nadia Orlov scored 31 points for the Gulls.",
        ),
        (
            "Sasha Rook scored a game-high 22 points for the Comets.",
            "Cora Lindqvist scored a team-high 26 points for the Foxes.",
        ),
        ("The Herons led 45-40 at halftime.", "The Foxes led 53-46 at halftime."),
        (
            "The Herons won the fourth quarter 20-15 and are now second in the league.",
            "The Gulls won the fourth quarter 29-23.",
        ),
        ("The Herons outscored the Comets 40-22 in the paint.", ""),
        (
            "From there, the Herons outscored the Comets 45-40 in the second half.",
            "The Gulls outscored the Foxes 60-44 in the second half.",
        ),
        (
            "The Herons won the fourth quarter 20-15 in Lakemont.",
            "The Gulls won the fourth quarter 29-23 in Red Hollow.",
        ),
        (
            "Sasha Rook went an impressive 8-of-12 from the field to score 22 points.",
            "Cora Lindqvist went 9-of-20 from the field to score 26 points for the Foxes.",
        ),
        (
            "Mina Halloran is averaging 24 points this season for the Herons.",
            "",
        ),
    ],
)
def test_a_sentence_is_made_true_or_shorter_before_it_is_dropped(game, like, text):
    assert told(game, like) == text


@pytest.mark.parametrize(
    ("like", "text"),
    [
        (
            "The Herons went 9-of-18 from deep, connecting at a 50 percent clip.",
            "The Gulls went 10-of-23 from deep, connecting at a 43 percent clip.",
        ),
        (
            "The Herons out-rebounded the Comets 44-40, including a 12-7 edge on the offensive "
            "glass.",
            "The Gulls out-rebounded the Foxes 40-36, including a 10-9 edge on the offensive "
            "glass.",
        ),
        (
            "Mina Halloran finished one rebound and one assist away from a triple-double and "
            "scored 24 points.",
            "Cora Lindqvist scored 26 points for the Foxes.",
        ),
        (
            "The Herons dominated the third quarter, outscoring the Comets 26-17.",
            "The Gulls dominated the third quarter, outscoring the Foxes 31-21.",
        ),
        (
            "Mina Halloran paced the Herons with 24 points and complemented them with eight "
            "rebounds.",
            "Nadia Orlov paced the Gulls with 31 points and added five rebounds.",
        ),
        (
            "The Herons outscored the Comets by 12 in the second half.",
            "The Gulls outscored the Foxes by 16 in the second half.",
        ),
        (
            "The Herons outscored the Comets, 54-42, in the second half, as they held the lead for "
            "the final six minutes.",
            "The Gulls outscored the Foxes, 60-44, in the second half.",
        ),
        (
            "The Comets finished the first half up by one (45-44).",
            "The Foxes finished the first half up by seven (53-46).",
        ),
    ],
)
def test_a_figure_or_a_word_is_not_taken_for_something_else(game, like, text):
    assert told(game, like) == text


def test_a_limit_on_everyone_is_nobodys_figure(game):
    like = (
        "Coach Ida Fenn was able to rest her starters, with no player playing over 27 minutes. "
        "Mina Halloran had 24 points."
    )
    assert "minutes" not in told(game, like)


@pytest.mark.parametrize(
    ("like", "text"),
    [
        (
            "The Herons had a very strong second half, outscoring the Comets 45-30.",
            "The Gulls had a very strong second half, outscoring the Foxes 60-44.",
        ),
        (
            "Mina Halloran's final line was 24 points, six assists and three steals.",
            "Nadia Orlov's final line was 31 points, seven assists and two steals for the Gulls.",
        ),
        (
            "Mina Halloran played superbly, scoring 24 points for the Herons.",
            "Nadia Orlov scored 31 points for the Gulls.",
        ),
        (
            "Mina Halloran had 24 points, which tied a club record, and added six assists.",
            "Cora Lindqvist had 26 points for the Foxes, and added four assists.",
        ),
        (
            "But the story of the night was Mina Halloran, who stayed calm to score 24 points.",
            "Cora Lindqvist scored 26 points for the Foxes.",
        ),
        (
            "Priya Vance scored 15 points, but it was Mina Halloran's 24-point, six-assist night "
            "that sank the Comets.",
            "Cora Lindqvist scored 26 points for the Foxes. "
            "Nadia Orlov had 31 points, five rebounds and seven assists for the Gulls.",
        ),
        (
            "Mina Halloran scored 24 points on 9-of-15 shooting to along with two wild dunks.",
            "Cora Lindqvist scored 26 points on 9-of-20 shooting for the Foxes.",
        ),
        (
            "At the end of the third quarter, the Comets were clinging to a 63-61 lead, but the "
            "Herons won the fourth quarter 27-16.",
            "The Gulls won the fourth quarter 29-23.",
        ),
    ],
)
def test_what_is_left_after_a_cut_still_reads(game, like, text):
    assert told(game, like) == text


@pytest.mark.parametrize(
    ("like", "text"),
    [
        (
            "The Herons outscored the Comets by 12 in the third period and nine in the fourth.",
            "The Gulls outscored the Foxes by 10 in the third period and six in the fourth.",
        ),
        (
            "Mina Halloran had 24 points for the Herons, who shot 48 percent from the field.",
            "Nadia Orlov had 31 points for the Gulls, who shot 53 percent from the field.",
        ),
        (
            "Mina Halloran led the Herons with 24 points and six assists off the bench.",
            "Nadia Orlov led the Gulls with 31 points and seven assists.",
        ),
        (
            "Mina Halloran and Priya Vance posted matching 20-point efforts for the Herons.",
            "Nadia Orlov and Bea Tamsin posted 31- and 19-point efforts for the Gulls.",
        ),
        (
            "The Herons shot 48 percent from the field while holding the Comets to 36 percent.",
            "The Gulls shot 53 percent from the field while the Foxes shot 46 percent.",
        ),
        (
            "The Herons' bench had 30 points and 12 rebounds.",
            "The Gulls' bench had 26 points and seven rebounds.",
        ),
        (
            "Sasha Rook had 22 points for the Comets (6-7), which shot 40 percent from the floor.",
            "Cora Lindqvist had 26 points for the Foxes (11-12), which shot 46 percent from the "
            "floor.",
        ),
        ("The Comets turned the ball over 16 times.", "The Foxes turned the ball over 14 times."),
        (
            "The Herons, however, won the fourth quarter 20-15.",
            "The Gulls won the fourth quarter 29-23.",
        ),
        (
            "The Herons really dominated, winning the rebounding battle 47-34.",
            "The Gulls won the rebounding battle 40-36.",
        ),
        (
            "Five Herons players scored in double figures.",
            "Five Gulls players scored in double figures.",
        ),
    ],
)
def test_a_figure_keeps_its_owner_and_its_sense(game, like, text):
    assert told(game, like) == text


@pytest.mark.parametrize(
    ("like", "words"),
    [
        (
            "Mina Halloran scored 24 and was the only Herons starter to hit a three-pointer.",
            "starter",
        ),
        (
            "Mina Halloran scored 24 points. She shot 25 percent from the field on Friday.",
            "percent",
        ),
        ("The Comets got off to a good start on their home floor, and lost anyway.", "start"),
    ],
)
def test_what_the_box_score_cannot_back_goes(game, like, words):
    assert words not in reteller.write(game, RESULT.replace(". ", " on Sunday. ") + like).text


@pytest.mark.parametrize(
    ("like", "text"),
    [
        (
            "Terrence Cole scored 29 points and the Omaha Bison beat the Tulsa Oilers 101-94.",
            "Nadia Orlov scored 31 points and the Port Avery Gulls beat "
            "the Red Hollow Foxes 106-97.",
        ),
        (
            "Glasgow Rocks were beaten 85-81 by Newcastle Falcons. "
            "The Falcons made 19 of 23 free throws.",
            "Red Hollow Foxes were beaten 106-97 by Port Avery Gulls. "
            "The Gulls made 16 of 20 free throws.",
        ),
        (
            "Junior forward Nate Fisk had 20 points to lead Alden to a 54-36 win over Carver.",
            "Nadia Orlov had 31 points to lead Port Avery to a 106-97 win over Red Hollow.",
        ),
        (
            "Manchester Mills suffered a 95-84 defeat against London Knights.",
            "Red Hollow Foxes suffered a 106-97 defeat against Port Avery Gulls.",
        ),
        (
            "Sara Quinn had 28 points to lead Northfield past Easton 58-45.",
            "Nadia Orlov had 31 points to lead Port Avery past Red Hollow 106-97.",
        ),
    ],
)
def test_the_result_sets_the_sides_in_any_voice(game, like, text):
    assert reteller.write(game, like).text == text


def test_the_side_that_hands_a_loss_has_won(game):
    like = "Hampton handed Marion a 66-59 loss. Tyler Boone had 24 points for Hampton."
    text = reteller.write(game, like).text
    assert "Red Hollow handed" not in text
    assert "Nadia Orlov had 31 points for Port Avery" in text


def test_a_sentence_keeps_its_stop(game):
    like = "Mina Halloran led the Herons with 24 points and two blocks.' "
    assert told(game, like).rstrip("'").endswith("31 points and seven assists.")


def test_a_combined_figure_is_the_sum(game):
    like = "Mina Halloran and Priya Vance combined for 44 points for the Herons."
    assert "Tamsin combined for 50 points" in told(game, like)


def test_only_the_unsupported_words_are_marked(game, recap):
    report = reteller.write(game, recap, unsupported="mark")
    assert "106-97 on Friday [UNSUPPORTED: at Willow Park Arena]." in report.text
    assert "The Gulls have [UNSUPPORTED: now won four games in a row]." in report.text
    assert (
        "Zoe Abara, [UNSUPPORTED: who missed last week with a sprained ankle], chipped in 19"
        in report.text
    )
    assert all(report.text[f.start : f.end] == f.text for f in report.findings)


@pytest.mark.parametrize("words", [25, 60, 180])
def test_a_space_is_filled(words, game, recap):
    text = reteller.write(game, recap, words=words).text
    assert 0.75 * words <= len(text.split()) <= words
    assert reteller.check(text, game).passes(strict=True)


def test_a_clause_goes_before_a_story_does(game):
    like = (
        "Mina Halloran scored 24 points and grabbed six rebounds as the Lakemont Herons beat the "
        "Stonebridge Comets 88-79."
    )
    report = reteller.write(game, like, words=12)
    assert report.text.strip() == (
        "Nadia Orlov scored 31 points as the Port Avery Gulls beat the Red Hollow Foxes 106-97."
    )
    assert "the result alone takes more than 12 words" in report.warnings


@pytest.mark.parametrize(
    "quotation",
    ['"We were flat," coach Pat Lyons said', "Coach Pat Lyons said “we were flat”"],
)
def test_a_mark_holds_a_whole_quotation(quotation, game):
    text = reteller.write(game, f"{RESULT}{quotation}.", unsupported="mark").text
    assert any(mark in text for mark in (f"[UNSUPPORTED: {quotation}]", "“we were flat”]"))


@pytest.mark.parametrize("link", ["before", "in front of"])
def test_the_crowd_and_the_arena_are_told(link, csv):
    teams = "Team,PTS,REB,Arena,Attendance\nDale Otters,99,40,{0}\nMesa Kings,102,38,{0}"
    players = "Team,Player,PTS,REB,AST\nMesa Kings,Al Cole,27,3,2\nDale Otters,Ed Webb,46,8,3"
    table = [csv(teams.format("Harbor Hall,3105"), "teams.csv"), csv(players, "players.csv")]
    like = f"The Marlins beat the Saints 92-68 {link} 4,210 fans at Keystone Arena."
    assert f"102-99 {link} 3,105 fans at Harbor Hall." in reteller.write(table, like).text


@pytest.mark.parametrize(
    ("like", "text"),
    [
        (
            "The second quarter was the difference, as the Herons outscored the Comets, 30-12.",
            "The third quarter was the difference, as the Gulls outscored the Foxes, 31-21.",
        ),
        (
            "Herons big man Mina Halloran scored 24 points in 30 efficient minutes.",
            "Nadia Orlov scored 31 points in 36 efficient minutes",
        ),
        (
            "Mina Halloran scored 24 points. The Herons center also had seven rebounds.",
            "also had five rebounds.",
        ),
        ("Sasha Rook scored 22 points on stellar shooting.", "scored 26 points for the Foxes."),
    ],
)
def test_the_examples_wording_is_kept_where_the_game_backs_it(like, text, game):
    assert text in told(game, like)


def test_a_pair_takes_its_kind_of_shot_from_the_other_teams(game):
    like = "The Herons hit 13-of-34, while the Comets went 3-of-21 from long range."
    assert "hit 10-of-23, while the Foxes went 10-of-29 from long range" in told(game, like)


def test_a_share_of_the_points_is_no_shooting(game):
    assert "%" not in told(game, "Mina Halloran led with 24 points, 27% of the team total.")


def test_another_word_is_tried(game):
    like = "The Lakemont Herons crushed the Stonebridge Comets 99-70."
    assert (
        reteller.write(game, like).text
        == "The Port Avery Gulls defeated the Red Hollow Foxes 106-97."
    )


def test_the_result_and_both_top_scorers_are_never_lost(game):
    like = "It was a wild night in front of a sold-out crowd, and the coach was ejected. " * 4
    report = reteller.write(game, like + "Mina Halloran scored 24 points for the Herons.")
    assert all(words in report.text for words in ("106-97", "Nadia Orlov", "Cora Lindqvist"))
    assert all(report.text[f.start : f.end] == f.text for f in report.findings)


def test_further_examples_lend_their_sentences(game):
    like = RESULT + "The Herons led 45-40 at halftime. " + "The crowd went wild. " * 10
    lender = RESULT + "Sasha Rook racked up 22 points for the Comets."
    assert (
        "Nadia Orlov racked up 31 points for the Gulls."
        in reteller.write(game, [like, lender]).text
    )


def test_tokenised_examples_give_tokenised_recaps(game, recap):
    assert "( 11 - 12 ) 106 - 97 on Friday ." in reteller.write(game, spaced(recap)).text


def test_a_venue_can_be_supplied(game, recap):
    report = reteller.write(game, recap, replacements={"Willow Park Arena": "the Den"})
    assert "106-97 on Friday at the Den." in report.text


def test_a_game_that_lacks_a_part_is_refused(game, recap):
    del game["vis_line"]
    with pytest.raises(reteller.TableError, match="has no 'vis_line'"):
        reteller.write(game, recap)


@settings(max_examples=60)
@given(st.data())
def test_whatever_words_an_example_has_its_findings_match_the_text(examples, recap, data):
    words = recap.split()
    kept = data.draw(st.lists(st.integers(0, len(words) - 1), min_size=30, unique=True))
    like = RESULT + " ".join(words[place] for place in sorted(kept))
    report = reteller.write(examples / "basketball" / "game.json", like)
    assert "106-97" in report.text
    assert all(report.text[f.start : f.end] == f.text for f in report.findings)


STAR = "Mina Halloran led the Herons with 24 points. "


@pytest.mark.parametrize(
    ("like", "words"),
    [
        (STAR + "Edie Brandt was productive off the bench with 12 points.", "was productive off"),
        (
            STAR + "The Herons got another double-double out of Priya Vance, who had 20 points.",
            "got a double-double",
        ),
        ("Mina Halloran scored 24 points and swatted three blocks.", "recorded seven assists"),
        (
            "The Herons used a surge to outscore the Comets 30-20 in the third quarter.",
            "Gulls outscored",
        ),
        ("The Herons responded by outscoring the Comets 30-20 in the third quarter.", "responded"),
        ("Sasha Rook did all she could for the Comets, scoring 22 points.", "did all she could"),
        ("The Herons had an advantage of only three rebounds.", "four rebounds"),
        ("The score was 45-40 for the Herons at halftime.", "53-46 for the Foxes"),
    ],
)
def test_a_clause_that_a_box_score_backs_is_kept(game, like, words):
    assert words in told(game, like)


@pytest.mark.parametrize(
    ("like", "words"),
    [
        (
            STAR + "Priya Vance scored 20 points. Edie Brandt was a monster, with 9 points.",
            "a strong,",
        ),
        (STAR + "Priya Vance had 20 points and 12 rebounds to lead the team.", "to lead"),
        ("Sasha Rook disappointed with four points and two rebounds.", "disappointed"),
        ("The Herons held the Comets to 1-of-10 from the field to end the game.", "to end"),
        ("Mina Halloran had 24 points and a team-high four blocks.", "team-high five"),
    ],
)
def test_kept_words_say_no_more_than_was_tested(game, like, words):
    assert words not in told(game, like)


def test_the_town_stands_in_for_an_unknown_arena(game):
    like = "The Lakemont Herons defeated the Stonebridge Comets 88-79 at Willow Park Arena."
    assert reteller.write(game, like).text.strip().endswith("106-97 in Red Hollow.")


def test_a_city_and_its_nickname_are_one_team(game):
    like = (
        "The Charlotte Hornets (3-5) were outscored 27-15 in the third quarter by the Portland "
        "Trail Blazers (5-3) on Tuesday and took a 102-100 loss."
    )
    text = reteller.write(game, spaced(like)).text
    assert text.startswith("The Red Hollow Foxes ( 11 - 12 ) were outscored")
    assert "by the Port Avery Gulls ( 14 - 9 )" in text


def test_a_participle_follows_its_partner_into_the_past(game):
    like = (
        "Mina Halloran finished with another characteristic monster line, scoring 24 points "
        "(10-18 FG, 4-7 FT) and grabbing 17 rebounds."
    )
    text = told(game, like)
    assert "scored 31 points" in text
    assert "and grabbed" in text


@pytest.mark.parametrize(
    ("like", "words", "is_kept"),
    [
        ("Leading the charge was Priya Vance, pulling down 16 rebounds.", "charge", False),
        ("Priya Vance led the way for the Herons, pulling down 16 rebounds.", "the way", False),
        ("Priya Vance led the Herons with 16 rebounds.", "led the Gulls with 13 rebounds", True),
    ],
)
def test_only_a_top_scorer_leads_the_charge(like, words, is_kept, game):
    assert (words in told(game, STAR + like)) == is_kept


@pytest.mark.parametrize(
    ("like", "text"),
    [
        (
            "The Herons had Mina Halloran as their best player, since she had 24 points.",
            "The Gulls had Nadia Orlov as their best player, and she had 31 points.",
        ),
        (
            "Since Mina Halloran scored 24 points, the Herons shot 50 percent from the field.",
            "The Gulls shot 53 percent from the field.",
        ),
    ],
)
def test_no_fact_is_given_as_the_reason_for_another(like, text, game):
    assert told(game, like) == text


def test_a_participle_stays_beside_another(game):
    like = "Mina Halloran led the Herons, pouring in 24 points and dishing out six assists."
    assert "pouring in 31 points and dishing out seven assists" in told(game, like)


@pytest.mark.parametrize("verb", ["won", "lost"])
def test_a_count_of_games_is_not_taken_for_shots(verb, game):
    example = (
        f"Gabe Silva had 14 points and nine assists for Portland, which has {verb} six of seven."
    )
    text = reteller.write(game, example, unsupported="keep").text
    assert f"has {verb} six of seven" in text
