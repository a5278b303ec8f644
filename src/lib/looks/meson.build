lib_sources += files(
  'keep-cell-look.c',
  'keep-look-finder.c',
  'keep-look-part.c',
)

lib_ui_sources += files(
  'keep-arrangement.c',
  'keep-block-colors.c',
  'keep-set-preview.c',
  'keep-set-proposal.c',
)
