core_sources = []
subdir('model')
subdir('formats')
subdir('analysis')
subdir('tables')

core_dependencies = [gio, zlib, isal, libm, dependency('threads')]

# The project's own programs link these objects directly, so that the shared library can hide
# everything but the installed interface.
core_objects = static_library('rankscope-core-internal', core_sources,
  include_directories: src_include,
  dependencies: core_dependencies,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
core = declare_dependency(
  link_with: core_objects,
  include_directories: src_include,
  dependencies: core_dependencies,
)

subdir('api')
