"""An example, and the words that it should become."""

import pytest

SHOPS = (
    "Shop,April,May\nElm Street,16900,17400\nMill Lane,18420,19800\nQuay,10200,11100\n",
    "Shop,May,June\nElm Street,17400,18650\nMill Lane,19800,17900\nQuay,11100,9850\n",
)
YEARS = (
    "Year,Revenue,Profit,Margin\n2022,1000,120,12.0%\n2023,1200,150,12.5%\n",
    "Year,Revenue,Profit,Margin\n2023,1200,150,12.5%\n2024,1200,-30,11.0%\n",
)
ORDERS = (
    "Shop,Orders,Returns\nElm Street,48,3\nMill Lane,31,2\nQuay,12,5\n",
    "Shop,Orders,Returns\nElm Street,40,1\nMill Lane,52,8\nQuay,19,2\nAbbey,3,2\n",
)
TIED = (ORDERS[0], "Shop,Orders,Returns\nElm Street,40,1\nMill Lane,52,8\nQuay,52,2\n")
BUDGETS = (
    "Team,Budget,Actual\nIT,500,540\nHR,300,280\n",
    "Team,Budget,Actual\nIT,500,470\nHR,300,333\n",
)
WEEKS = (
    "Week ending,Visits\n2025-03-02,1200\n2025-03-09,1500\n",
    "Week ending,Visits\n2025-03-09,1500\n2025-03-16,1350\n",
)
OUTFLOWS = (
    "(In millions),2020,2019\nInterest expense,(120),(65)\nFees,9,8\n",
    "(In millions),2021,2020\nInterest expense,(90),(120)\nFees,7,9\n",
)
SURVEY = (
    "Question,2023,2024\nFairly paid,50%,53%\nFeel safe,70%,71%\n",
    "Question,2024,2025\nFairly paid,53%,44%\nFeel safe,71%,30%\n",
)
SELLERS = (
    "Rep,Sales,Deals\nMaria Lund,184,23\nTom Ash,151,19\nJohn Reed,88,12\n",
    "Rep,Sales,Deals\nMaria Lund,140,25\nTom Ash,99,14\nJohn Reed,203,18\n",
)
PRICES = (
    "Month,Price\n2023-12,401\n2024-01,404\n2024-11,420\n2024-12,425\n",
    "Month,Price\n2023-12,401\n2024-01,404\n2024-11,420\n2024-12,425\n2025-01,398\n",
)
DAYS = tuple(
    "Day,Visitors\n" + "".join(f"{day}day,{first + 10 * n}\n" for n, day in enumerate(names))
    for first in (400, 500)
    for names in [["Mon", "Tues", "Wednes", "Thurs", "Fri", "Satur", "Sun"]]
)
EARNINGS = ("($m),2023,2024\nNet income,21,28\n", "($m),2024,2025\nNet income,28,-6\n")
GROWTH = (
    "Year,Sales\n2021,100\n2022,110\n2023,132\n",
    "Year,Sales\n2022,110\n2023,132\n2024,99\n",
)
MATCH = (
    "Team,Goals,Side,Date\nRovers,3,home,2025-03-08\nUnited,1,away,2025-03-08\n",
    "Team,Goals,Side,Date\nRovers,0,home,2025-03-16\nCity,2,away,2025-03-16\n",
)
MONTHS = (
    "Month,Sales\nJan,300\nFeb,400\nMar,900\nApr,500\n",
    "Month,Sales\nMay,700\nJun,950\nJul,200\nAug,100\n",
)
FLAT = ("Quarter,Sales\nQ4 2024,500\nQ1 2025,500\n", "Quarter,Sales\nQ1 2025,500\nQ2 2025,560\n")

