"""The kit's version, where every layer can import it."""

VERSION = "0.2.0"
