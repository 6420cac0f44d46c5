core_sources += files(
  'file.c',
  'folder.c',
  'placing.c',
  'reader.c',
  'timers.c',
)
