/* A source that stays tied to its backend, and reads from it on demand.
 *
 * The functions below take any source. For one that is all in memory, they give the obvious answer
 * or do nothing. */

#pragma once

#include "edit/keep-change-set.h"
#include "model/keep-source-private.h"

typedef struct
{
  /* Within one lineage, a record keeps its handle from revision to revision. 0 if there is none. */
  guint64 lineage;
  /* Tells this revision from the others of its lineage. It gives no order. */
  guint64 revision;
} KeepSourceIdentity;

#define KEEP_TYPE_STORED_SOURCE (keep_stored_source_get_type ())
G_DECLARE_INTERFACE (KeepStoredSource, keep_stored_source, KEEP, STORED_SOURCE, GObject)

/* All but get_identity() are optional. The keep_source_*() of the same name says what each does. */
struct _KeepStoredSourceInterface
{
  GTypeInterface parent_iface;

  gboolean is_self_contained;

  KeepSourceIdentity (*get_identity) (KeepSource *self);
  gboolean (*shares_handles) (KeepSource *self, const KeepChangeSet *changes);
  guint (*prepare) (KeepSource *self, KeepSnapshot *snapshot, guint most);
  void (*connect) (KeepSource *self);
  void (*disconnect) (KeepSource *self);
};

KeepSourceIdentity keep_source_get_identity (KeepSource *self);
gboolean keep_source_has_lineage_of (KeepSource *self, KeepSource *other);
gboolean keep_source_shares_handles (KeepSource *self, const KeepChangeSet *changes);
gboolean keep_source_is_self_contained (KeepSource *self);
guint keep_source_prepare (KeepSource *self, KeepSnapshot *snapshot, guint most);
gboolean keep_source_needs_descriptor (KeepSource *self);
void keep_source_connect (KeepSource *self);
void keep_source_disconnect (KeepSource *self);
