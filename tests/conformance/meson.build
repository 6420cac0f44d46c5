# These read the folder that RANKSCOPE_SAMPLES names. Without it, each case reports a skip.
foreach name : [
  'all-samples',
  'call-paths',
  'dvm',
  'models',
  'mpi-logs',
  'profiles',
  'report',
  'timer-reports',
  'tperf',
]
  figures = name in ['all-samples', 'report'] ? ['report-figures.c'] : []
  test(name,
    executable('test-' + name, 'test-' + name + '.c', figures, dependencies: [support, json_glib]),
    depends: cli, suite: 'conformance', kwargs: test_defaults)
endforeach
