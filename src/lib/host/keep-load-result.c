#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "host/keep-load-result-private.h"
#include "host/keep-record-validation-private.h"
#include "host/keep-room-index-private.h"
#include "migrate/keep-migrate.h"
#include "model/keep-room-private.h"
#include "profile/keep-profile-private.h"
#include "storage/keep-store-private.h"
#include "storage/keep-stored-source-private.h"
#include "storage/keep-verdict-private.h"
#include "storage/keep-verdict.h"
#include "terrain/keep-generator.h"
#include "json/keep-json-private.h"

static KeepLoadResult *
allocate (KeepHostContext *context, const char *address)
{
  KeepLoadResult *self = g_new0 (KeepLoadResult, 1);

  *self = (KeepLoadResult){ g_strdup (address), keep_path_dup_room_id (address),
                            keep_store_new_hosted (address),
                            .log = g_ptr_array_new_with_free_func (g_free) };
  keep_store_set_takes_any (self->store, TRUE);
  keep_store_set_cache_size (self->store, context->settings.cache_size);
  return self;
}

void
keep_load_result_free (KeepLoadResult *self)
{
  g_clear_pointer (&self->ids, g_ptr_array_unref);
  g_free (self->masked);
  g_clear_error (&self->error);
  g_clear_object (&self->room);
  g_clear_object (&self->store);
  g_clear_pointer (&self->lease, keep_lease_release);
  g_ptr_array_unref (self->log);
  g_free (self->id);
  g_free (self->address);
  g_free (self);
}

void
keep_set_claimed_twice (GError **error, const char *id, const char *first, const char *second)
{
  g_autofree char *first_name = g_filename_display_basename (first);
  g_autofree char *second_name = g_filename_display_basename (second);

  keep_set_error (error, KEEP_ERROR_BUSY,
                  _ ("Both %s and %s claim the id “%s”. Move one of them out of the folder"),
                  first_name, second_name, id);
}

static gboolean
migrate (KeepLoadResult *self, GError **error)
{
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (self->room, "", error);
  g_auto (GStrv) lines =
      transaction != NULL ? keep_transaction_migrate (transaction, NULL, error) : NULL;

  if (lines == NULL)
    return FALSE;
  for (gsize i = 0; lines[i] != NULL; i++)
    g_ptr_array_add (self->log, g_strdup_printf (_ ("Migrated %s"), lines[i]));
  keep_change_set_free (keep_transaction_commit (transaction));
  return TRUE;
}

static gboolean
index_records (KeepLoadResult *self, GError **error)
{
  KeepSnapshot *snapshot = self->room->snapshot;
  g_auto (KeepOutline) outline = { 0 };

  self->ids = g_ptr_array_new_with_free_func ((GDestroyNotify) g_hash_table_unref);
  self->has_secret_fields = keep_json_has_secret_field (snapshot->header, &outline);
  for (KeepKind kind = 0; kind < snapshot->n_kinds; kind++)
    {
      g_autoptr (GPtrArray) records = keep_snapshot_share_records (snapshot, kind, error);

      if (records == NULL)
        return FALSE;
      g_ptr_array_add (self->ids, keep_id_table_new (snapshot->profile, records));
      for (guint i = 0; i < records->len && !self->has_secret_fields; i++)
        self->has_secret_fields =
            keep_json_has_secret_field (keep_record_get_json (records->pdata[i]), &outline);
    }
  return TRUE;
}

/* A game must not be served by a guess, and two rooms of one file would each write all of it. */
static gboolean
require_servable_layout (KeepRoom *room, GError **error)
{
  KeepProfile *profile = room->snapshot->profile;

  if (keep_judge_load (room, NULL) == KEEP_VERDICT_OTHER)
    return keep_fail (error, KEEP_ERROR_NOT_A_ROOM,
                      _ ("This is not a room file: no terrain or records were recognised in it"));
  if (keep_profile_get_layout_origin (profile) == KEEP_LAYOUT_GUESSED)
    return keep_fail (error, KEEP_ERROR_NOT_A_ROOM,
                      _ ("Its layout is only a guess. To have it served, keep the layout with "
                         "“tilekeep profile init” and start the server again"));
  return keep_profile_get_room (profile) == NULL ||
         keep_fail (error, KEEP_ERROR_PROFILE,
                    _ ("Its layout has “rooms”, and a server holds only files with one room each"));
}

static gboolean
load_and_check (KeepLoadResult *self, KeepHostContext *context, GError **error)
{
  self->room = keep_store_load (self->store, context->profile, NULL, error);
  if (self->room == NULL)
    return FALSE;
  keep_note_room (keep_store_get_path (self->store), self->room->snapshot);
  g_free (self->id);
  self->id = keep_room_dup_served_id (self->room, self->address);
  self->is_foreign =
      self->room->snapshot->game_text == NULL && !keep_snapshot_has_our_base (self->room->snapshot);
  if (!keep_require_intact (self->room->snapshot, error) ||
      !require_servable_layout (self->room, error) ||
      !keep_version_require_writable (self->room->snapshot->version, error) ||
      !keep_require_map (self->room->snapshot, self->log, error) || !migrate (self, error))
    {
      keep_file_prefix_error (error, self->address);
      return FALSE;
    }
  return keep_store_verify (self->store, NULL, error) && index_records (self, error);
}

