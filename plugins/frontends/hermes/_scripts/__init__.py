"""Scripts for Hermes's own interpreter. Each reads JSON on its input, and prints a line of JSON."""
