lib_sources += files(
  'keep-history.c',
)
