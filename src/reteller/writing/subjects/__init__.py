"""Names and dates that change with a table's subject: another company, client or town."""
