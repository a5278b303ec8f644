lib_resources = gnome.compile_resources('keep-resources', 'tilekeep.gresource.xml',
  c_name: 'keep',
  extra_args: '--internal',
)

if get_option('editor')
  editor_schema = files(app_id + '.gschema.xml')
  install_data(editor_schema, install_dir: get_option('datadir') / 'glib-2.0' / 'schemas')
  install_data(app_id + '.svg',
    install_dir: get_option('datadir') / 'icons' / 'hicolor' / 'scalable' / 'apps',
  )
  gnome.post_install(glib_compile_schemas: true)
endif
