core_sources += files(
  'call-tree.c',
  'experiment-name.c',
  'metrics.c',
  'profile.c',
  'threads.c',
)
