"""Direct messages about a member's own team."""
