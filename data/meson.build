datadir = get_option('datadir')

install_subdir('examples', install_dir: datadir / 'rankscope')
install_data('completions/rankscope-cli', install_dir: datadir / 'bash-completion/completions')
install_man('man/rankscope-cli.1')

if get_option('gui')
  translated = {'po_dir': meson.project_source_root() / 'po', 'install': true}
  i18n.merge_file(
    input: app_id + '.desktop.in', output: app_id + '.desktop', type: 'desktop',
    install_dir: datadir / 'applications', kwargs: translated)
  i18n.merge_file(
    input: app_id + '.mime.xml.in', output: app_id + '.xml',
    install_dir: datadir / 'mime/packages', kwargs: translated)
  i18n.merge_file(
    input: configure_file(
      input: app_id + '.metainfo.xml.in', output: '@PLAINNAME@',
      configuration: {'SITE_URL': get_option('site_url')}),
    output: app_id + '.metainfo.xml',
    install_dir: datadir / 'metainfo', kwargs: translated)

  install_data('icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
  install_data('icons' / app_id + '-symbolic.svg',
    install_dir: datadir / 'icons/hicolor/symbolic/apps')
  install_man('man/rankscope.1')
  install_data(app_id + '.gschema.xml', install_dir: datadir / 'glib-2.0/schemas')

  # The window finds these in the build folder too, so that it runs without being installed.
  compiled_schemas = gnome.compile_schemas(build_by_default: true,
    depend_files: app_id + '.gschema.xml')
  run_command('ln', '-sfn', meson.current_source_dir() / 'examples',
    meson.current_build_dir() / 'examples', check: true)

  meson.add_install_script('update-caches', get_option('prefix') / datadir)
endif
