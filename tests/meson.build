test_env = environment({
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'LC_ALL': 'C.UTF-8',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  'PYTHONPATH': meson.current_source_dir(),
  'PYTHONDONTWRITEBYTECODE': '1',
  'TILEKEEP': tilekeep.full_path(),
})

support = static_library('support', 'core/support.c', 'core/random-room.c', 'core/diff/versions.c',
  'core/edit/forms.c', 'core/host/game.c', 'core/repair/random-save.c', 'core/server/served.c',
  'core/layout/saves.c', 'core/looks/looks-model.c',
  dependencies: lib_deps,
  include_directories: lib_inc,
)

core_tests = [
  'base/test-wording.c',
  'build/test-build-layouts.c',
  'build/test-build.c',
  'build/test-cell-data.c',
  'build/test-drawn.c',
  'check/test-rules.c',
  'diff/test-diff-layers.c',
  'diff/test-diff-layouts.c',
  'diff/test-diff.c',
  'diff/test-goods-model.c',
  'diff/test-goods.c',
  'edit/test-canvas-edits.c',
  'edit/test-edit.c',
  'edit/test-figures.c',
  'edit/test-form-values.c',
  'edit/test-owners.c',
  'edit/test-games-figures.c',
  'edit/test-form.c',
  'edit/test-games-form.c',
  'edit/test-layer-groups.c',
  'edit/test-layers.c',
  'edit/test-options.c',
  'edit/test-other-rooms.c',
  'edit/test-placing.c',
  'edit/test-reorder.c',
  'edit/test-properties.c',
  'edit/test-slot-moves.c',
  'edit/test-stroke.c',
  'edit/test-terrain-brush.c',
  'edit/test-tools.c',
  'edit/test-typed-fields.c',
  'formats/test-tiled.c',
  'guess/test-guess-worlds.c',
  'guess/test-guess.c',
  'guess/test-profile-proposal.c',
  'host/test-host-autosave.c',
  'host/test-host-batches.c',
  'host/test-host-chunks.c',
  'host/test-host-lifetime.c',
  'host/test-rebase.c',
  'journal/test-hosted-journal.c',
  'journal/test-journal-files.c',
  'journal/test-outside-saves.c',
  'journal/test-rewind.c',
  'journal/test-rollback.c',
  'journal/test-timeline.c',
  'json/test-json.c',
  'json/test-patch.c',
  'layout/test-layout-painting.c',
  'layout/test-layout-records.c',
  'layout/test-layouts.c',
  'layout/test-random-layouts.c',
  'layout/test-reading.c',
  'looks/test-looks-model.c',
  'looks/test-looks.c',
  'looks/test-set-proposal.c',
  'migrate/test-incoming.c',
  'migrate/test-lost-version.c',
  'migrate/test-migrate.c',
  'profile/test-profile-editor.c',
  'profile/test-profile.c',
  'profile/test-terrain-marking.c',
  'query/test-field-tree.c',
  'query/test-field.c',
  'query/test-filter-model.c',
  'query/test-filter.c',
  'remote/test-remote.c',
  'render/test-afar.c',
  'render/test-render-figures.c',
  'render/test-render-layers.c',
  'render/test-render-stack.c',
  'render/test-render.c',
  'repair/test-repair-files.c',
  'repair/test-salvage-layouts.c',
  'repair/test-salvage.c',
  'rpc/test-rpc.c',
  'search/test-columns.c',
  'search/test-completion.c',
  'search/test-folder-search.c',
  'search/test-matches-model.c',
  'server/test-protocol.c',
  'session/test-session.c',
  'settings/test-game-settings.c',
  'settings/test-sheet-guess.c',
  'storage/test-backup-policy.c',
  'storage/test-backup.c',
  'storage/test-build-file.c',
  'storage/test-contract.c',
  'storage/test-database-layers.c',
  'storage/test-database-users.c',
  'storage/test-database.c',
  'storage/test-games-files.c',
  'storage/test-last-moment.c',
  'storage/test-restore.c',
  'storage/test-store.c',
  'storage/test-verdict.c',
  'terrain/test-generators.c',
]
tsan_glib = get_option('b_sanitize') == 'thread' ? ['core/tsan-glib.c'] : []
foreach source : core_tests
  name = source.split('/test-')[1].replace('.c', '')
  program = executable('test-' + name, 'core' / source, tsan_glib,
    include_directories: 'core',
    dependencies: lib_internal_dep,
    link_with: support,
  )
  test(name, program, env: test_env, protocol: 'tap', suite: 'core', timeout: 120)
endforeach

# Without libFuzzer they are still compiled, so that they cannot rot.
foreach name : ['guesser', 'layouts', 'reader', 'salvager', 'database', 'tmx', 'tmj', 'protocol', 'journal']
  is_map = name in ['tmx', 'tmj']
  build_target('fuzz-' + name, 'fuzz/fuzz-@0@.c'.format(is_map ? 'map' : name),
    c_args: is_map ? ['-DMAP_NAME="map.@0@"'.format(name)] : [],
    target_type: get_option('fuzzers') ? 'executable' : 'static_library',
    dependencies: get_option('fuzzers') ? lib_internal_dep : lib_deps,
    include_directories: lib_inc,
    link_args: '-fsanitize=fuzzer',
  )
endforeach

faults = shared_module('faults', 'commands/faults.c',
  c_args: ['-U_FILE_OFFSET_BITS', '-U_FORTIFY_SOURCE'],
  dependencies: dependency('dl'),
)
test_env.set('TILEKEEP_FAULTS', faults.full_path())

example_game = executable('example-game', '../data/examples/game.c',
  c_args: '-UKEEP_COMPILATION',
  dependencies: libtilekeep_dep,
)

