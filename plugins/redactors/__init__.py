"""Plugins that find secrets in text."""
