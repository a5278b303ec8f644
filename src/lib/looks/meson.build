lib_sources += files(
  'keep-look-finder.c',
  'keep-look-part.c',
)
