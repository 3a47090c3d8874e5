"""Built-in pickers, which find what is worth remembering in what a user typed."""
