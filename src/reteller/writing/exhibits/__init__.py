"""What a report shows besides its sentences: tables, charts, colours and arrows."""
