lib_sources += files(
  'keep-chore.c',
  'keep-discard.c',
  'keep-error.c',
  'keep-file-watch.c',
  'keep-file.c',
  'keep-gzip.c',
  'keep-object.c',
  'keep-progress.c',
  'keep-rect.c',
  'keep-region-shapes.c',
  'keep-region.c',
  'keep-secrets.c',
  'keep-shared-text.c',
  'keep-text.c',
  'keep-time.c',
  'keep-wording.c',
)
lib_ui_sources += files('keep-job.c')
