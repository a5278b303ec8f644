lib_ui_sources += files(
  'keep-draft-writer.c',
  'keep-draft.c',
  'keep-file-guard.c',
  'keep-opening.c',
  'keep-profile-editor.c',
  'keep-provisional-profile.c',
  'keep-reload.c',
  'keep-reloader.c',
  'keep-session-state.c',
  'keep-session.c',
)
