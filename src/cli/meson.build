cli_sources = files(
  'invocation.c',
  'main.c',
  'scope-options.c',
  'table-commands.c',
)

cli = executable('rankscope-cli', cli_sources, dependencies: core, install: true)
