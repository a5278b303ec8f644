/* One pass over a file, which checks it and notes where its large values end. After
 * that, any stretch of their items can be read without reading what comes before. */

#pragma once

#include "base/keep-progress.h"
#include "json/keep-json.h"

/* From this many bytes on, a value is jumped over and not read again. */
#define KEEP_LARGE_VALUE 4096

/* One value of the file. */
typedef struct
{
  KeepJson key; /* absent unless it is a member */
  KeepJson value;
  guint index;   /* among its siblings */
  guint n_items; /* a text's items are its characters */
  guint owner;   /* for the caller to say whose item it is */
} KeepSample;

typedef struct
{
  GBytes *text;
  GHashTable *large;
  KeepSample root;
} KeepJsonIndex;

gboolean
keep_json_index_read (KeepJsonIndex *self, GBytes *text, KeepProgress *progress, GError **error);
void keep_json_index_clear (KeepJsonIndex *self);
void keep_json_index_add_items (const KeepJsonIndex *self,
                                const KeepSample *container,
                                guint from,
                                guint to,
                                guint owner,
                                GArray *samples);
