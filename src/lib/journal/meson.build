lib_sources += files(
  'keep-journal-read.c',
  'keep-journal-time.c',
  'keep-journal.c',
  'keep-record-order.c',
  'keep-record-tracker.c',
  'keep-rewind.c',
)
