lib_sources = []
subdir('base')
subdir('bindings')
subdir('build')
subdir('check')
subdir('diff')
subdir('edit')
subdir('formats')
subdir('guess')
subdir('host')
subdir('json')
subdir('layout')
subdir('migrate')
subdir('model')
subdir('profile')
subdir('query')
subdir('remote')
subdir('render')
subdir('repair')
subdir('rpc')
subdir('server')
subdir('storage')
subdir('terrain')

lib_public_deps = [
  dependency('gio-2.0', version: '>= 2.74'),
  dependency('json-glib-1.0', version: '>= 1.6'),
  dependency('cairo'),
]
lib_deps = lib_public_deps + [
  dependency('gdk-pixbuf-2.0'),
  dependency('libarchive'),
  dependency('libxml-2.0', include_type: 'system'),
  dependency('libxxhash', version: '>= 0.8'),
  dependency('libzstd'),
  dependency('pangocairo'),
  dependency('sqlite3', version: '>= 3.36'),
  cc.find_library('m'),
]
lib_inc = [config_inc, include_directories('.')]

# The tests link this one, so that they can reach what the shared library hides.
lib_internal = static_library('tilekeep-internal', lib_sources, lib_resources,
  c_args: ['-DG_LOG_DOMAIN="Tilekeep"', '-fopenmp-simd'],
  dependencies: lib_deps,
  include_directories: lib_inc,
  gnu_symbol_visibility: 'hidden',
)
lib_internal_dep = declare_dependency(
  link_whole: lib_internal,
  dependencies: lib_deps,
  include_directories: lib_inc,
)

libtilekeep = shared_library('tilekeep',
  link_whole: lib_internal,
  dependencies: lib_deps,
  version: '0.1.0',
  install: true,
)
libtilekeep_dep = declare_dependency(
  link_with: libtilekeep,
  dependencies: lib_public_deps + cc.find_library('m'),
  include_directories: lib_inc,
)

lib_headers = [
  'base/keep-api.h',
  'base/keep-error.h',
  'base/keep-progress.h',
  'base/keep-rect.h',
  'base/keep-region.h',
  'base/keep-secrets.h',
  'base/keep-text.h',
  'base/keep-time.h',
  'bindings/keep-bindings.h',
  'build/keep-build.h',
  'check/keep-profile-proposal.h',
  'check/keep-report.h',
  'diff/keep-diff.h',
  'diff/keep-merge.h',
  'diff/keep-restore.h',
  'edit/keep-change-set.h',
  'edit/keep-edit-layers.h',
  'edit/keep-form.h',
  'edit/keep-history.h',
  'edit/keep-paint.h',
  'edit/keep-selection.h',
  'edit/keep-stroke.h',
  'edit/keep-transaction.h',
  'formats/keep-csv.h',
  'formats/tiled/keep-tiled.h',
  'guess/keep-guess.h',
  'host/keep-host.h',
  'host/keep-hosted-room.h',
  'json/keep-json.h',
  'migrate/keep-migrate.h',
  'model/keep-base.h',
  'model/keep-layers.h',
  'model/keep-part.h',
  'model/keep-record.h',
  'model/keep-room.h',
  'model/keep-snapshot.h',
  'model/keep-statistics.h',
  'model/keep-version.h',
  'profile/keep-kind.h',
  'profile/keep-layout.h',
  'profile/keep-profile.h',
  'query/keep-column.h',
  'query/keep-field-tree.h',
  'query/keep-field.h',
  'query/keep-filter.h',
  'query/keep-query.h',
  'render/keep-camera.h',
  'render/keep-render.h',
  'repair/keep-repair.h',
  'rpc/keep-rpc-client.h',
  'storage/backup/keep-auto-backup.h',
  'storage/backup/keep-backup.h',
  'storage/backup/keep-zip.h',
  'storage/file/keep-build-file.h',
  'storage/keep-draft.h',
  'storage/keep-reload.h',
  'storage/keep-store.h',
  'storage/keep-table-merge.h',
  'storage/keep-verdict.h',
  'terrain/keep-generator.h',
  'terrain/keep-terrain.h',
  'tilekeep.h',
]
install_headers(lib_headers, subdir: 'tilekeep', preserve_path: true)

if dependency('gobject-introspection-1.0', required: get_option('introspection')).found()
  gnome.generate_gir(libtilekeep,
    sources: [lib_sources, lib_headers],
    namespace: 'Keep',
    nsversion: '0',
    identifier_prefix: 'Keep',
    symbol_prefix: 'keep',
    header: 'tilekeep.h',
    export_packages: 'tilekeep',
    includes: ['Gio-2.0', 'Json-1.0', 'cairo-1.0'],
    extra_args: '--quiet',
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
