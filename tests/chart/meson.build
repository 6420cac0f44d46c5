foreach name : ['breakdown-charts', 'figures', 'rank-charts', 'run-charts', 'scaling-charts', 'statistics-charts', 'step-charts', 'zoom']
  test(name, executable('test-' + name, 'test-' + name + '.c', dependencies: [support, chart]),
    depends: cli, suite: 'chart', kwargs: test_defaults)
endforeach

benchmark('icicle', executable('benchmark-icicle', 'benchmark-icicle.c', dependencies: [support, chart]))
