lib_sources += files(
  'keep-methods.c',
  'keep-params.c',
  'keep-peer.c',
  'keep-porter.c',
  'keep-rpc.c',
)
