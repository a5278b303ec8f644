/* The source that reads a revision of a database, on demand. */

#include "config.h"

#include "base/keep-error-private.h"
#include "model/keep-record-private.h"
#include "storage/keep-chunk-codec-private.h"
#include "storage/keep-pack-private.h"
#include "storage/keep-stored-source-private.h"
#include "storage/sqlite/keep-database-private.h"
#include "storage/sqlite/keep-encoding-private.h"
#include "storage/sqlite/keep-revision-private.h"
#include "storage/sqlite/keep-row-content-private.h"
#include "storage/sqlite/keep-tables-private.h"

G_DECLARE_FINAL_TYPE (KeepDatabaseSource, keep_database_source, KEEP, DATABASE_SOURCE, GObject)

struct _KeepDatabaseSource
{
  GObject parent_instance;
  KeepSourceInfo info;
  KeepRevision *revision;
  KeepSpotIndex spots; /* for a profile that places records elsewhere than the stored rows say */
};

static KeepRevision *
get_revision (KeepSource *source)
{
  return ((KeepDatabaseSource *) source)->revision;
}

static const KeepSourceInfo *
get_info (KeepSource *source)
{
  return &((KeepDatabaseSource *) source)->info;
}

static gboolean
is_pending (KeepSource *source, KeepRect cells)
{
  KeepRevision *revision = get_revision (source);

  for (guint i = 0; i < revision->contents->len; i++)
    {
      const KeepRowReference *listed = keep_summary_get (revision->contents, i);
      g_autoptr (KeepDecoded) summary = NULL;

      if (!keep_rect_overlaps (listed->bounds, cells))
        continue;
      summary = keep_revision_peek (revision, KEEP_ROW_SUMMARY, listed);
      if (summary == NULL)
        return TRUE;
      for (guint j = 0; j < summary->summary->len; j++)
        {
          const KeepRowReference *reference = keep_summary_get (summary->summary, j);
          gboolean is_wanted = keep_rect_overlaps (reference->bounds, cells);
          g_autoptr (KeepDecoded) row =
              is_wanted ? keep_revision_peek (revision,
                                              listed->number > 0 ? KEEP_ROW_CHUNK : KEEP_ROW_RECORD,
                                              reference)
                        : NULL;

          if (is_wanted && row == NULL)
            return TRUE;
        }
    }
  return FALSE;
}

static KeepChunkSummary
sum_up_chunk (const KeepRowReference *reference, KeepLayer layer)
{
  KeepRect bounds = reference->bounds;
  guint last = KEEP_CHUNK_SIZE - 1;

  return (KeepChunkSummary){ keep_chunk_key_from_number (reference->number, layer),
                             reference->count,
                             bounds.x & last,
                             bounds.y & last,
                             (bounds.x + bounds.width - 1) & last,
                             (bounds.y + bounds.height - 1) & last };
}

static GArray *
list_chunks (KeepSource *source, KeepLayer layer, KeepRect cells, GError **error)
{
  KeepRevision *revision = get_revision (source);
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (KeepChunkSummary));

  for (guint i = 0; i < revision->contents->len; i++)
    {
      const KeepRowReference *listed = keep_summary_get (revision->contents, i);
      KeepLayer its_layer = keep_legend_get_layer (revision->metadata.legend,
                                                   keep_district_number_get_slot (listed->number));
      g_autoptr (KeepDecoded) district = NULL;

      if (listed->number < 0 || (layer != KEEP_ALL_LAYERS && layer != its_layer) ||
          !keep_rect_overlaps (listed->bounds, cells))
        continue;
      district = keep_revision_load (revision, KEEP_ROW_SUMMARY, listed, error);
      if (district == NULL)
        return NULL;
      for (guint j = 0; j < district->summary->len; j++)
        if (keep_rect_overlaps (keep_summary_get (district->summary, j)->bounds, cells))
          {
            KeepChunkSummary summary =
                sum_up_chunk (keep_summary_get (district->summary, j), its_layer);

            g_array_append_val (found, summary);
          }
    }
  return g_steal_pointer (&found);
}

