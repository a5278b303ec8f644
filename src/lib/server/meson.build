lib_sources += files(
  'keep-follower.c',
  'keep-listener.c',
  'keep-methods.c',
  'keep-params.c',
  'keep-peer.c',
  'keep-rpc.c',
  'keep-server.c',
)
