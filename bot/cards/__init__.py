"""The card type, shared wording and charts."""
