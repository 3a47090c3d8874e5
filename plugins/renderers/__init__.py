"""Plugins that turn a reply into text."""
