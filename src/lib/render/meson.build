lib_sources += files(
  'keep-clusters.c',
  'keep-diff-symbols.c',
  'keep-label-layout.c',
  'keep-marks.c',
  'keep-planes.c',
  'keep-render-diff.c',
  'keep-render-figures.c',
  'keep-render-labels.c',
  'keep-render-layer.c',
  'keep-render-loose.c',
  'keep-render-marks.c',
  'keep-render-records.c',
  'keep-render-sprites.c',
  'keep-render-stack.c',
  'keep-render-terrain.c',
  'keep-render-text.c',
  'keep-render.c',
  'keep-scaled-look.c',
  'keep-sheet.c',
  'keep-view.c',
)

lib_ui_sources += files(
  'keep-camera.c',
  'keep-render-value.c',
  'keep-select-seen.c',
)
