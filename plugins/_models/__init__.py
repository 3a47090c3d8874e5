"""What the embedder and the reranker share: fetching a model, and running it."""
