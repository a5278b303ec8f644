lib_sources += files(
  'keep-read-any.c',
)
