lib_resources = gnome.compile_resources('keep-resources', 'tilekeep.gresource.xml',
  c_name: 'keep',
  extra_args: '--internal',
)
