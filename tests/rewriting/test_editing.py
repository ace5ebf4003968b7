import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reteller.language.verbs import tagged
from reteller.rewriting.controls import LEVELS
from reteller.rewriting.editing.actions import unpacked_actions
from reteller.rewriting.editing.changes import applied
from reteller.rewriting.editing.details import cuts
from reteller.rewriting.editing.lexicon import LEXICON, pairs_in
from reteller.rewriting.editing.plain_words import plain_words
from reteller.rewriting.editing.statistics import without_statistics
from reteller.rewriting.editing.verb_senses import VERBS
from reteller.rewriting.editing.voice import active_voice
from reteller.rewriting.editing.word_senses import WORDS
from reteller.rewriting.guard.words import digits_in
from reteller.rewriting.lines import lines_of
from reteller.rewriting.rewording import Rewording


def edited(find, text):
    return applied(text, list(find(lines_of(text)[0])))


def cases(listed):
    """`before > after` a line; a line without an arrow has to stay as it is."""
    pairs = (line.strip().partition(" > ") for line in listed.strip().splitlines())
    return pytest.mark.parametrize(("text", "wanted"), [(a, c or a) for a, _, c in pairs])


@cases("""
    Prior to the sale, fees amounted to £500. > Before the sale, fees came to £500.
    Notwithstanding the adverse weather, we opened. > Despite the bad weather, we opened.
    We have purchased an additional van. > We have bought an extra van.
    Sales have decreased by 4% since May. > Sales have fallen by 4% since May.
    The levy increased the cost of fuel. > The levy raised the cost of fuel.
    The insurer declined to pay the claim. > The insurer refused to pay the claim.
    There was an increase of 4% in hypertension. > There was a rise of 4% in high blood pressure.
    Reserves now stand at £9m.
    Raise the dose to a maximum of 10 mg.
    She has pulmonary oedema. > She has fluid in the lungs.
    Reserves stood at £9m in May. > Reserves were £9m in May.
    They face a loss in excess of $4 million. > They face a loss of more than $4 million.
    However, we sold a total of 40 vans. > But we sold 40 vans.
    The bank advanced €30m to its subsidiary.
    We checked 60 purchase orders at the annual meeting.
    She chairs the Capital Expenditure Panel.
    It was a prior-year error.
    Myocardial infarction (MI) was rare.
    Gales accounted for 33 trips and breakdowns for 16.
    A minimum of two signatures is enough.
    On a monthly basis, prices rose 0.4%.
    We meet on a monthly basis. > We meet each month.
    Two regions were solely responsible.
    Sales will fall, the authority has concluded.
    The price is inclusive of parking but exclusive of legal fees.
    Sales remain low. > Sales are still low.
    The bulbs remain dormant until spring.
    Rent accounted for 40% of costs. > Rent made up 40% of costs.
    Falls accounted for 2,150 admissions.
    Girls comprise only 19% of the class.
    We asked 200 participants. > We asked 200 people.
    Only 40% of participants agreed.
    The agency was notified in May. > The agency was told in May.
    Two cases were notified in May.
    The mill will cease to be used.
    The firm declined to comment.
    The account lacked sufficient rights.
    They named time as the main barrier to following the guideline.
    The fund has divested itself of oil.
    He revealed that he had left.
    A fee of £14 is requested to cover the coach.
""")
def test_a_plain_word_is_put_only_where_it_fits(text, wanted):
    assert edited(plain_words, text) == wanted


@cases("""
    The nurse administered the dose. > The nurse gave the dose.
    The trust administers the scheme. > The trust runs the scheme.
    The priest administered the oath.
    Three errors were identified. > Three errors were found.
    The witness was identified.
    The shop generated £400. > The shop brought in £400.
    The accident occurred in May. > The accident happened in May.
    The species occurs in Africa.
    It is our principal source of income. > It is our main source of income.
    We made principal repayments of £9m.
""")
def test_a_word_of_two_senses_goes_by_its_noun(text, wanted):
    assert edited(plain_words, text) == wanted


