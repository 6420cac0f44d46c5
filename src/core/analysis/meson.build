core_sources += files(
  'breakdown.c',
  'flat.c',
  'outline.c',
  'quantity.c',
  'rank-set.c',
  'rank-values.c',
  'steps.c',
  'view.c',
)
