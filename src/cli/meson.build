cli_sources = files(
  'invocation.c',
  'main.c',
  'plot-commands.c',
  'plot.c',
  'report-commands.c',
  'scope-options.c',
  'table-commands.c',
)

cli = executable('rankscope-cli', cli_sources, dependencies: chart, install: true)