/* A room whose terrain version is lost is sound: it only waits for someone to name that version. */
static gboolean
is_at_fault (const KeepLoadResult *self)
{
  if (self->room != NULL && keep_snapshot_get_terrain_version (self->room->snapshot) == 0)
    return FALSE;
  return self->error->domain == KEEP_ERROR && self->error->code != KEEP_ERROR_BUSY &&
         self->error->code != KEEP_ERROR_PROFILE && self->error->code != KEEP_ERROR_VERSION_UNKNOWN;
}

/* Reads and checks a file, and changes nothing. @has_lease if the host holds the room's lease
 * already. */
KeepLoadResult *
keep_load_result_new (KeepHostContext *context, const char *address, gboolean has_lease)
{
  KeepLoadResult *self = allocate (context, address);

  self->has_file = TRUE;
  if (!has_lease)
    self->lease = keep_catalog_take (context->catalog, address, NULL, &self->error);
  if (self->error == NULL && !load_and_check (self, context, &self->error))
    self->is_at_fault = is_at_fault (self);
  /* At the start all rooms are loaded at once, and there are not descriptors for all. */
  if (self->room != NULL)
    keep_source_disconnect (self->room->snapshot->source);
  return self;
}

/* Adds what the game left out of @members, as any new room has it. A generator that we do not know
 * gets no floor or size of ours, and in a folder with another game's rooms no room gets our
 * `genStamp`. */
static char *
complete_header (KeepHostContext *context,
                 KeepJson members,
                 gboolean has_foreign_rooms,
                 GError **error)
{
  g_autofree char *generator = keep_json_dup_string (keep_json_member (members, "gen"));
  g_autoptr (KeepRoom) known =
      keep_room_new (&(KeepRoomSettings){ .generator = generator }, context->profile, NULL);
  g_autoptr (KeepRoom) usual =
      known != NULL ? g_object_ref (known)
                    : keep_room_new (&(KeepRoomSettings){ 0 }, context->profile, error);
  g_autoptr (GString) text = g_string_new ("{");

  if (usual == NULL)
    return NULL;
  for (KeepJsonIter iter = keep_json_iter (usual->snapshot->header); keep_json_iter_next (&iter);)
    {
      g_autofree char *name = keep_json_dup_string (iter.key);
      KeepJson given = keep_json_member (members, name);
      gboolean is_withheld =
          (known == NULL &&
           g_strv_contains ((const char *const[]){ "floor", "size", "genStamp", NULL }, name)) ||
          (has_foreign_rooms && keep_json_is_string (iter.value, KEEP_GENERATOR_STAMP));

      if (given.text != NULL || !is_withheld)
        keep_json_append (text, "~%j:%j", iter.key, given.text != NULL ? given : iter.value);
    }
  for (KeepJsonIter iter = keep_json_iter (members); keep_json_iter_next (&iter);)
    {
      g_autofree char *name = keep_json_dup_string (iter.key);

      if (name == NULL || keep_json_member (usual->snapshot->header, name).text == NULL)
        keep_json_append (text, "~%j:%j", iter.key, iter.value);
    }
  return g_string_free (g_string_append_c (g_steal_pointer (&text), '}'), FALSE);
}

static KeepValidValue *
validate_members (KeepHostContext *context, KeepJson members, GError **error)
{
  g_autofree char *given = keep_json_dup_strict (members);
  g_autoptr (KeepValidValue) valid =
      keep_valid_value_new (context->profile, KEEP_IN_HEADER, "", given, error);

  if (valid == NULL ||
      !keep_valid_value_require_no_new_secret (valid, context->profile, KEEP_IN_HEADER,
                                               KEEP_JSON_NONE, error) ||
      !keep_require_save_filter (keep_json_member (members, "persist"), error))
    return NULL;
  if (keep_json_same_text (keep_json_member (members, "id"),
                           keep_json_member (keep_json_wrap (valid->value), "id")))
    return g_steal_pointer (&valid);
  keep_set_error (error, KEEP_ERROR_INVALID,
                  _ ("A room’s id names its file, and cannot hold a password, token or key"));
  return NULL;
}

/* A room that the game makes. Nothing is read or written. */
KeepLoadResult *
keep_load_result_new_created (KeepHostContext *context,
                              const char *id,
                              KeepJson members,
                              gboolean has_foreign_rooms,
                              GError **error)
{
  g_autofree char *address =
      keep_catalog_locate (context->catalog, id, context->settings.uses_sqlite ? "sqlite" : "json");
  g_autoptr (KeepLoadResult) self = allocate (context, address);
  g_autoptr (KeepValidValue) valid = validate_members (context, members, error);
  char *text = valid != NULL ? complete_header (context, keep_json_wrap (valid->value),
                                                has_foreign_rooms, error)
                             : NULL;
  g_autoptr (GBytes) bytes = text != NULL ? g_bytes_new_take (text, strlen (text)) : NULL;

  self->room =
      bytes != NULL ? keep_room_new_from_text (bytes, context->profile, NULL, error) : NULL;
  if (self->room == NULL || !keep_version_require_writable (self->room->snapshot->version, error) ||
      !keep_require_map (self->room->snapshot, self->log, error) || !index_records (self, error))
    return NULL;
  keep_room_mark_unsaved (self->room);
  self->masked = g_steal_pointer (&valid->masked);
  return g_steal_pointer (&self);
}
