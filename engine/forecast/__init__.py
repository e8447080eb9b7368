"""A snapshot and the news, as typed projections."""
