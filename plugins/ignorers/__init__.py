"""Built-in ignorers, which say what the walk of an added folder leaves out."""
