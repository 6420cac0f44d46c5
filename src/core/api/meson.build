# A new function goes into symbols.txt too, and raises the middle number of the version.
core_library = shared_library('rankscope-core', 'load.c', 'run.c', 'table.c',
  c_args: '-DRS_LOCALE_FOLDER="@0@"'.format(get_option('prefix') / get_option('localedir')),
  dependencies: core,
  gnu_symbol_visibility: 'hidden',
  version: '1.0.0',
  install: true,
)
install_headers('rankscope.h', subdir: 'rankscope')

import('pkgconfig').generate(
  name: 'rankscope-core',
  description: 'Loads the timing files of parallel programs and gives their numbers',
  libraries: ['-L${libdir}', '-lrankscope-core'],
  requires: 'gio-2.0',
  subdirs: 'rankscope',
)
