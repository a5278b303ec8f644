lib_sources += files(
  'keep-line-channel.c',
  'keep-rpc-client.c',
  'keep-rpc-error.c',
  'keep-socket.c',
)
