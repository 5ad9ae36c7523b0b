"""Scripts that measure acigen. Run each as `python -m benchmarks.NAME`, and speed with no NAME."""
