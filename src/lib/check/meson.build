lib_sources += files(
  'keep-check-meaning.c',
  'keep-check-secrets.c',
  'keep-check-shape.c',
  'keep-check-terrain.c',
  'keep-check-values.c',
  'keep-check-versions.c',
  'keep-check.c',
  'keep-fixes.c',
  'keep-profile-draft.c',
  'keep-profile-file.c',
  'keep-report.c',
  'keep-rules.c',
)
