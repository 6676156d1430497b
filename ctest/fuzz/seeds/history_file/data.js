window.BENCHMARK_DATA = {"entries": {"s": [{"commit": {"id": "a"}, "date": 1000, "tool": "customBiggerIsBetter", "benches": [{"name": "x", "value": 1, "unit": "ops/sec"}]}]}}
