lib_sources += files(
  'keep-build-goods.c',
  'keep-build-ids.c',
  'keep-build-place.c',
  'keep-build-room.c',
  'keep-build-text.c',
  'keep-build-turn.c',
  'keep-build.c',
  'keep-figure-turn.c',
)

lib_ui_sources += files('keep-build-repeat.c', 'keep-region-turn.c')
