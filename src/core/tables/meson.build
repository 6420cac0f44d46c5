core_sources += files(
  'joined-table.c',
  'output.c',
  'runs-table.c',
  'steps-table.c',
  'tree-table.c',
  'values-table.c',
  'write-text.c',
  'write.c',
)
