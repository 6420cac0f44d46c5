# After changing the sources' text: meson compile -C BUILD rankscope-update-po
if find_program('msgfmt', required: get_option('gui')).found()
  i18n.gettext('rankscope', preset: 'glib', args: ['--keyword=g_dngettext:2,3', '--add-location=file'])
endif
