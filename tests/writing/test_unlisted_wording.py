"""Wording and layouts that no word list or fixed shape holds."""

import pytest

SHOPS = (
    "Shop,April,May\nElm Street,16900,17400\nMill Lane,18420,19800\nQuay,11500,11100\n",
    "Shop,May,June\nElm Street,17400,18650\nMill Lane,19800,17900\nQuay,11100,11850\n",
)
DEPOTS = (
    "Depot,Parcels,Complaints\nAshby,4810,31\nBelton,3120,12\nColne,2250,54\nDunmow,1470,23\n",
    "Depot,Parcels,Complaints\nAshby,2930,44\nBelton,5260,37\nColne,1310,15\nDunmow,3580,28\n",
)
SIDEWAYS = (
    "Metric,House,Decaf,Espresso\nSubscribers,412,96,230\nCancellations,18,7,11\n",
    "Metric,House,Decaf,Espresso\nSubscribers,301,88,356\nCancellations,25,4,13\n",
)
FAMILIES = (
    "Measure,Q1,Q2\nUptime - Pacific,99.1,99.4\nUptime - Atlantic,98.2,98.7\n",
    "Measure,Q2,Q3\nUptime - Pacific,99.4,98.6\nUptime - Atlantic,98.7,99.3\n",
)
ROUTES = (
    "Route,Journeys\n2,4810\n14,3120\nX5,2250\n",
    "Route,Journeys\n2,2930\n14,3260\nX5,5310\n",
)
CHANNELS = (
    "Shop,Online,Phone,Counter\nAshby,481,131,207\nBelton,312,112,340\n",
    "Shop,Online,Phone,Counter\nAshby,502,144,199\nBelton,298,137,361\n",
)
RESIDUAL = (
    "Cause,Calls\nDoors,48\nPower,31\nCables,12\nOther,9\n",
    "Cause,Calls\nDoors,22\nPower,35\nCables,14\nOther,6\n",
)
UNITS = (
    "Unit,Status,Area\nBarn,Let,900\nForge,Vacant,750\nLoft,Vacant,400\nMews,Let,620\n",
    "Unit,Status,Area\nBarn,Vacant,900\nForge,Vacant,750\nLoft,Let,400\nMews,Vacant,620\n",
)
SCHOOLS = (
    "School,Pupils\nHillcrest,820\nSt Mary's,1140\nRiverside,640\n",
    "School,Pupils\nHillcrest,1210\nSt Mary's,1125\nRiverside,655\n",
)
VISITS = (
    "Channel,Visits\nPaid search,176\nSocial,189\n",
    "Channel,Visits\nPaid search,214\nSocial,162\n",
)
TESTS = ("Farm,Tested,Positive\nAshby,140,21\n", "Farm,Tested,Positive\nAshby,125,30\n")