FIGURES = [
    (SHOPS, "Quay: 11,100 (vs 10,200 in April)", "Quay: 9,850 (vs 11,100 in May)"),
    (
        ("Item,April,May\nPrice,10,12\nSales,500,550", "Item,May,June\nPrice,12,15\nSales,550,440"),
        "Price rose to $12 from $10, lifting sales by 10% to $550.",
        "Price rose to $15 from $12, lowering sales by 20% to $440.",
    ),
    (DAYS, "The museum had 3,010 visitors.", "The museum had 3,710 visitors."),
    (
        PRICES,
        "The price was 425 in December, up 1.2% from November and 6.0% higher than a year earlier.",
        "The price was 398 in January, down 6.4% from December and 1.5% lower than a year earlier.",
    ),
    (SURVEY, "Just over half (53%) felt fairly paid.", "Less than half (44%) felt fairly paid."),
    (SURVEY, "A majority feel safe (71%).", "A minority feel safe (30%)."),
    (
        BUDGETS,
        "HR spent 280 against a budget of 300, an underspend of 20.",
        "HR spent 333 against a budget of 300, an overspend of 33.",
    ),
    (SHOPS, "Sales rose 6.1% to $48,300 in May.", "Sales fell 3.9% to $46,400 in June."),
    (SHOPS, "Mill Lane accounted for 41% of sales.", "Mill Lane accounted for 39% of sales."),
    (SHOPS, "The average shop took $16,100.", "The average shop took $15,467."),
    (SHOPS, "All three shops grew.", "One of the three shops grew."),
    (SHOPS, "- Quay: $11,100 (up 8.8%)", "- Quay: $9,850 (down 11.3%)"),
    (
        SHOPS,
        "| Shop | May |\n|---|---|\n| Quay | 11,100 |\n",
        "| Shop | June |\n|---|---|\n| Quay | 9,850 |\n",
    ),
    (ORDERS, "In total, the 3 shops took 91 orders.", "In total, the 4 shops took 114 orders."),
    (YEARS, "Margin rose 50 basis points to 12.5%.", "Margin fell 150 basis points to 11.0%."),
    (YEARS, "Margin rose 0.5 percentage points.", "Margin fell 1.5 percentage points."),
    (
        BUDGETS,
        "IT spent $540, which was $40 over budget.",
        "IT spent $470, which was $30 under budget.",
    ),
    (
        MONTHS,
        "Sales totalled 2,100 and averaged 525 a month.",
        "Sales totalled 1,950 and averaged 488 a month.",
    ),
    (
        WEEKS,
        "In the week ending 9 March 2025, visits were 1,500.",
        "In the week ending 16 March 2025, visits were 1,350.",
    ),
]
DIRECTIONS = [
    (YEARS, "Revenue rose sharply to $1,200 in 2023.", "Revenue was unchanged at $1,200 in 2024."),
    (YEARS, "Revenue was up 20% from 2022.", "Revenue was unchanged from 2023."),
    (FLAT, "Sales were flat at $500 in Q1 2025.", "Sales rose to $560 in Q2 2025."),
    (WEEKS, "Visits soared 25%.", "Visits fell 10%."),
    (
        OUTFLOWS,
        "Interest expense increased by $55 million.",
        "Interest expense decreased by $30 million.",
    ),
    (
        GROWTH,
        "Sales rose 20% and 10% in 2023 and 2022, respectively.",
        "Sales fell 25% and rose 20% in 2024 and 2023, respectively.",
    ),
    (
        YEARS,
        "We made a profit of $150 in 2023, compared with $120 in 2022.",
        "We made a loss of $30 in 2024, compared with a profit of $150 in 2023.",
    ),
    (
        ORDERS,
        "Elm Street took 17 more orders than Mill Lane.",
        "Elm Street took 12 fewer orders than Mill Lane.",
    ),
    (
        ORDERS,
        "More than half of all orders came from Elm Street.",
        "35% of all orders came from Elm Street.",
    ),
]
RANKS = [
    (ORDERS, "Quay was the sleepiest, with 12 orders.", "Abbey was the sleepiest, with 3 orders."),
    (
        ORDERS,
        "Elm Street led with 48 orders, with Mill Lane close behind on 31.",
        "Mill Lane led with 52 orders, with Elm Street next on 40.",
    ),
    (
        ORDERS,
        "Mill Lane took 31 orders, ahead of Quay on 12.",
        "Mill Lane took 52 orders, ahead of Quay on 19.",
    ),
    (
        SHOPS,
        "Mill Lane had the best sales at 19,800, and Quay the worst at 11,100.",
        "Elm Street had the best sales at 18,650, and Quay the worst at 9,850.",
    ),
    (
        SHOPS,
        "Mill Lane was its best shop with 19,800.",
        "Elm Street was its best shop with 18,650.",
    ),
    (ORDERS, "Elm Street ordered the most (48).", "Mill Lane ordered the most (52)."),
    (SHOPS, "Sales grew 6.1%, led by Mill Lane.", "Sales declined 3.9%, led by Mill Lane."),
    (
        SELLERS,
        "Maria Lund led with 184. She closed 23 deals. Tom Ash was next with 151. Thanks, Maria!",
        "John Reed led with 203. John Reed closed 18 deals. Maria Lund was next with 140. "
        "Thanks, John!",
    ),
    (
        ORDERS,
        "Elm Street led with 48 orders, followed by Mill Lane with 31.",
        "Mill Lane led with 52 orders, followed by Elm Street with 40.",
    ),
    (
        ORDERS,
        "Quay had the fewest orders, with 12. It had 5 returns.",
        "Abbey had the fewest orders, with 3. It had 2 returns.",
    ),
    (TIED, "Elm Street led with 48 orders.", "Mill Lane led with 52 orders, tied with Quay."),
    (SHOPS, "Quay grew fastest, at 8.8%.", "Elm Street grew fastest, at 7.2%."),
    (MONTHS, "Sales peaked in March at 900.", "Sales peaked in June at 950."),
    (WEEKS, "Visits reached a record 1,500.", "Visits reached 1,350."),
    (
        MATCH,
        "Rovers beat United 3-1 at home on Saturday.",
        "City beat Rovers 2-0 on the road on Sunday.",
    ),
]
GRAMMAR = [
    (EARNINGS, "We posted net income of $28m.", "We posted a net loss of $6m."),
    (SHOPS, "Quay had a refit, and its sales rose by 900.", "Quay's sales fell by 1,250."),
    (ORDERS, "Three returns were made at Elm Street.", "One return was made at Elm Street."),
    (ORDERS, "There were 3 returns at Elm Street.", "There was 1 return at Elm Street."),
    (
        ORDERS,
        "Elm Street, Mill Lane and Quay took 48, 31 and 12 orders, respectively.",
        "Elm Street, Mill Lane and Quay took 40, 52 and 19 orders, respectively.",
    ),
    (
        ORDERS,
        "Our rival took 77 orders, while the Quay shop took 12 orders.",
        "The Quay shop took 19 orders.",
    ),
    (ORDERS, "The fair was cancelled. However, Quay took 12 orders.", "Quay took 19 orders."),
    (ORDERS, "Quay reopened after the flood. It took 12 orders.", "Quay took 19 orders."),
]
RATES = (
    "Rate (%),Sep,Oct\nAll items,3.6,3.2\nHousing,3.9,4.1\nFood,5.3,4.8\n",
    "Rate (%),Oct,Nov\nAll items,3.2,1.8\nHousing,4.1,3.7\nFood,4.8,2.6\n",
)
WEATHER = (
    "Measure,Actual,Normal\nTemperature (°C),7.9,7.1\nSunshine (hours),54,65\n",
    "Measure,Actual,Normal\nTemperature (°C),5.5,7.1\nSunshine (hours),50,65\n",
)
NEVER_STALE = [
    (SHOPS, "Quay sold 11,100, having added 8.8%.", "Quay sold 9,850, having fallen 11.3%."),
    (SHOPS, "Quay rose a little, to 11,100.", "Quay fell, to 9,850."),
    (SHOPS, "Quay sold 11,100, livelier than April.", "Quay sold 9,850."),
    (BUDGETS, "IT spent 540. HR was on budget at 300.", "IT spent 470."),
    (
        ORDERS,
        "Elm Street took 48 orders, more than Mill Lane (31) and Quay (12).",
        "Elm Street took 40 orders.",
    ),
    (("Side,Cards\nElm,5\nMill,5", "Side,Cards\nElm,3\nMill,1"), "Both sides had 5 cards.", ""),
    (SHOPS, "Happily, Quay rose to 11,100.", "Quay fell to 9,850."),
    (SHOPS, "Mill Lane remained the largest at 19,800.", "Elm Street was the largest at 18,650."),
    (SURVEY, "Of staff, 53% felt fairly paid. Most feel safe.", "Of staff, 44% felt fairly paid."),
    (BUDGETS, "HR spent 280. We are within budget.", "HR spent 333. We are outside budget."),
    (
        BUDGETS,
        "HR spent 280 against a budget of 300, a saving of 20.",
        "HR spent 333 against a budget of 300.",
    ),
    (PRICES, "The price was 425, the highest of the year so far.", "The price was 398."),
    (SHOPS, "Quay ballooned to $11,100.", "Quay fell to $9,850."),
    (SHOPS, "Elm Street was little changed at $17,400.", "Elm Street rose to $18,650."),
    (SHOPS, "Mill Lane was again the biggest shop.", "Elm Street was the biggest shop."),
    (
        SHOPS,
        "Mill Lane remains the main shop, with $19,800.",
        "Elm Street is the main shop, with $18,650.",
    ),
    (SHOPS, "Quay sold just $11,100.", "Quay sold $9,850."),
    (SHOPS, "Quay: 11,100 (▲ 900)", "Quay: 9,850 (▼ 1,250)"),
    (SHOPS, "Elm Street and Quay grew.", ""),
    (SHOPS, "Quay did not fall.", "Quay fell."),
    (SHOPS, "Quay continued to grow, reaching $11,100.", ""),
    (
        ORDERS,
        "Every shop had at least 2 returns.",
        "Three of the four shops had at least 2 returns.",
    ),
    (
        ORDERS,
        "Two shops took more than 15 orders: Elm Street and Mill Lane.",
        "Three shops took more than 15 orders: Elm Street, Mill Lane and Quay.",
    ),
    (ORDERS, "Two shops took more than 15 orders.", "Three shops took more than 15 orders."),
    (GROWTH, "Sales rose by a fifth to 132.", "Sales fell by 25% to 99."),
    (BUDGETS, "IT spent $540, ahead of budget.", "IT spent $470, behind budget."),
    (BUDGETS, "IT beat the budget by $40.", "IT missed the budget by $30."),
    (RATES, "Food prices rose by 4.8% over the year.", "Food prices rose by 2.6% over the year."),
    (
        WEATHER,
        "The temperature of 7.9°C was 0.8°C warmer than normal.",
        "The temperature of 5.5°C was 1.6°C colder than normal.",
    ),
]
STANDING = [
    "Orders exclude gift cards (see Note 4).",
    "Figures are rounded to 2 decimal places.",
    "We deliver on Monday.",
    "Call us on 020 7946 0000.",
    "## Notes",
]
OCCASIONAL = [
    "Refunds were insignificant.",
    "The increase reflects better weather.",
    "A new shop will open soon.",
    "We have 120 staff.",
    "Demand is strong.",
    "Quay is being refitted.",
]


@pytest.mark.parametrize(
    ("tables", "like", "text"), [*FIGURES, *DIRECTIONS, *RANKS, *GRAMMAR, *NEVER_STALE]
)
def test_wording(tables, like, text, write):
    assert write(like, *tables).text == text
    assert write(like, tables[0], tables[0], unsupported="keep").text == like


@pytest.mark.parametrize("sentence", STANDING)
def test_standing_text_is_kept(sentence, write):
    assert (
        write(f"Quay took 12 orders.\n\n{sentence}\n", *ORDERS).text
        == f"Quay took 19 orders.\n\n{sentence}\n"
    )


@pytest.mark.parametrize("sentence", OCCASIONAL)
def test_occasional_text_is_left_out_and_listed(sentence, write):
    report = write(f"Quay took 12 orders.\n\n{sentence}\n", *ORDERS)
    assert report.text == "Quay took 19 orders.\n"
    assert [passage.text for passage in report.left_out] == [sentence]
