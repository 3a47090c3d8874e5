"""Keeps the own library in step with its files, without `sync`."""
