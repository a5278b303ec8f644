/* What a room goes through before the game gets it. */

#include "config.h"

#include "base/keep-error-private.h"
#include "check/keep-checker-private.h"
#include "host/keep-host-private.h"
#include "migrate/keep-migrate.h"
#include "profile/keep-profile-private.h"
#include "storage/file/keep-room-bytes-private.h"
#include "storage/keep-stored-source-private.h"
#include "storage/keep-verdict-private.h"
#include "storage/keep-verdict.h"
#include "terrain/keep-generator.h"

static KeepLoadResult *
allocate (KeepHost *host, const char *path)
{
  KeepLoadResult *self = g_new0 (KeepLoadResult, 1);

  *self =
      (KeepLoadResult){ g_strdup (path), keep_path_dup_room_id (path), keep_store_new_hosted (path),
                        .log = g_ptr_array_new_with_free_func (g_free) };
  keep_store_set_takes_any (self->store, TRUE);
  keep_store_set_cache_size (self->store, host->settings.cache_size);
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
  g_clear_pointer (&self->lock, keep_room_lock_free);
  g_ptr_array_unref (self->log);
  g_free (self->id);
  g_free (self->path);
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

/* Whether the room could start with the map that it names. @log, which may be NULL, gets what is
 * only worth a word. */
gboolean
keep_require_map (KeepSnapshot *snapshot, GPtrArray *log, GError **error)
{
  g_autoptr (KeepReport) report = NULL;

  if (snapshot->game_text != NULL)
    return TRUE;
  report = keep_check_versions (snapshot);
  if (keep_json_member (snapshot->header, "map").text != NULL &&
      keep_json_member (snapshot->profile->json, "mapRegistry").text != NULL &&
      snapshot->profile->registry.text == NULL)
    return keep_fail (error, KEEP_ERROR_PROFILE,
                      _ ("The map registry cannot be read, so the room’s map cannot be checked"));
  for (guint i = 0; i < report->findings->len; i++)
    {
      const KeepFinding *finding = report->findings->pdata[i];

      if (g_str_has_prefix (finding->code, "map-") && finding->severity == KEEP_SEVERITY_ERROR)
        return keep_fail (error, KEEP_ERROR_INVALID, "%s", finding->message);
      if (g_str_has_prefix (finding->code, "map-") && log != NULL)
        g_ptr_array_add (log, g_strdup (finding->message));
    }
  return TRUE;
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
      g_autoptr (GPtrArray) records = keep_snapshot_list_records (snapshot, kind, error);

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
check_layout (KeepRoom *room, GError **error)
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
inspect (KeepLoadResult *self, KeepHost *host, GError **error)
{
  char *id;

  self->room = keep_store_load (self->store, host->profile, NULL, error);
  if (self->room != NULL)
    keep_note_room (keep_store_get_path (self->store), self->room->snapshot);
  if (self->room == NULL)
    return FALSE;
  id = keep_json_dup_text (keep_snapshot_find_setting (self->room->snapshot, "/id"));
  if (id != NULL)
    {
      g_free (self->id);
      self->id = id;
    }
  self->is_foreign =
      self->room->snapshot->game_text == NULL && !keep_snapshot_has_our_base (self->room->snapshot);
  if (!check_layout (self->room, error) ||
      !keep_version_check_writable (self->room->snapshot->version, error) ||
      !keep_require_map (self->room->snapshot, self->log, error) || !migrate (self, error))
    {
      keep_file_prefix_error (error, self->path);
      return FALSE;
    }
  return keep_store_verify (self->store, NULL, error) && index_records (self, error);
}

/* Reads and checks a file, and changes nothing. @is_locked if the room's lock is ours already. */
KeepLoadResult *
keep_load_result_new (KeepHost *host, const char *path, gboolean is_locked)
{
  KeepLoadResult *self = allocate (host, path);

  self->has_file = TRUE;
  self->lock = is_locked ? NULL : keep_room_lock_new (path, &self->error);
  /* A room whose version is lost only waits for an answer. */
  if (self->error == NULL && !inspect (self, host, &self->error) &&
      (self->room == NULL || keep_snapshot_get_terrain_version (self->room->snapshot) != 0))
    self->is_at_fault = self->error->domain == KEEP_ERROR && self->error->code != KEEP_ERROR_BUSY &&
                        self->error->code != KEEP_ERROR_PROFILE;
  /* At the start, all rooms arrive at once. */
  if (self->room != NULL)
    keep_source_disconnect (self->room->snapshot->source);
  return self;
}

/* To where it is never deleted. Returns that place. */
char *
keep_load_result_set_aside (KeepLoadResult *self, GError **error)
{
  g_autoptr (GBytes) content = keep_read_room_bytes (self->path, NULL, error);
  char *kept_as = NULL;

  if (content != NULL)
    keep_replace_file (
        self->path, NULL,
        &(KeepReplaceOptions){ keep_fingerprint (content), KEEP_BACKUP_DAMAGED, .is_hosted = TRUE },
        &kept_as, NULL, error);
  return kept_as;
}

/* What the game leaves out is as for any new room. A generator that we do not know says nothing of
 * its floor or size. */
static char *
complete_header (KeepHost *host, KeepJson members, GError **error)
{
  g_autofree char *generator = keep_json_dup_string (keep_json_member (members, "gen"));
  g_autoptr (KeepRoom) known =
      keep_room_new (&(KeepRoomSettings){ .generator = generator }, host->profile, NULL);
  g_autoptr (KeepRoom) usual = known != NULL
                                   ? g_object_ref (known)
                                   : keep_room_new (&(KeepRoomSettings){ 0 }, host->profile, error);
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
          (host->has_foreign_rooms && keep_json_is_string (iter.value, KEEP_GENERATOR_STAMP));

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

static KeepAdmittedValue *
admit_members (KeepHost *host, KeepJson members, GError **error)
{
  g_autofree char *given = keep_json_dup_strict (members);
  g_autoptr (KeepAdmittedValue) admitted =
      keep_admit_value (host->profile, KEEP_IN_HEADER, "", given, error);

  if (admitted == NULL ||
      !keep_admitted_value_check (admitted, host->profile, KEEP_IN_HEADER, KEEP_JSON_NONE, error) ||
      !keep_require_save_filter (keep_json_member (members, "persist"), error))
    return NULL;
  if (keep_json_same_text (keep_json_member (members, "id"),
                           keep_json_member (keep_json_wrap (admitted->value), "id")))
    return g_steal_pointer (&admitted);
  keep_set_error (error, KEEP_ERROR_INVALID,
                  _ ("A room’s id names its file, and cannot hold a password, token or key"));
  return NULL;
}

/* A room that the game makes. Nothing is read or written. */
KeepLoadResult *
keep_load_result_new_created (KeepHost *host, const char *id, KeepJson members, GError **error)
{
  g_autofree char *name = g_strconcat (id, host->settings.uses_sqlite ? ".sqlite" : ".json", NULL);
  g_autofree char *path = g_build_filename (host->folder, name, NULL);
  g_autoptr (KeepLoadResult) self = allocate (host, path);
  g_autoptr (KeepAdmittedValue) admitted = admit_members (host, members, error);
  char *text =
      admitted != NULL ? complete_header (host, keep_json_wrap (admitted->value), error) : NULL;
  g_autoptr (GBytes) bytes = text != NULL ? g_bytes_new_take (text, strlen (text)) : NULL;

  self->room = bytes != NULL ? keep_room_new_from_text (bytes, host->profile, NULL, error) : NULL;
  if (self->room == NULL || !keep_version_check_writable (self->room->snapshot->version, error) ||
      !keep_require_map (self->room->snapshot, self->log, error) || !index_records (self, error))
    return NULL;
  keep_room_mark_unsaved (self->room);
  self->masked = g_steal_pointer (&admitted->masked);
  return g_steal_pointer (&self);
}
