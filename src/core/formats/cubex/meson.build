core_sources += files(
  'anchor.c',
  'archive.c',
  'reader.c',
  'layout.c',
  'rows.c',
)
