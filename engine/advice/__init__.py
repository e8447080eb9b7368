"""Answers to members' questions, each a typed value."""
