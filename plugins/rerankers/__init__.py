"""Plugins that read the best passages again, to put them in a better order."""
