core_sources += files(
  'digit-lines.c',
  'facts.c',
  'header.c',
  'layout.c',
  'metrics.c',
  'numbers.c',
  'rank-file.c',
  'reader.c',
  'records.c',
  'run.c',
  'trailer.c',
)
