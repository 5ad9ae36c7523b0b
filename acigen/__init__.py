"""Turn OpenAPI specs into tools that a language model uses correctly."""
