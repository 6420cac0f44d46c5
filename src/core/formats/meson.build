core_sources += files(
  'discover.c',
  'lines.c',
  'load.c',
  'readers.c',
  'source.c',
  'stream.c',
)
subdir('dvm')
subdir('cubex')
subdir('profile')
subdir('tau')
subdir('tperf')
subdir('mpi-logs')
