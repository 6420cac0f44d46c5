support_include = include_directories('..')
glib_ordering = static_library('glib-ordering', 'glib-ordering.c', dependencies: gio)
support = declare_dependency(
  link_whole: get_option('b_sanitize') == 'thread' ? [glib_ordering] : [],
  link_with: static_library('test-support',
    'cubex-writer.c',
    'deflate.c',
    'dvm-file.c',
    'made-up-run.c',
    'planted-run.c',
    'profiles.c',
    'run-cli.c',
    'solver-run.c',
    'support.c',
    'tau-writer.c',
    'tperf-writer.c',
    include_directories: support_include,
    dependencies: [core, zlib],
  ),
  include_directories: support_include,
  dependencies: [core, zlib],
)
