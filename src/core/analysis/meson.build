core_sources += files(
  'breakdown.c',
  'flat.c',
  'rank-set.c',
  'rank-values.c',
  'view.c',
)
