lib_sources += files(
  'keep-call.c',
  'keep-follower.c',
  'keep-held-snapshots.c',
  'keep-listener.c',
  'keep-live-methods.c',
  'keep-message.c',
  'keep-methods.c',
  'keep-peer.c',
  'keep-server.c',
)
