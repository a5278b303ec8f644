lib_sources += files(
  'keep-link.c',
  'keep-wire.c',
)
