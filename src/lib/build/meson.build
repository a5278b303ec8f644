lib_sources += files(
  'keep-build-ids.c',
  'keep-build-place.c',
  'keep-build-text.c',
  'keep-build.c',
)
