cli_sources = files(
  'cli-output.c',
  'cli-room.c',
  'command-backup.c',
  'command-check.c',
  'command-info.c',
  'command-list.c',
  'command-migrate.c',
  'command-new.c',
  'command-paint.c',
  'command-profile.c',
  'command-render.c',
  'command-repair.c',
  'command-restore.c',
  'command-tiles.c',
  'command-values.c',
  'main.c',
)

tilekeep = executable('tilekeep', cli_sources,
  dependencies: libtilekeep_dep,
  install: true,
  install_rpath: '$ORIGIN' / '..' / get_option('libdir'),
)
