#include "config.h"

#include "edit/keep-id-index.h"

#define RECORDS_PER_REPORT 1024

/* The main thread may be the one to free it, so it is three blocks, however many records it has. */
struct _KeepIdIndex
{
  GStringChunk *texts;
  GArray *refs;
  GHashTable *places; /* from an id to its place in refs, plus 1 */
  guint64 digest;
  KeepHandle handle; /* of the record that is being indexed */
};

static char *
dup_id (const KeepPart *part)
{
  return keep_json_dup_text (
      keep_profile_find_field (part->profile, part->kind, part->json, KEEP_ROLE_ID));
}

static void
add_key (KeepIdIndex *self, const char *key, const KeepPart *part)
{
  KeepPartRef ref = { self->handle, g_string_chunk_insert (self->texts, part->pointer) };

  self->digest =
      (self->digest * 31 + g_str_hash (key)) * 31 + g_str_hash (part->pointer) + ref.handle;
  g_array_append_val (self->refs, ref);
  g_hash_table_insert (self->places, g_string_chunk_insert (self->texts, key),
                       GUINT_TO_POINTER (self->refs->len));
}

/* A game may number each kind by itself, so a record is also filed under its blueprint. No id has
 * the separator, which is not UTF-8. */
static char *
dup_key_in_blueprint (const char *blueprint, const char *id)
{
  return g_strconcat (blueprint, "\xff", id, NULL);
}

/* Records of two kinds may share an id. A player's counts, since owners are players. */
static void
add_part (const KeepPart *part, gpointer user_data)
{
  KeepIdIndex *self = user_data;
  g_autofree char *id = dup_id (part);
  const KeepBlueprint *blueprint =
      id != NULL && keep_profile_has_typed_fields (part->profile)
          ? keep_profile_find_blueprint (part->profile, part->kind, part->json)
          : NULL;
  g_autofree char *key = blueprint != NULL ? dup_key_in_blueprint (blueprint->name, id) : NULL;

  if (id != NULL && (part->kind == KEEP_KIND_PLAYERS || !g_hash_table_contains (self->places, id)))
    add_key (self, id, part);
  if (key != NULL && !g_hash_table_contains (self->places, key))
    add_key (self, key, part);
}

/* Most entities of our format have no id, and this is far quicker than a look-up. */
static gboolean
may_have_id (KeepProfile *profile, const KeepRecord *record)
{
  KeepJson json = keep_record_get_json (record);

  return keep_profile_kind_needs_id (profile, keep_record_get_kind (record)) ||
         (!keep_profile_has_games_layout (profile) &&
          memmem (json.text, json.length, "\"id\"", strlen ("\"id\"")) != NULL);
}

KeepIdIndex *
keep_id_index_new (KeepSnapshot *snapshot, KeepProgress *progress, GError **error)
{
  g_autoptr (KeepIdIndex) self = g_atomic_rc_box_new0 (KeepIdIndex);
  KeepProfile *profile = keep_snapshot_get_profile (snapshot);

  self->texts = g_string_chunk_new (1 << 16);
  self->refs = g_array_new (FALSE, FALSE, sizeof (KeepPartRef));
  self->places = g_hash_table_new (g_str_hash, g_str_equal);
  for (KeepKind kind = 0; kind < keep_profile_count_kinds (profile); kind++)
    {
      g_autoptr (GPtrArray) records = keep_snapshot_share_records (snapshot, kind, error);

      if (records == NULL)
        return NULL;
      for (guint i = 0; i < records->len; i++)
        {
          if (i % RECORDS_PER_REPORT == 0 &&
              !keep_progress_report (progress, (double) i / records->len, error))
            return NULL;
          self->handle = keep_record_get_handle (records->pdata[i]);
          if (may_have_id (profile, records->pdata[i]))
            keep_record_foreach_part (records->pdata[i], profile, add_part, self);
        }
    }
  return g_steal_pointer (&self);
}

KeepIdIndex *
keep_id_index_ref (KeepIdIndex *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_index (gpointer data)
{
  KeepIdIndex *self = data;

  g_hash_table_unref (self->places);
  g_array_unref (self->refs);
  g_string_chunk_free (self->texts);
}

void
keep_id_index_unref (KeepIdIndex *self)
{
  g_atomic_rc_box_release_full (self, clear_index);
}

/* Whether both have the same ids at the same places, as far as their digests tell. */
gboolean
keep_id_index_equal (const KeepIdIndex *self, const KeepIdIndex *other)
{
  return self->digest == other->digest;
}

static const KeepPartRef *
look_up (KeepIdIndex *self, const char *key)
{
  guint place = GPOINTER_TO_UINT (g_hash_table_lookup (self->places, key));

  return place > 0 ? &g_array_index (self->refs, KeepPartRef, place - 1) : NULL;
}

/* Where @id was, in the snapshot that was indexed; else NULL. With a @blueprint, only its records
 * count. */
const KeepPartRef *
keep_id_index_locate (KeepIdIndex *self, const char *id, const char *blueprint)
{
  g_autofree char *key = blueprint != NULL ? dup_key_in_blueprint (blueprint, id) : NULL;

  return look_up (self, key != NULL ? key : id);
}

/* The record that has @id in @snapshot, and its @title; else NULL. @blueprint may be NULL. */
const KeepPartRef *
keep_id_index_find (
    KeepIdIndex *self, KeepSnapshot *snapshot, const char *id, const char *blueprint, char **title)
{
  const KeepPartRef *ref = keep_id_index_locate (self, id, blueprint);
  KeepPart part;
  g_autoptr (KeepRecord) record = ref != NULL ? keep_part_ref_resolve (ref, snapshot, &part) : NULL;
  g_autofree char *now = record != NULL ? dup_id (&part) : NULL;

  if (g_strcmp0 (now, id) != 0)
    return NULL;
  *title = keep_part_dup_title (&part);
  return ref;
}
