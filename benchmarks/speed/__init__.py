"""The parts of `python -m benchmarks`. The `report` of each prints its tables."""
