lib_sources = files('keep-builtins.c')
# Forms, cameras and the like, which only an editor needs. They are not in the shared library.
lib_ui_sources = []
subdir('base')
subdir('build')
subdir('check')
subdir('diff')
subdir('edit')
subdir('formats')
subdir('guess')
subdir('history')
subdir('host')
subdir('journal')
subdir('json')
subdir('layout')
subdir('looks')
subdir('migrate')
subdir('model')
subdir('profile')
subdir('query')
subdir('remote')
subdir('render')
subdir('repair')
subdir('rpc')
subdir('search')
subdir('server')
subdir('session')
subdir('settings')
subdir('storage')
subdir('terrain')

lib_public_deps = [
  dependency('gio-2.0', version: '>= 2.74'),
  dependency('json-glib-1.0', version: '>= 1.6'),
  dependency('cairo'),
]
lib_deps = lib_public_deps + [
  dependency('gdk-pixbuf-2.0'),
  dependency('gio-unix-2.0'),
  dependency('libarchive'),
  dependency('libdeflate'),
  dependency('libxml-2.0', include_type: 'system'),
  dependency('libxxhash', version: '>= 0.8'),
  dependency('libzstd'),
  dependency('pangocairo'),
  dependency('sqlite3', version: '>= 3.36'),
  cc.find_library('m'),
]
lib_inc = [config_inc, include_directories('.')]

lib_args = ['-DG_LOG_DOMAIN="Tilekeep"', '-fopenmp-simd']

# Our programs and tests link these archives, which are not installed, and so reach what the shared
# library hides.
lib_internal = static_library('tilekeep-internal', lib_sources, lib_resources,
  c_args: lib_args,
  c_pch: '../../build-aux/pch/pch-gio.h',
  dependencies: lib_deps,
  include_directories: lib_inc,
  gnu_symbol_visibility: 'hidden',
)
lib_ui = static_library('tilekeep-ui', lib_ui_sources,
  c_args: lib_args,
  c_pch: '../../build-aux/pch/pch-gio.h',
  dependencies: lib_deps,
  include_directories: lib_inc,
)
lib_internal_dep = declare_dependency(
  link_whole: lib_internal,
  link_with: lib_ui,
  dependencies: lib_deps,
  include_directories: lib_inc,
)

lib_headers = []
foreach line : import('fs').read('tilekeep.h').split('#ifdef KEEP_COMPILATION')[0].split('\n')
  if line.startswith('#include "')
    lib_headers += line.split('"')[1]
  endif
endforeach
install_headers(lib_headers, 'tilekeep.h', subdir: 'tilekeep', preserve_path: true)

lib_enums = gnome.mkenums('keep-enum-types',
  sources: lib_headers,
  c_template: 'keep-enum-types.c.in',
  h_template: 'keep-enum-types.h.in',
  install_header: true,
  install_dir: get_option('includedir') / 'tilekeep',
)

lib_symbols = custom_target('symbols',
  input: [lib_headers, lib_sources],
  output: 'tilekeep.map',
  command: [find_program('../../build-aux/make-symbol-map'), '@INPUT@'],
  capture: true,
)

libtilekeep = shared_library('tilekeep', lib_enums,
  link_whole: lib_internal,
  dependencies: lib_deps,
  include_directories: lib_inc,
  link_args: '-Wl,--version-script=' + lib_symbols.full_path(),
  link_depends: lib_symbols,
  version: '0.1.0',
  install: true,
)
# What a game gets: the installed API alone.
libtilekeep_dep = declare_dependency(
  link_with: libtilekeep,
  sources: lib_enums[1],
  dependencies: lib_public_deps + cc.find_library('m'),
  include_directories: lib_inc,
)

lib_gir = []
if dependency('gobject-introspection-1.0', required: get_option('introspection')).found()
  lib_gir = gnome.generate_gir(libtilekeep,
    sources: [lib_sources, lib_headers, lib_enums],
    namespace: 'Keep',
    nsversion: '0',
    identifier_prefix: 'Keep',
    symbol_prefix: 'keep',
    header: 'tilekeep.h',
    export_packages: 'tilekeep',
    includes: ['Gio-2.0', 'Json-1.0', 'cairo-1.0'],
    extra_args: '--quiet',
    fatal_warnings: get_option('werror'),
    install: true,
  )
endif

pkgconfig.generate(
  name: 'tilekeep',
  description: 'Rooms of 2D games with persistent worlds',
  libraries: ['-L${libdir}', '-ltilekeep'],
  requires: lib_public_deps,
  subdirs: 'tilekeep',
)
