core_sources += files(
  'builder.c',
  'builder-finish.c',
  'limits.c',
  'metric.c',
  'run.c',
  'table.c',
  'text.c',
  'units.c',
)
