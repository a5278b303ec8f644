lib_sources += files(
  'keep-field.c',
  'keep-filter-match.c',
  'keep-filter-parse.c',
  'keep-query.c',
)
