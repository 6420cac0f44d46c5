core_sources += files(
  'allredtrace.c',
  'job-log.c',
  'mpisync.c',
  'romio-calls.c',
  'romio-metrics.c',
  'romio.c',
)