# The distribution's Python has its packages; one that comes earlier on the PATH may not.
test_python = find_program('/usr/bin/python3', 'python3')

command_tests = [
  'basics',
  'builds',
  'checking',
  'database',
  'database_users',
  'exactness',
  'faults',
  'filters',
  'git',
  'guessing',
  'identities',
  'restored_goods',
  'javascript',
  'journal_copies',
  'journal_faults',
  'journal_games',
  'layer_types',
  'layers',
  'listing',
  'log',
  'live',
  'looks',
  'lost_versions',
  'merging',
  'messages',
  'profiles',
  'released',
  'render',
  'repair',
  'repair_layouts',
  'rollback',
  'server',
  'server_builds',
  'server_batches',
  'server_layouts',
  'server_leftovers',
  'server_limits',
  'tiled',
  'tiled_copies',
  'tiled_designers',
  'tiled_layers',
  'tiled_pictures',
  'tiled_projects',
  'tiled_returns',
  'tiled_whole',
  'totals',
  'writers',
]
foreach name : command_tests
  test(name, test_python,
    args: files('commands/test_@0@.py'.format(name)),
    depends: [tilekeep, faults, example_game],
    env: test_env,
    suite: 'commands',
    timeout: 300,
  )
endforeach

# The installed API alone, as a game or a script gets it.
released_program = executable('released', 'commands/released.c',
  c_args: '-UKEEP_COMPILATION',
  dependencies: libtilekeep_dep,
)
test('released', released_program, env: test_env, protocol: 'tap', suite: 'api')
if lib_gir.length() > 0
  test('figures', find_program('../.ci/api'), args: ['--gir', lib_gir[0]], suite: 'api')
  script_env = test_env
  script_env.prepend('GI_TYPELIB_PATH', meson.project_build_root() / 'src/lib')
  script_env.prepend('LD_LIBRARY_PATH', meson.project_build_root() / 'src/lib')
  foreach name : ['python', 'python_looks', 'python_misuse']
    test(name, test_python,
      args: files('commands/test_@0@.py'.format(name)),
      depends: [tilekeep, lib_gir],
      env: script_env,
      suite: 'api',
      timeout: 300,
    )
  endforeach
endif

if get_option('editor')
  test_env.set('TILEKEEP_EDITOR', tilekeep_editor.full_path())
  # These parts of the editor need no screen.
  foreach name : ['action-ranking', 'badges', 'busy-room', 'icon-guard']
    program = executable('test-' + name, 'window/test-@0@.c'.format(name),
      include_directories: 'core',
      dependencies: editor_dep,
      link_with: support,
    )
    test(name, program, env: test_env, protocol: 'tap', suite: 'window', timeout: 120)
  endforeach
  test('icons', test_python, args: files('window/test_icons.py'), env: test_env, suite: 'window')
  window_tests = [
    'canvas',
    'comparing',
    'designing',
    'dropping',
    'editing',
    'files',
    'games',
    'inspector',
    'journal',
    'layer_types',
    'layers',
    'layout',
    'live',
    'looks',
    'maps',
    'names',
    'objects',
    'problems',
    'repair',
    'settings',
    'sidebar',
    'table',
    'terrain_brush',
    'tree',
    'village',
  ]
  foreach name : window_tests
    test(name, find_program('window/in-display.sh'),
      args: [test_python.full_path(), files('window/test_@0@.py'.format(name))],
      depends: [tilekeep, tilekeep_editor, editor_schemas],
      env: test_env,
      is_parallel: false,
      suite: 'window',
      timeout: 600,
    )
  endforeach
endif

benchmarks = {
  'generators': executable('benchmark-generate', 'benchmarks/generate.c', dependencies: lib_internal_dep),
  'brush': executable('benchmark-brush', 'benchmarks/brush.c', dependencies: lib_internal_dep),
  'database': [],
  'diff': [],
  'host': executable('benchmark-host', 'benchmarks/host.c', dependencies: [lib_internal_dep, dependency('dl')]),
  'journal': executable('benchmark-journal', 'benchmarks/journal.c', dependencies: lib_internal_dep),
  'layouts': [],
  'live': [],
  'load': [],
  'looks': [],
  'render': [],
  'scaling': [],
  'tiled': [],
  'repair': [],
}
if get_option('editor')
  benchmarks += {
    'lists': executable('benchmark-list', 'benchmarks/list.c', dependencies: editor_dep),
    'actions': executable('benchmark-action', 'benchmarks/action.c', 'benchmarks/holds.c',
                          'benchmarks/inspector-steps.c', 'benchmarks/widget-steps.c',
                          dependencies: editor_dep),
    'frames': executable('benchmark-frame', 'benchmarks/frame.c', dependencies: editor_dep),
  }
  benchmarks += {'looks': benchmarks['frames']}
  benchmarks += {'designing': benchmarks['actions']}
endif
foreach name, programs : benchmarks
  benchmark(name, test_python,
    args: [files('benchmarks/@0@.py'.format(name)), programs],
    depends: tilekeep,
    env: {
      'GSK_RENDERER': 'cairo',
      'GSETTINGS_BACKEND': 'memory',
      'GSETTINGS_SCHEMA_DIR': meson.project_build_root() / 'src/editor',
      'GTK_A11Y': 'none',
      'TILEKEEP': tilekeep.full_path(),
      'BENCHMARK_DIR': meson.current_build_dir(),
      'PYTHONDONTWRITEBYTECODE': '1',
    },
    timeout: name in ['actions', 'journal', 'tiled'] ? 7200 : 900,
    verbose: true,
  )
endforeach
