#pragma once

#include "model/keep-figure.h"
#include "model/keep-snapshot.h"

G_BEGIN_DECLS

/* A line from a record to one that it refers to, or one leg of the way through its points. */
typedef struct
{
  KeepVector from;
  KeepVector to;
  KeepHandle handle; /* of the record that has the field */
  gboolean is_reference;
  KeepLayer layers[2]; /* the object layers of its two ends; KEEP_MAIN_LAYER for none */
} KeepArrow;

GArray *keep_snapshot_list_arrows (KeepSnapshot *self, KeepProgress *progress, GError **error);

G_END_DECLS
