"""Plugins that decide what recall attaches."""
