"""Plugins that nominate captures for a query."""
