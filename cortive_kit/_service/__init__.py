"""Answers requests in time, from the parts that a kit holds."""
