"""Measures how well a model uses the tools of a plan, and learns from its failures."""