static gboolean
measure_layer (
    KeepSource *source, KeepLayer layer, guint64 *n_edits, KeepRect *bounds, GError **error)
{
  KeepRevision *revision = get_revision (source);
  guint slot = keep_legend_find_slot (revision->metadata.legend, layer);

  for (guint i = 0; i < revision->contents->len; i++)
    {
      const KeepRowReference *listed = keep_summary_get (revision->contents, i);

      if (listed->number < 0 ||
          (layer != KEEP_ALL_LAYERS && keep_district_number_get_slot (listed->number) != slot))
        continue;
      *n_edits += listed->count;
      *bounds = keep_rect_union (*bounds, listed->bounds);
    }
  return TRUE;
}

static KeepChunk *
read_either (KeepRevision *revision, KeepChunkKey key, gboolean wants_sketch, GError **error)
{
  guint slot = keep_legend_find_slot (revision->metadata.legend, key.layer);
  gint64 number = keep_chunk_key_to_number (key, slot % KEEP_MAX_SLOTS);
  const KeepRowReference *listed =
      slot != KEEP_NO_SLOT
          ? keep_summary_find (revision->contents, keep_chunk_number_get_district (number))
          : NULL;
  g_autoptr (KeepDecoded) district =
      listed != NULL ? keep_revision_load (revision, KEEP_ROW_SUMMARY, listed, error) : NULL;
  const KeepRowReference *reference =
      district != NULL ? keep_summary_find (district->summary, number) : NULL;
  g_autoptr (KeepDecoded) whole = NULL;
  KeepChunk *sketch;

  if (reference == NULL)
    return listed == NULL || district != NULL ? keep_chunk_new_empty (key) : NULL;
  if (!wants_sketch)
    {
      whole = keep_revision_load (revision, KEEP_ROW_CHUNK, reference, error);
      return whole != NULL ? keep_chunk_ref (whole->chunk) : NULL;
    }
  sketch = keep_chunk_unpack (key, reference->note);
  if (sketch == NULL)
    keep_set_row_damaged (error, revision->connection, KEEP_ROW_SUMMARY, listed);
  return sketch;
}

static KeepChunk *
read_chunk (KeepSource *source, KeepChunkKey key, GError **error)
{
  return read_either (get_revision (source), key, FALSE, error);
}

static KeepChunk *
read_sketch (KeepSource *source, KeepChunkKey key, GError **error)
{
  return read_either (get_revision (source), key, TRUE, error);
}

/* Reads the records that are not cached under one read lock, which is given up after each group so
 * that a writer need not wait long. */
static gboolean
read_group (KeepRevision *revision,
            const KeepRowReference *listed,
            guint first,
            KeepKind kind,
            GPtrArray *records,
            GError **error)
{
  g_autoptr (KeepDecoded) decoded = keep_revision_load (revision, KEEP_ROW_SUMMARY, listed, error);
  KeepSummary *group = decoded != NULL ? decoded->summary : NULL;
  gboolean is_held = FALSE;
  guint i;

  if (group == NULL)
    return FALSE;
  for (i = first; i < group->len; i++)
    {
      g_autoptr (KeepDecoded) row =
          keep_revision_peek (revision, KEEP_ROW_RECORD, keep_summary_get (group, i));

      if (row == NULL && !is_held)
        is_held = keep_revision_hold (revision, error);
      if (row == NULL && is_held)
        row = keep_revision_load (revision, KEEP_ROW_RECORD, keep_summary_get (group, i), error);
      if (row == NULL)
        break;
      g_ptr_array_add (records, keep_record_dup_as_kind (row->record, kind));
    }
  if (is_held)
    {
      keep_revision_release (revision);
      keep_revision_make_way (revision);
    }
  return i >= group->len;
}

/* The database's own number for a kind of the profile. */
static KeepKind
find_stored_kind (KeepSource *source, KeepKind kind)
{
  return keep_legend_find_kind (get_revision (source)->metadata.legend, get_info (source)->profile,
                                kind);
}

static gboolean
is_group_of (const KeepRowReference *listed, KeepKind kind)
{
  return listed->number < 0 && keep_record_group_number_get_kind (listed->number) == kind;
}

