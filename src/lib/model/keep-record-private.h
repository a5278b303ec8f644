#pragma once

#include "model/keep-record.h"

static inline KeepHandle
keep_handle_new (KeepKind kind, guint64 serial)
{
  if (kind < KEEP_N_OWN_KINDS)
    return serial << 3 | kind;
  return (guint64) (kind - KEEP_N_OWN_KINDS) << KEEP_HANDLE_KIND_SHIFT | serial << 3 | 7;
}

static inline guint64
keep_handle_get_serial (KeepHandle handle)
{
  return (handle & ((G_GUINT64_CONSTANT (1) << KEEP_HANDLE_KIND_SHIFT) - 1)) >> 3;
}

KeepRecord *keep_record_new (KeepHandle handle, GBytes *owner, KeepJson json);
KeepRecord *keep_record_new_take (KeepHandle handle, char *text);
GPtrArray *keep_record_list_new (void);
int keep_record_compare (gconstpointer a, gconstpointer b);
