lib_resources = gnome.compile_resources('keep-resources', 'tilekeep.gresource.xml',
  c_name: 'keep',
  extra_args: '--internal',
)

install_subdir('schemas', install_dir: get_option('datadir') / 'tilekeep')
install_subdir('js', install_dir: get_option('datadir') / 'tilekeep')
install_subdir('examples', install_dir: get_option('datadir') / 'tilekeep')

install_data('tilekeep.bash',
  rename: 'tilekeep',
  install_dir: get_option('datadir') / 'bash-completion' / 'completions',
)

if get_option('editor')
  editor_schema = files(app_id + '.gschema.xml')
  install_data(editor_schema, install_dir: get_option('datadir') / 'glib-2.0' / 'schemas')
  install_data(app_id + '.svg',
    install_dir: get_option('datadir') / 'icons' / 'hicolor' / 'scalable' / 'apps',
  )
  foreach kind : [['desktop', 'desktop', 'applications'], ['metainfo.xml', 'xml', 'metainfo']]
    i18n.merge_file(
      input: '@0@.@1@.in'.format(app_id, kind[0]),
      output: '@0@.@1@'.format(app_id, kind[0]),
      type: kind[1],
      po_dir: '../po',
      install: true,
      install_dir: get_option('datadir') / kind[2],
    )
  endforeach
  install_data('tilekeep.mime.xml',
    rename: 'tilekeep.xml',
    install_dir: get_option('datadir') / 'mime' / 'packages',
  )
  install_man('tilekeep-editor.1')
  gnome.post_install(
    glib_compile_schemas: true,
    update_desktop_database: find_program('update-desktop-database', required: false).found(),
    update_mime_database: find_program('update-mime-database', required: false).found(),
  )
endif
