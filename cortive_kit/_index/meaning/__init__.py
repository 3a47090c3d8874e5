"""Search by meaning with a local model. Its libraries are imported only once it is used."""
