/* A database numbers its layers and its further kinds itself, in the order in which they came. So
 * what it holds does not depend on the profile, or on the process, that reads it. */

#pragma once

#include "model/keep-snapshot-private.h"

#define KEEP_MAX_SLOTS 1024
#define KEEP_NO_SLOT G_MAXUINT
#define KEEP_NO_KIND ((KeepKind) KEEP_MAX_KINDS)

typedef struct
{
  GArray *layers;   /* a KeepLayer for each slot; the first is the main one */
  GPtrArray *kinds; /* the name of each, ours first */
} KeepLegend;

KeepLegend *keep_legend_new (void);
KeepLegend *keep_legend_copy (const KeepLegend *self);
void keep_legend_free (KeepLegend *self);
guint keep_legend_find_slot (const KeepLegend *self, KeepLayer layer);
KeepLayer keep_legend_get_layer (const KeepLegend *self, guint slot);
KeepKind keep_legend_find_kind (const KeepLegend *self, KeepProfile *profile, KeepKind kind);
KeepProfile *keep_legend_dup_profile (const KeepLegend *self, KeepProfile *profile, GError **error);
KeepHandle keep_handle_with_kind (KeepHandle handle, KeepKind kind);
KeepRecord *keep_record_dup_as_kind (KeepRecord *record, KeepKind kind);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepLegend, keep_legend_free)
