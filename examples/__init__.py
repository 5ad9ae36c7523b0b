"""Examples for the tour and the tests."""
