"""What the user controls: who may see what, the log of what they saw, and what is hidden."""
