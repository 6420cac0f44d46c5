test('run-charts', executable('test-run-charts', 'test-run-charts.c', dependencies: [support, chart]),
  suite: 'chart', kwargs: test_defaults)
