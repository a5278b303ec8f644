lib_sources += files(
  'keep-cell-look.c',
  'keep-look-finder.c',
  'keep-look-part.c',
)
