lib_sources += files(
  'keep-listings.c',
  'keep-live-backend.c',
  'keep-live-encoding.c',
  'keep-live-source.c',
  'keep-mirror.c',
  'keep-read-cache.c',
  'keep-remote-snapshot.c',
  'keep-remote-source.c',
)
