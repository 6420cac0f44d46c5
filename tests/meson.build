# Tests find their files through the environment: see support/support.h.
test_environment = {
  'G_TEST_SRCDIR': meson.project_source_root(),
  'G_TEST_BUILDDIR': meson.project_build_root(),
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'LC_ALL': 'C.UTF-8',
  'LANGUAGE': '',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions="@0@"'.format(
    meson.current_source_dir() / 'lsan.supp'),
  'TSAN_OPTIONS': 'ignore_noninstrumented_modules=1', # see also support/glib-ordering.c
}
test_defaults = {'env': test_environment, 'protocol': 'tap', 'timeout': 600}

subdir('support')
subdir('core')
subdir('formats')
subdir('probe')
subdir('conformance')
subdir('cli')
subdir('chart')
subdir('compare')
subdir('fuzz')
subdir('benchmarks')
subdir('packaging')
if get_option('gui')
  if find_program('Xvfb', required: false).found() and find_program('xdotool', required: false).found()
    subdir('app')
  else
    # Meson counts exit status 77 as a skip, so the missing tests show in the summary.
    test('window-needs-xvfb-and-xdotool', find_program('sh'), args: ['-c', 'exit 77'], suite: 'window')
  endif
endif
