"""Plugins that read one file format each."""
