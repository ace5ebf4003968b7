import reteller
from reteller.views.page import as_html


def test_users_text_stays_text(csv):
    table = csv('Shop,"Sold ""><img src=x>"\nQuay,5\nMill,7\n')
    page = as_html(reteller.check("<script>alert()</script> Quay sold 6.", table))
    assert "<script>" not in page
    assert "<img" not in page
    assert '<mark class="false"' in page
