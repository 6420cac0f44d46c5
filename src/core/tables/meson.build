core_sources += files(
  'output.c',
  'write.c',
  'write-text.c',
)
