"""The index: a cache of masked captures and their passages, kept by one writer."""
