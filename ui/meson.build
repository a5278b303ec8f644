editor_resources = gnome.compile_resources('editor-resources', 'editor.gresource.xml',
  source_dir: '../data',
  c_name: 'editor',
)
