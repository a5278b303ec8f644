lib_sources += files(
  'keep-address.c',
  'keep-overlay-reader.c',
  'keep-overlay-writer.c',
  'keep-room-reader.c',
  'keep-room-writer.c',
)
