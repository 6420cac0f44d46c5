test('compare-charts',
  executable('test-compare-charts', 'test-compare-charts.c', dependencies: [support, chart]),
  suite: 'chart', kwargs: test_defaults)

foreach name, suite : {'compare-commands': 'cli', 'compare-samples': 'conformance'}
  test(name, executable('test-' + name, 'test-' + name + '.c', dependencies: support),
    suite: suite, depends: cli, kwargs: test_defaults)
endforeach
