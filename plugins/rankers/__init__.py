"""Plugins that put candidates in order."""
