"""The one process that keeps a library up to date, and answers the hooks of all agents."""
