"""Plugins that keep durable memories."""
