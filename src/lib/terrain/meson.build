lib_sources += files(
  'keep-command-generator.c',
  'keep-generator.c',
  'keep-land-caves.c',
  'keep-land-overworld.c',
  'keep-land-simple.c',
  'keep-land.c',
  'keep-noise.c',
  'keep-pipe.c',
  'keep-tile-text.c',
  'keep-tiles.c',
  'keep-world.c',
)
