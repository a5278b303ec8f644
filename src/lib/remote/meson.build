lib_sources += files(
  'keep-live-backend.c',
  'keep-live-source.c',
)