static GPtrArray *
fail_to_list (KeepRevision *revision, GError **error)
{
  keep_set_row_damaged (error, revision->connection, KEEP_ROW_SUMMARY, &(KeepRowReference){ 0 });
  return NULL;
}

static GPtrArray *
list_records (KeepSource *source, KeepKind kind, GError **error)
{
  KeepRevision *revision = get_revision (source);
  g_autoptr (GPtrArray) records = keep_record_list_new ();
  KeepKind stored = find_stored_kind (source, kind);

  for (guint i = 0; i < revision->contents->len; i++)
    {
      const KeepRowReference *listed = keep_summary_get (revision->contents, i);

      if (is_group_of (listed, stored) && !read_group (revision, listed, 0, kind, records, error))
        return NULL;
    }
  g_ptr_array_sort (records, keep_record_compare);
  return records->len == get_info (source)->n_records[kind] ? g_steal_pointer (&records)
                                                            : fail_to_list (revision, error);
}

/* The rest of one group. */
static GPtrArray *
list_batch (KeepSource *source, KeepKind kind, guint64 first, GError **error)
{
  KeepRevision *revision = get_revision (source);
  g_autoptr (GPtrArray) records = keep_record_list_new ();
  KeepKind stored = find_stored_kind (source, kind);

  for (guint i = 0; i < revision->contents->len; i++)
    {
      const KeepRowReference *listed = keep_summary_get (revision->contents, i);

      if (!is_group_of (listed, stored))
        continue;
      if (first >= (guint64) listed->count)
        first -= listed->count;
      else if (read_group (revision, listed, (guint) first, kind, records, error))
        break;
      else
        return NULL;
    }
  return records->len > 0 ? g_steal_pointer (&records) : fail_to_list (revision, error);
}

static gboolean
list_handles (KeepSource *source, KeepKind kind, GArray *handles, GError **error)
{
  KeepRevision *revision = get_revision (source);
  KeepKind stored = find_stored_kind (source, kind);

  for (guint i = 0; i < revision->contents->len; i++)
    {
      const KeepRowReference *listed = keep_summary_get (revision->contents, i);
      g_autoptr (KeepDecoded) group = NULL;

      if (!is_group_of (listed, stored))
        continue;
      group = keep_revision_load (revision, KEEP_ROW_SUMMARY, listed, error);
      if (group == NULL)
        return FALSE;
      for (guint j = 0; j < group->summary->len; j++)
        g_array_append_vals (handles,
                             &(KeepHandle){ keep_handle_with_kind (
                                 keep_summary_get (group->summary, j)->number, kind) },
                             1);
    }
  return TRUE;
}

static gboolean
read_record (KeepSource *source, KeepHandle handle, KeepRecord **record, GError **error)
{
  KeepKind stored = find_stored_kind (source, keep_handle_get_kind (handle));
  g_autoptr (KeepRecord) found = NULL;
  gboolean is_read =
      stored == KEEP_NO_KIND ||
      keep_revision_find_record (get_revision (source), keep_handle_with_kind (handle, stored),
                                 &found, error);

  *record = found != NULL ? keep_record_dup_as_kind (found, keep_handle_get_kind (handle)) : NULL;
  return is_read;
}

static gboolean
find_spots (KeepSource *source,
            KeepProfile *profile,
            KeepKind kind,
            KeepRect cells,
            GArray *found,
            GError **error)
{
  KeepRevision *revision = get_revision (source);
  KeepKind stored = find_stored_kind (source, kind);

  if (get_info (source)->n_records[kind] == 0)
    return TRUE;
  if (revision->metadata.placement !=
      keep_profile_hash_placement (profile, revision->metadata.legend))
    return keep_spot_index_find (&((KeepDatabaseSource *) source)->spots, source, profile, kind,
                                 cells, found, error);

  for (guint i = 0; i < revision->contents->len; i++)
    {
      const KeepRowReference *listed = keep_summary_get (revision->contents, i);
      g_autoptr (KeepDecoded) group = NULL;

      if (!is_group_of (listed, stored) || !keep_rect_overlaps (listed->bounds, cells))
        continue;
      group = keep_revision_load (revision, KEEP_ROW_SUMMARY, listed, error);
      if (group == NULL)
        return FALSE;
      for (guint j = 0; j < group->summary->len; j++)
        {
          const KeepRowReference *reference = keep_summary_get (group->summary, j);

          if (keep_rect_overlaps (reference->bounds, cells))
            g_array_append_vals (
                found,
                &(KeepSpot){ keep_handle_with_kind (reference->number, kind), reference->bounds },
                1);
        }
    }
  return TRUE;
}

