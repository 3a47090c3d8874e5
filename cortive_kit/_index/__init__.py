"""The kit's own index: a cache of masked words and of the places of secrets, never their values."""
