import pytest

import reteller
from reteller.rewriting.editing.changes import applied
from reteller.rewriting.editing.splitting import splits
from reteller.rewriting.lines import lines_of


def split(text):
    return applied(text, list(splits(lines_of(text)[0]))[:1])


def cases(listed):
    """`before > after` a line, where … stands for the words up to |. Without an arrow, it stays."""
    found = []
    for line in listed.strip().splitlines():
        text, _, wanted = line.strip().partition(" > ")
        start, mark, end = text.partition("|")
        found.append((start + end, start + wanted[1:] if mark else wanted or text))
    return pytest.mark.parametrize(("text", "wanted"), found)


@cases("""
    Sales rose by 4%, but costs rose by 9%. > Sales rose by 4%. But costs rose by 9%.
    Although sales rose by 4%, profit fell by 9%. > Sales rose by 4%. But profit fell by 9%.
    Hire took £900, which was £40 more than in May. > Hire took £900. This was £40 more than in May.
    Costs came to £900, leaving a surplus of £50. > Costs came to £900. This left a surplus of £50.
    The margin was 42%, up from 40% in 2023. > The margin was 42%. That was up from 40% in 2023.
    We built 42 homes, of which 18 were sold. > We built 42 homes. Of these, 18 were sold.
    The zoo had 900 visitors and took £50 a day. > The zoo had 900 visitors. It took £50 a day.
    Lee sued the town hall and won £50 in costs.
    Our swimmers won 19 medals| and set five club records. > …. They also set five club records.
    We lost the account in May|, which cut sales by 4%. > …. This cut sales by 4%.
    The altar was taken apart in 1790 and its panels dispersed among buyers.
    The inspector read 74 complaints and wrote a short report.
    We will hire five staff and we will open a shop if sales rise.
    Margarine was sold as a substitute for butter, which was then scarce.
    If sales rise by 4%, we will hire and pay will rise too.
    The chair said that sales rose, and costs fell by 4%.
    Some shops opened in May and closed again in June.
    Among the older patients, falls rose by 4% and deaths fell by 2%.
    After a sharp fall in sales among members, the shop closed early and the cafe cut its hours.
    In the rural north last year, sales rose by 4% and costs fell by 2%.
    At the end of May, cash was £4m| and debt was £2m. > …. Debt was £2m.
    Councils got much worse, taking 52 days to pay.
    Takings fell by £20, not because of the rain but because the bar was shut.
    Leeds had 41 hours of sun behind Port Averil, the brightest spot.
    Heaven's Gate was a cult based in San Diego, California and led by Marshall Applewhite.
""")
def test_a_split_restores_its_subject_and_leaves_no_scope(text, wanted):
    assert split(text) == wanted


@cases("""
    The line had 58 calls|, 17 of which were about pay. > …. 17 of them were about pay.
    The backlog was £9m|, about 60% of which is due in May. > …. About 60% of this is due in May.
    Sales rose by 8%|, of which 3% was price. > …. Of this, 3% was price.
    Pay takes 81% of income|, which we regard as high. > …. We regard this as high.
    The shop will close in May|, after which staff will move. > …. After that, staff will move.
    A script deleted 900 files|, all but 45 of which were found. > …. All but 45 of them were found.
    Of which 18 were sold to the council and the rest went to local tenants in May.
    The firm built 40 homes, of which 5 were sold|, and made £2m. > …. It made £2m.
""")
def test_a_relative_clause_becomes_a_sentence(text, wanted):
    assert split(text) == wanted


