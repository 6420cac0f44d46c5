configure_file(output: 'config.h', configuration: config)
src_include = include_directories('.')

subdir('core')
subdir('chart')
subdir('cli')
subdir('probe')
if get_option('gui')
  subdir('app')
endif
