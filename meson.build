project('rankscope', 'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

app_id = 'io.github.rankscope.Rankscope'
cc = meson.get_compiler('c')

add_project_arguments(
  cc.get_supported_arguments(
    '-Wno-unused-parameter', # callbacks have fixed signatures
    '-Wformat=2', '-Wshadow', '-Wvla', '-Wundef', '-Wwrite-strings', '-Wpointer-arith',
    '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wold-style-definition',
    '-Wfloat-conversion', '-Wimplicit-fallthrough', '-Wduplicated-cond', '-Wlogical-op',
  ),
  '-D_GNU_SOURCE',
  '-D_FILE_OFFSET_BITS=64',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_68',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_68', # warns of functions that this version lacks
  '-DGETTEXT_PACKAGE="rankscope"',
  language: 'c',
)

gio = dependency('gio-2.0', version: '>= 2.68')
zlib = dependency('zlib')
json_glib = dependency('json-glib-1.0', version: '>= 1.6')
libcsv = cc.find_library('csv', has_headers: 'csv.h')
isal = dependency('libisal', required: get_option('isal'))
libm = cc.find_library('m', required: false)
mpi = dependency('mpi', language: 'c', required: get_option('mpi'), include_type: 'system')

config = configuration_data()
config.set_quoted('RS_VERSION', meson.project_version())
config.set_quoted('RS_APP_ID', app_id)
config.set10('RS_HAVE_ISAL', isal.found())
config.set10('RS_HAVE_MPI', mpi.found())

gnome = import('gnome')
i18n = import('i18n')

subdir('src')
subdir('data')
subdir('po')
if get_option('tests')
  subdir('tests')
endif
