documentation = get_option('documentation').require(lib_gir.length() > 0,
  error_message: 'The reference is made from the introspection data',
)
gi_docgen = find_program('gi-docgen', required: documentation)

if gi_docgen.found()
  reference_config = configure_file(
    input: 'tilekeep.toml.in',
    output: 'tilekeep.toml',
    configuration: {'VERSION': meson.project_version()},
  )
  custom_target('reference',
    input: [reference_config, lib_gir[0]],
    output: 'libtilekeep',
    command: [
      gi_docgen, 'generate', '--quiet', '--fatal-warnings', '--no-namespace-dir',
      '--config=@INPUT0@', '--output-dir=@OUTPUT@', '@INPUT1@',
    ],
    install: true,
    install_dir: get_option('datadir') / 'doc',
  )
endif