@cases("""
    Income rose to £5m|, reflecting two extra games. > …. This reflected two extra games.
    Ten beds will open in May|, bringing the total to 40. > …. This will bring the total to 40.
    Stocks have fallen to 40|, prompting an appeal. > …. This has prompted an appeal.
    Turnout was 31% in May|, ranging from 19% to 46%. > …. It ranged from 19% to 46%.
    We had a good season|, winning 16 games and losing two. > …. We won 16 games and lost two.
    The firm issued three bonds, totalling £5m in all.
    The council proposes a 5% rise, adding £30 to bills.
    The justice recused himself, citing a link to one party.
    Quintero earned the win, allowing one run in seven innings.
    The solicitor went to the hearing, representing the tenants.
    The auditor wrote to the board, raising several concerns.
""")
def test_a_participle_gets_its_own_subject_and_tense(text, wanted):
    assert split(text) == wanted


@cases("""
    Prices rose by 4%|, with fares rising most. > …. Fares rose most.
    Employers pay 14% of wages|, with members paying 6%. > …. Members pay 6%.
    Absence was 5% in May|, with stress the main cause. > …. Stress was the main cause.
    Sales grew 9%|, with most of the rise in May. > …. Most of the rise was in May.
    The course had 275 coaches|, 98 of them in York. > …. 98 of them were in York.
    All the shops opened, with the exception of sites damaged by floods.
    The barn was in poor repair, with signs of damage caused by rats.
    The board approved the plan, with work starting in June.
    Sales grew by 4%, with Leeds rising 5% and York at 3%.
    Leeds recycled 54% of its waste, with the highest rate in the region.
""")
def test_a_phrase_with_a_subject_gets_a_verb(text, wanted):
    assert split(text) == wanted


@cases("""
    Gas use rose 6%| as hard frosts raised demand. > …. This was because hard frosts raised demand.
    Margins fell to 11%|, as freight offset gains. > …. This was because freight offset gains.
    Shares fell by 6% on Monday, as the market opened.
    Interest rose to £9m| because of higher bank loans. > …. This was because of higher bank loans.
    The appeal raised £900|, including £40 in gifts. > …. This included £40 in gifts.
    The trust built 192 homes|, against a target of 250. > …. The target was 250.
    The sale took £1,212|, enough to pay for the buses. > …. That was enough to pay for the buses.
    Coal came to £4m|, or 26% of the total. > …. That was 26% of the total.
    The fine is £500, or 10% of the sales.
    In May 214 people were off work because of long illness.
    Pay rose by 2% after the effect of inflation.
    The plan pays 80% of costs, up to a limit of £1,500.
    We surveyed 40 shops, the largest in Leeds.
    The concert took £2,210, against which we set fees of £1,400.
""")
def test_a_remark_is_split_off_unless_it_limits_the_figure(text, wanted):
    assert split(text) == wanted


@cases("""
    The list, which peaked in May, has fallen by 4%. > The list peaked in May. It has fallen by 4%.
    The mill, built in 1962, will shut soon. > The mill was built in 1962. It will shut soon.
    While costs rose 9%, profit still rose 4%. > Costs rose 9%. But profit still rose 4%.
    Because the site floods, we cannot insure it. > The site floods. So we cannot insure it.
    While the pool was closed for 9 days, 300 members left.
""")
def test_what_stands_before_the_main_verb_may_be_split_off(text, wanted):
    assert split(text) == wanted


@cases("""
    This leaves a deficit of £3,585, which has been met from reserves.
    Sales rose by 4%, and costs fell by 9%. This reflected the new shop.
    Sales rose by 4%, and costs fell by 9%. Those figures pleased us.
    Sales rose by 4%, and costs fell by 9%. Its cause is not known.
    Sales rose by 4%, and costs fell by 9%. Despite this, we lost money.
""")
def test_this_never_comes_to_mean_two_things(text, wanted):
    assert split(text) == wanted


@pytest.mark.parametrize(("gap", "is_split"), [(" ", False), ("\n\n", True), ("\n\n# ", True)])
def test_only_its_own_paragraph_bars_a_split(gap, is_split):
    text = "Sales in the north rose by 4% in May, but costs in the south rose by 9% in June."
    simplified = reteller.simplify(f"{text}{gap}This was a surprise.", exact=True).text
    assert simplified.startswith(text) != is_split
