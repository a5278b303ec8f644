lib_sources += files(
  'keep-json-format.c',
  'keep-json-meaning.c',
  'keep-json-number.c',
  'keep-json-pointer.c',
  'keep-json-print.c',
  'keep-json-splice.c',
  'keep-json-string.c',
  'keep-json.c',
  'keep-outline.c',
  'keep-scanner.c',
  'keep-schema.c',
)
