lib_sources += files(
  'keep-listener.c',
  'keep-methods.c',
  'keep-params.c',
  'keep-peer.c',
  'keep-rpc.c',
)