CASES = [
    (SHOPS, "Mill Lane boomed, taking $19,800.", "Mill Lane fell, taking $17,900."),
    (SHOPS, "Mill Lane took $19,800 during the heatwave.", "Mill Lane took $17,900."),
    (SHOPS, "Mill Lane took $19,800 during the festival.", "Mill Lane took $17,900."),
    (SHOPS, "Quay took $11,100 during the period.", "Quay took $11,850 during the period."),
    (SHOPS, "Sales rose everywhere except Quay.", "Sales rose everywhere except Mill Lane."),
    (
        DEPOTS,
        "Ashby holds the top spot with 4,810 parcels. Belton is No. 2 with 3,120.",
        "Belton has the top spot with 5,260 parcels. Dunmow is No. 2 with 3,580.",
    ),
    (
        DEPOTS,
        "Ashby led with 4,810 parcels, followed by Belton (3,120). "
        "Colne rounds out the top three with 2,250.",
        "Belton led with 5,260 parcels, followed by Dunmow (3,580). "
        "Ashby rounds out the top three with 2,930.",
    ),
    (
        DEPOTS,
        "Cleanest was Belton, with 12 complaints.",
        "Cleanest was Colne, with 15 complaints.",
    ),
    (
        DEPOTS,
        "Two depots had 25 or more complaints.",
        "Three depots had 25 or more complaints.",
    ),
    (
        SIDEWAYS,
        "The biggest plan was House, with 412 subscribers, and the smallest was Decaf, with 96.",
        "The biggest plan was Espresso, with 356 subscribers, and the smallest was Decaf, with 88.",
    ),
    (FAMILIES, "Uptime in Pacific rose to 99.4% in Q2.", "Uptime in Pacific fell to 98.6% in Q3."),
    (
        ROUTES,
        "Route 2 was the busiest, with 4,810 journeys.",
        "Route X5 was the busiest, with 5,310 journeys.",
    ),
    (CHANNELS, "Ashby took 819 orders in all.", "Ashby took 845 orders in all."),
    (RESIDUAL, "Cables had the fewest calls, 12.", "Cables had the fewest calls, 14."),
    (
        DEPOTS,
        "Ashby sent 4,810 parcels. It was followed by Belton (3,120) and Colne (2,250).",
        "Belton sent 5,260 parcels. It was followed by Dunmow (3,580) and Ashby (2,930).",
    ),
    (
        DEPOTS,
        "Ashby sent 4,810 parcels, including the first for the new hospital.",
        "Ashby sent 2,930 parcels.",
    ),
    (UNITS, "The vacant units are Forge and Loft.", "The vacant units are Barn, Forge and Mews."),
    (SCHOOLS, "St Mary's had the most pupils, 1,140.", "Hillcrest had the most pupils, 1,210."),
    (
        SHOPS,
        "Mill Lane led with $19,800, and it outshone Elm Street.",
        "Elm Street led with $18,650.",
    ),
    (
        SHOPS,
        "# Shops: a difficult May\n\nQuay took $11,100 in May.",
        "# Shops: June\n\nQuay took $11,850 in June.",
    ),
    (
        SHOPS,
        "# Mill Lane overtakes Elm Street\n\nQuay took $11,100.",
        "# Mill Lane trails Elm Street\n\nQuay took $11,850.",
    ),
    (
        VISITS,
        "# Social overtakes paid search\n\nSocial had 189 visits.",
        "# [heading]\n\nSocial had 162 visits.",
    ),
    (
        SHOPS,
        "Mill Lane took $19,800, above its $19,000 goal, so the crew earns a bonus.",
        "Mill Lane took $17,900, below its $19,000 goal.",
    ),
    (
        SHOPS,
        "Mill Lane outbaked Elm Street, $19,800 to $17,400.",
        "Mill Lane trailed Elm Street, $17,900 to $18,650.",
    ),
    (
        ("Lot,Tonnes\nWW-12,17.6\nWW-13,25.3\n", "Lot,Tonnes\nWW-40,21.2\nWW-41,19.9\n"),
        "Dear Mr Wray,\n\nThe lots weighed 42.9 tonnes in all.",
        "Dear Mr Wray,\n\nThe lots weighed 41.1 tonnes in all.",
    ),
    (
        DEPOTS,
        "Two depots had 25 or more complaints: Northgate and Westway.",
        "Three depots had 25 or more complaints.",
    ),
    (
        SHOPS,
        "# Sales rise as Mill Lane leads\n\nSales rose to $48,300.",
        "# Sales rise as Elm Street leads\n\nSales rose to $48,400.",
    ),
    (
        ("Shop,Jul,Aug\nQuay,1150,1210\n", "Shop,Jul,Aug,Sep\nQuay,1150,1210,1190\n"),
        "Quay took 1,210 in Aug, up 60 on Jul.\n\n| Shop | Aug |\n|---|---|\n| Quay | 1,210 |",
        "Quay took 1,190 in Sep, down 20 on Aug.\n\n| Shop | Sep |\n|---|---|\n| Quay | 1,190 |",
    ),
    (SHOPS, "Quay took $11,100.\n\nThanks, Jan", "Quay took $11,850.\n\nThanks, Jan"),
    (SHOPS, "# Mill Lane leads in May", "# Elm Street leads in June"),
    (
        SHOPS,
        "This chart shows the growth in takings, with projections.\n\nQuay took $11,100.",
        "This chart shows the growth in takings, with projections.\n\nQuay took $11,850.",
    ),
    (
        (
            "Team,PTS,PTS_QTR1,PTS_QTR2\nOwls,51,21,30\nRams,45,25,20\n",
            "Team,PTS,PTS_QTR1,PTS_QTR2\nOwls,44,13,31\nRams,58,36,22\n",
        ),
        "The Owls defeated the Rams 51-45.",
        "The Rams defeated the Owls 58-44.",
    ),
    (TESTS, "At Ashby, 15% (21/140) were positive.", "At Ashby, 24% (30/125) were positive."),
]


@pytest.mark.parametrize(("tables", "like", "text"), CASES)
def test_wording(tables, like, text, write):
    assert write(like, *tables).text == text


@pytest.mark.parametrize("digits", [24, 25, 40, 400])
def test_a_very_long_number_is_no_trouble(digits, write):
    like = f"Quay took $11,100. The batch was {'7' * digits}."
    assert write(like, *SHOPS).text.startswith("Quay took $11,850.")
