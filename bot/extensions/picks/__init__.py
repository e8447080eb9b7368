"""The daily picks, their record, and pick'em."""
