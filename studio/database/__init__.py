"""The database itself: its engine, its migration state, its errors, and the tables that belong to no team."""
