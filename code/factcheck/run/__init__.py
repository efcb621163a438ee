"""From pages to values: kernels, what each run depended on, and the cache."""
