lib_sources += files(
  'keep-kind.c',
  'keep-layout-load.c',
  'keep-layout-path.c',
  'keep-profile-art.c',
  'keep-profile-commands.c',
  'keep-profile-layouts.c',
  'keep-profile-load.c',
  'keep-profile-rules.c',
  'keep-profile-versions.c',
  'keep-profile.c',
  'keep-texture.c',
  'keep-trust.c',
)