@cases("""
    We run 40 instances of the server.
    The firm has 40 employees and 9 contractors.
    A new variant of the virus spread.
    We asked mental health participants.
    She bequeathed the house in 1990.
    The driver encountered a cyclist.
    We encountered a problem. > We ran into a problem.
    The patient expired in May.
    The lease expired in May. > The lease ran out in May.
    The president was inaugurated in May.
    Rashes are an uncommon side effect.
    Fluid was evident.
    Eat five portions of fruit.
    Sign on the back of the form.
    We save for a new roof.
    All shops opened, save for the kiosk. > All shops opened, except for the kiosk.
    It will last a year at present rates.
    The hall is shut at present. > The hall is shut now.
    More money is required to fund it.
    Tenants are required to pay. > Tenants have to pay.
    A permit is required. > A permit is needed.
    The profit is attributable to shareholders.
    The loss is attributable to the weather. > The loss is due to the weather.
    The family noticed her decline in May.
    He declined in May.
    The other patients declined.
    Costs exceeded expectations.
""")
def test_a_second_sense_never_changes_a_fact(text, wanted):
    assert edited(plain_words, text) == wanted


@cases("""
    It was the 21st consecutive win. > It was the 21st straight win.
    We hired an additional 50 nurses. > We hired an extra 50 nurses.
    We hired approximately 50 nurses. > We hired about 50 nurses.
    She had seen it previously. > She had seen it before.
    She previously ran the shop.
    She formerly ran the shop. > She once ran the shop.
    She had formerly run the shop.
    The shop is currently shut. > The shop is now shut.
    Currently the shop is shut.
    The shop was temporarily shut.
    The shop shut temporarily. > The shop shut for a time.
    We sold the majority of the vans. > We sold most of the vans.
    We sold a large number of vans. > We sold many vans.
    We wrote regarding the lease. > We wrote about the lease.
    This is concerning news.
    We will pay, provided that it works. > We will pay, as long as it works.
    The contract provided that we pay.
""")
def test_a_section_says_where_its_words_may_stand(text, wanted):
    assert edited(plain_words, text) == wanted


def test_every_section_of_the_lexicon_has_a_condition_and_no_entry_is_idle():
    assert set(LEXICON["verbs"]) == set(VERBS)
    assert {*LEXICON["nouns"], *LEXICON["words"]} == set(WORDS)
    for part in ("verbs", "nouns", "words"):
        for listed in LEXICON[part].values():
            assert all(hard and hard != plain for hard, plain in pairs_in(listed))


@pytest.mark.parametrize(
    ("verb", "tag", "form"),
    [("carry out", "VBZ", "carries out"), ("fall", "VBN", "fallen"), ("buy", "VBN", "bought")],
)
def test_a_verb_takes_the_form_of_the_one_it_replaces(verb, tag, form):
    assert tagged(verb, tag) == form


@cases("""
    We carried out a review of the accounts. > We reviewed the accounts.
    The board made a decision to close it. > The board decided to close it.
    The town is known for the cultivation of rice. > The town is known for growing rice.
    Leaks fell after the installation of new meters. > Leaks fell after new meters were installed.
    An inspection of the roof was carried out in May. > The roof was inspected in May.
    Income fell after the departure of the coach. > Income fell after the coach left.
    The replacement of the boiler cost £900. > Replacing the boiler cost £900.
    We spent £40 on the repair of the gate. > We spent £40 on repairing the gate.
    There was a 4% increase in claims during May. > Claims rose by 4% during May.
    There was a 4% rise in sales in Scotland. > Sales in Scotland rose by 4%.
    There was a 12% fall in Scotland.
    There was a 4% rise in the north.
    There was a 4% rise in rural areas.
    There was a 4% rise in women.
    The review of the accounts found errors.
    Losses due to the closure of the mill were small.
    There was a rise in the production of steel.
    Missing data made assessment of the risk hard.
""")
def test_a_noun_made_of_a_verb_is_unpacked(text, wanted):
    assert edited(unpacked_actions, text) == wanted


