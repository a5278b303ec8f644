lib_sources += files(
  'keep-bindings.c',
)
