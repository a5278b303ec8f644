lib_sources += files(
  'keep-counterparts.c',
  'keep-diff-fields.c',
  'keep-diff-regions.c',
  'keep-diff-words.c',
  'keep-diff.c',
  'keep-forest.c',
  'keep-match.c',
  'keep-merge-values.c',
  'keep-merge.c',
  'keep-take.c',
)
