"""What the user has saved: read from the libraries, masked, and cut into passages."""
