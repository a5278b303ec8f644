#include "config.h"

#include "storage/keep-stored-source-private.h"

G_DEFINE_INTERFACE (KeepStoredSource, keep_stored_source, KEEP_TYPE_SOURCE)

static void
keep_stored_source_default_init (KeepStoredSourceInterface *iface)
{
}

static const KeepStoredSourceInterface *
get_interface (KeepSource *self)
{
  static const KeepStoredSourceInterface in_memory = { .is_self_contained = TRUE };

  return KEEP_IS_STORED_SOURCE (self) ? KEEP_STORED_SOURCE_GET_IFACE (self) : &in_memory;
}

KeepSourceIdentity
keep_source_get_identity (KeepSource *self)
{
  const KeepStoredSourceInterface *iface = get_interface (self);

  return iface->get_identity != NULL ? iface->get_identity (self) : (KeepSourceIdentity){ 0 };
}

/* Whether both are revisions of one lineage. */
gboolean
keep_source_has_lineage_of (KeepSource *self, KeepSource *other)
{
  guint64 lineage = keep_source_get_identity (self).lineage;

  return lineage != 0 && lineage == keep_source_get_identity (other).lineage;
}

/* Whether the later revisions of this lineage know the records that @changes alter by the same
 * handles. @changes were made to this source. */
gboolean
keep_source_shares_handles (KeepSource *self, const KeepChangeSet *changes)
{
  const KeepStoredSourceInterface *iface = get_interface (self);

  if (iface->shares_handles != NULL)
    return iface->shares_handles (self, changes);
  return keep_source_get_identity (self).lineage != 0;
}

/* Whether all of it can still be read after another program has saved the room. */
gboolean
keep_source_is_self_contained (KeepSource *self)
{
  return get_interface (self)->is_self_contained;
}

/* Does ahead of time some of the work that a commit of @snapshot needs, for at most @most chunks.
 * Returns for how many it did. */
guint
keep_source_prepare (KeepSource *self, KeepSnapshot *snapshot, guint most)
{
  const KeepStoredSourceInterface *iface = get_interface (self);

  return iface->prepare != NULL ? iface->prepare (self, snapshot, most) : 0;
}

/* Whether it keeps a file descriptor open between reads, which keep_source_disconnect() frees. */
gboolean
keep_source_needs_descriptor (KeepSource *self)
{
  return get_interface (self)->disconnect != NULL;
}

/* Opens the descriptor now, so that the next read does not have to. */
void
keep_source_connect (KeepSource *self)
{
  const KeepStoredSourceInterface *iface = get_interface (self);

  if (iface->connect != NULL)
    iface->connect (self);
}

/* Gives up the descriptor until the next read. */
void
keep_source_disconnect (KeepSource *self)
{
  const KeepStoredSourceInterface *iface = get_interface (self);

  if (iface->disconnect != NULL)
    iface->disconnect (self);
}
