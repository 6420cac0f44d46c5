support_include = include_directories('..')
support = declare_dependency(
  link_with: static_library('test-support',
    'made-up-run.c',
    'support.c',
    include_directories: support_include,
    dependencies: core,
  ),
  include_directories: support_include,
  dependencies: core,
)
