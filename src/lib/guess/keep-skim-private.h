/* One pass over a file, which checks it and notes where its large values end. After
 * that, any stretch of their items can be read without reading what comes before. */

#pragma once

#include "base/keep-progress.h"
#include "json/keep-json.h"

/* From this many bytes on, a value is jumped over and not read again. */
#define KEEP_SKIM_LARGE 4096

/* One value of the file. */
typedef struct
{
  KeepJson key; /* absent unless it is a member */
  KeepJson value;
  guint index;   /* among its siblings */
  guint n_items; /* a text's items are its characters */
  guint owner;   /* for the caller to say whose item it is */
} KeepSpecimen;

typedef struct
{
  GBytes *text;
  GHashTable *large;
  KeepSpecimen root;
} KeepSkim;

gboolean keep_skim_read (KeepSkim *self, GBytes *text, KeepProgress *progress, GError **error);
void keep_skim_clear (KeepSkim *self);
void keep_skim_add_items (const KeepSkim *self,
                          const KeepSpecimen *container,
                          guint from,
                          guint to,
                          guint owner,
                          GArray *specimens);
