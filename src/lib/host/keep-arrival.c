/* What a room goes through before the game gets it. */

#include "config.h"

#include "base/keep-error-private.h"
#include "check/keep-checker-private.h"
#include "migrate/keep-migrate.h"
#include "host/keep-host-private.h"
#include "profile/keep-profile-private.h"
#include "storage/file/keep-room-bytes-private.h"
#include "terrain/keep-generator.h"

#define LOCK_PATIENCE (5 * G_TIME_SPAN_SECOND)

static KeepArrival *
allocate (KeepHost *host, const char *path)
{
  KeepArrival *self = g_new0 (KeepArrival, 1);

  *self =
      (KeepArrival){ g_strdup (path), keep_path_dup_room_id (path), keep_store_new_hosted (path),
                     .lock = -1, .log = g_ptr_array_new_with_free_func (g_free) };
  keep_store_set_cache_size (self->store, host->settings.cache_size);
  return self;
}

void
keep_arrival_free (KeepArrival *self)
{
  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    g_clear_pointer (&self->ids[kind], g_hash_table_unref);
  g_clear_error (&self->error);
  g_clear_object (&self->room);
  g_clear_object (&self->store);
  keep_fd_clear (&self->lock);
  g_ptr_array_unref (self->log);
  g_free (self->id);
  g_free (self->path);
  g_free (self);
}

/* The lock that keeps every other writer from a file, for as long as the server holds its room. */
int
keep_lock_room_file (const char *path, GError **error)
{
  g_autofree char *name = NULL;
  g_autofree char *parent = keep_resolve_room_path (path, &name);
  g_autoptr (KeepFolder) folder = keep_folder_open (parent, error);

  gint64 deadline = g_get_monotonic_time () + LOCK_PATIENCE;
  g_autoptr (GError) fault = NULL;
  int lock = -1;

  /* A command may be saving it just now. */
  while (folder != NULL && (lock = keep_folder_lock (folder, name, &fault)) < 0 &&
         g_error_matches (fault, KEEP_ERROR, KEEP_ERROR_BUSY) && g_get_monotonic_time () < deadline)
    {
      g_clear_error (&fault);
      g_usleep (LOCK_PATIENCE / 1000);
    }
  if (fault != NULL)
    g_propagate_error (error, g_steal_pointer (&fault));
  return lock;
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
keep_check_map (KeepSnapshot *snapshot, GPtrArray *log, GError **error)
{
  g_autoptr (KeepReport) report = keep_check_versions (snapshot);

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
migrate (KeepArrival *self, GError **error)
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
index_ids (KeepArrival *self, GError **error)
{
  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    {
      g_autoptr (GPtrArray) records =
          keep_snapshot_list_records (self->room->snapshot, kind, error);

      if (records == NULL)
        return FALSE;
      self->ids[kind] = keep_id_table_new (records);
    }
  return TRUE;
}

static gboolean
inspect (KeepArrival *self, KeepHost *host, GError **error)
{
  KeepJson header;
  char *id;

  self->room = keep_store_load (self->store, host->profile, NULL, error);
  if (self->room == NULL)
    return FALSE;
  header = self->room->snapshot->header;
  id = keep_json_dup_text (keep_json_member (header, "id"));
  if (id != NULL)
    {
      g_free (self->id);
      self->id = id;
    }
  self->is_foreign = !keep_snapshot_has_our_stamp (self->room->snapshot);
  if (!keep_version_check_writable (self->room->snapshot->version, error) ||
      !keep_check_map (self->room->snapshot, self->log, error) || !migrate (self, error))
    {
      keep_file_prefix_error (error, self->path);
      return FALSE;
    }
  return keep_store_verify (self->store, NULL, error) && index_ids (self, error);
}

/* Reads and checks a file, and changes nothing. @is_locked if the room's lock is ours already. */
KeepArrival *
keep_arrival_new (KeepHost *host, const char *path, gboolean is_locked)
{
  KeepArrival *self = allocate (host, path);

  self->has_file = TRUE;
  self->lock = is_locked ? -1 : keep_lock_room_file (path, &self->error);
  if (self->error == NULL && !inspect (self, host, &self->error))
    self->is_at_fault = self->error->domain == KEEP_ERROR && self->error->code != KEEP_ERROR_BUSY &&
                        self->error->code != KEEP_ERROR_PROFILE;
  return self;
}

/* To where it is never deleted. Returns that place. */
char *
keep_arrival_set_aside (KeepArrival *self, GError **error)
{
  g_autoptr (GBytes) content = keep_read_room_bytes (self->path, NULL, error);
  char *kept_as = NULL;

  if (content != NULL)
    keep_replace_file (self->path, NULL,
                       &(KeepPredecessor){ keep_fingerprint (content), KEEP_SHELF_DAMAGED,
                                           .needs_backup = TRUE, .is_hosted = TRUE },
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

/* A room that the game makes. Nothing is read or written. */
KeepArrival *
keep_arrival_new_created (KeepHost *host, const char *id, KeepJson members, GError **error)
{
  g_autofree char *name = g_strconcat (id, host->settings.uses_sqlite ? ".sqlite" : ".json", NULL);
  g_autofree char *path = g_build_filename (host->folder, name, NULL);
  g_autoptr (KeepArrival) self = allocate (host, path);
  g_autofree char *given = keep_json_dup_strict (members);
  char *text = keep_admit_value (host->profile, -1, "", given, error) &&
                       keep_check_save_filter (keep_json_member (members, "persist"), error)
                   ? complete_header (host, members, error)
                   : NULL;
  g_autoptr (GBytes) bytes = text != NULL ? g_bytes_new_take (text, strlen (text)) : NULL;

  self->room = bytes != NULL ? keep_room_new_from_text (bytes, host->profile, NULL, error) : NULL;
  if (self->room == NULL || !keep_version_check_writable (self->room->snapshot->version, error) ||
      !keep_check_map (self->room->snapshot, self->log, error) || !index_ids (self, error))
    return NULL;
  keep_room_mark_unsaved (self->room);
  return g_steal_pointer (&self);
}
