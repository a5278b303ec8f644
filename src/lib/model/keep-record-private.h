#pragma once

#include "model/keep-record.h"

static inline KeepHandle
keep_handle_new (KeepKind kind, guint64 serial)
{
  return serial << 3 | kind;
}

static inline guint64
keep_handle_get_serial (KeepHandle handle)
{
  return handle >> 3;
}

KeepRecord *keep_record_new (KeepHandle handle, GBytes *owner, KeepJson json);
KeepRecord *keep_record_new_take (KeepHandle handle, char *text);
GPtrArray *keep_record_list_new (void);
int keep_record_compare (gconstpointer a, gconstpointer b);
