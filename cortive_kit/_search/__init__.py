"""The pipeline from a message to ranked, masked results."""
