"""A module for each screen, with the functions that show it and the changes that it offers."""
