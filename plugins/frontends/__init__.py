"""Plugins that serve the kit to people and agents."""
