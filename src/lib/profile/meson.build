lib_sources += files(
  'keep-kind.c',
  'keep-profile-art.c',
  'keep-profile-commands.c',
  'keep-profile-load.c',
  'keep-profile-rules.c',
  'keep-profile-versions.c',
  'keep-profile.c',
  'keep-texture.c',
  'keep-trust.c',
)
