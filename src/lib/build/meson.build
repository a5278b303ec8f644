lib_sources += files(
  'keep-build-goods.c',
  'keep-build-ids.c',
  'keep-build-place.c',
  'keep-build-room.c',
  'keep-build-text.c',
  'keep-build.c',
)