static void
source_iface_init (KeepSourceInterface *iface)
{
  iface->get_info = get_info;
  iface->is_pending = is_pending;
  iface->list_chunks = list_chunks;
  iface->measure_layer = measure_layer;
  iface->read_chunk = read_chunk;
  iface->read_sketch = read_sketch;
  iface->list_records = list_records;
  iface->list_batch = list_batch;
  iface->list_handles = list_handles;
  iface->read_record = read_record;
  iface->find_spots = find_spots;
}

static KeepSourceIdentity
get_identity (KeepSource *source)
{
  const KeepRevision *revision = get_revision (source);

  return (KeepSourceIdentity){ revision->metadata.lineage, revision->header->checksum };
}

static guint
prepare (KeepSource *source, KeepSnapshot *snapshot, guint most)
{
  return keep_revision_encode_ahead (get_revision (source), snapshot, most);
}

static void
open_connection (KeepSource *source)
{
  if (keep_revision_hold (get_revision (source), NULL))
    keep_revision_release (get_revision (source));
}

static void
close_connection (KeepSource *source)
{
  keep_revision_disconnect (get_revision (source));
}

static void
stored_source_iface_init (KeepStoredSourceInterface *iface)
{
  iface->get_identity = get_identity;
  iface->prepare = prepare;
  iface->connect = open_connection;
  iface->disconnect = close_connection;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (KeepDatabaseSource,
                               keep_database_source,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (KEEP_TYPE_SOURCE, source_iface_init)
                                   G_IMPLEMENT_INTERFACE (KEEP_TYPE_STORED_SOURCE,
                                                          stored_source_iface_init))

static void
keep_database_source_finalize (GObject *object)
{
  KeepDatabaseSource *self = KEEP_DATABASE_SOURCE (object);

  keep_spot_index_clear (&self->spots);
  keep_revision_free (self->revision);
  g_clear_object (&self->info.profile);
  G_OBJECT_CLASS (keep_database_source_parent_class)->finalize (object);
}

static void
keep_database_source_class_init (KeepDatabaseSourceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_database_source_finalize;
}

static void
keep_database_source_init (KeepDatabaseSource *self)
{
  keep_spot_index_init (&self->spots);
}

/* Takes @revision. @profile has all of its kinds; without one, the source can only be verified.
 * @newer_layout is the database's if that is newer than ours, and else 0. */
KeepSource *
keep_database_source_new (KeepRevision *revision, KeepProfile *profile, gint64 newer_layout)
{
  KeepDatabaseSource *self = g_object_new (keep_database_source_get_type (), NULL);

  self->revision = revision;
  self->info = (KeepSourceInfo){ revision->header_text, .n_edits = revision->metadata.n_edits,
                                 .last_serial = revision->metadata.last_serial,
                                 .newer_layout = newer_layout };
  g_set_object (&self->info.profile, profile);
  for (KeepKind kind = 0; profile != NULL && kind < keep_profile_count_kinds (profile); kind++)
    {
      KeepKind stored = find_stored_kind (KEEP_SOURCE (self), kind);

      self->info.n_records[kind] =
          stored != KEEP_NO_KIND ? revision->metadata.n_records[stored] : 0;
    }
  return KEEP_SOURCE (self);
}

/* NULL for a source of another type. */
KeepRevision *
keep_database_source_get_revision (KeepSource *source)
{
  return KEEP_IS_DATABASE_SOURCE (source) ? get_revision (source) : NULL;
}
