# The first Python on the path is often not the one that the system's numpy belongs to.
numpy_python = []
foreach name : ['/usr/bin/python3', 'python3']
  python = find_program(name, required: false)
  if python.found() and run_command(python, '-c', 'import numpy', check: false).returncode() == 0
    numpy_python = [python.full_path()]
    break
  endif
endforeach

loading = executable('benchmark-loading', 'benchmark-loading.c', 'measure.c', dependencies: support)
loading_options = {'args': [cli] + numpy_python, 'env': test_environment, 'timeout': 900}
if meson.version().version_compare('>= 0.62')
  benchmark('loading', loading, verbose: true, kwargs: loading_options)
else
  benchmark('loading', loading, kwargs: loading_options) # prints its figures with --verbose
endif
