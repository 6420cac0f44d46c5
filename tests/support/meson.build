support_include = include_directories('..')
support = declare_dependency(
  link_with: static_library('test-support',
    'cubex-writer.c',
    'deflate.c',
    'dvm-file.c',
    'experiment.c', 'made-up-run.c',
    'profiles.c',
    'run-cli.c',
    'support.c',
    'tperf-writer.c',
    include_directories: support_include,
    dependencies: core,
  ),
  include_directories: support_include,
  dependencies: core,
)
