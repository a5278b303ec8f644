lib_ui_sources += files(
  'keep-layer-settings.c',
  'keep-look-settings.c',
  'keep-new-blueprint.c',
  'keep-palette-tiles.c',
  'keep-record-settings.c',
  'keep-sheet-guess.c',
  'keep-tile-ids.c',
  'keep-tile-settings.c',
  'keep-tileset-settings.c',
  'keep-typed.c',
)
