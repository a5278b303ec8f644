lib_resources = gnome.compile_resources('keep-resources', 'tilekeep.gresource.xml',
  c_name: 'keep',
  extra_args: '--internal',
)

install_subdir('schemas', install_dir: get_option('datadir') / 'tilekeep')
install_subdir('js', install_dir: get_option('datadir') / 'tilekeep')
install_subdir('examples', install_dir: get_option('datadir') / 'tilekeep')

if get_option('editor')
  editor_schema = files(app_id + '.gschema.xml')
  install_data(editor_schema, install_dir: get_option('datadir') / 'glib-2.0' / 'schemas')
  install_data(app_id + '.svg',
    install_dir: get_option('datadir') / 'icons' / 'hicolor' / 'scalable' / 'apps',
  )
  gnome.post_install(glib_compile_schemas: true)
endif