@cases("""
    The budget was approved by the board on 3 May. > The board approved the budget on 3 May.
    I was asked by the board. > The board asked me.
    She and I were asked by the board. > The board asked her and me.
    They were asked by the board. > The board asked them.
    US sales were reviewed by the board. > The board reviewed US sales.
    The rise was driven by demand.
    Every claim was checked by the auditor.
""")
def test_the_doer_comes_first(text, wanted):
    assert edited(active_voice, text) == wanted


@cases("""
    Pain fell (RR 0.8, 95% CI 0.7 to 0.9; 3 trials). > Pain fell.
    Pain fell (MD -2, 95% CI -3 to -1; low-quality evidence). > Pain fell (low-quality evidence).
    Sales rose (up 4%, or £300) in Leeds (2 shops).
    Pain fell (in women only, p = 0.04). > Pain fell (in women only).
    Pain fell (odds ratio (OR) 0.5, 95% confidence interval 0.3 to 0.9; n = 1,200). > Pain fell.
    The drug cut deaths (RR 0.8, 95% CI 0.4 to 1.6, not significant).
    The drug cut pain (MD -2, 95% CI -5 to 1).
    The drug cut pain (p = 0.4).
    Weight fell (WMD -1.1 kg, 95%CI -1.9 to -0.4 kg, P < 0.05). > Weight fell.
    It did not cut deaths (RR 0.8, 95% CI 0.4 to 1.6). > It did not cut deaths.
    Pain fell (RR 0.8 in women only, 95% CI 0.7 to 0.9).
    Sales rose in two states (SD $40,000, ND $35,000).
    Theatre use rose in May (OR 3 was closed for 12 days).
    Some patients died (n = 12).
""")
def test_only_test_statistics_leave_their_brackets(text, wanted):
    assert edited(without_statistics, text) == wanted


@pytest.mark.parametrize(
    ("text", "candidate", "is_cut"),
    [
        ("The hall has a magnificent oak roof.", "The hall has an oak roof.", True),
        ("Patients with asthma should avoid it.", "Patients should avoid it.", False),
        ("The hall has no wooden floor.", "The hall has no floor.", False),
        ("It is the oldest hall in the county.", "It is the oldest hall.", False),
        (
            "It is matched as a natural fibre only by silk.",
            "It is matched as a fibre only by silk.",
            False,
        ),
        ("We saw growth as an end in itself.", "We saw growth as an end.", False),
        ("The auditor wrongly accused him.", "The auditor accused him.", False),
        ("The firm nominally owns the mill.", "The firm owns the mill.", False),
        ("The firm quickly sold the mill.", "The firm sold the mill.", True),
        ("It issued its unaudited results.", "It issued its results.", False),
        ("The hall has 40 wooden chairs.", "The hall has 40 chairs.", False),
        ("We met a former mayor.", "We met a mayor.", False),
    ],
)
def test_a_cut_may_say_less_but_never_more(text, candidate, is_cut):
    wanted = candidate if is_cut else text
    assert edited(lambda line: cuts(line, [candidate]), text) == wanted


PIECES = [
    *["Sales", "the board", "they", "increased", "was", "approved by", "amounted to", "which"],
    *["£40", "5%", "May", "a review of", "prior to", "a total of", "with", "leaving", "up", "who"],
    *["as", "at", "including", "being", "of them", "having", "the largest", "there", "against"],
    *["and", "but", "although", "of which", "because", ",", ";", "(", ")", '"', "-", "."],
]


@settings(max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=16))
def test_no_jumble_of_words_breaks_an_edit_or_loses_a_figure(pieces):
    text = " ".join(pieces) + "."
    rewording = Rewording(text, LEVELS["easy"], lambda _: iter(()))
    rewording.split()
    rewording.put_plain_words()
    assert digits_in(rewording.text) == digits_in(text)
