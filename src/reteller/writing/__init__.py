"""From an example's claims to a new report: cast the roles, then realise the text."""
