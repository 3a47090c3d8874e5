"""Plugins that turn typed words into search terms."""
