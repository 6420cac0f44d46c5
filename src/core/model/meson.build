core_sources += files(
  'builder-finish.c',
  'builder.c',
  'install.c',
  'limits.c',
  'metric.c',
  'run.c',
  'table.c',
  'text.c',
  'units.c',
)
