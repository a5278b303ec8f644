#include "config.h"

#include "base/keep-error-private.h"
#include "model/keep-room-text-private.h"
#include "store/keep-backend-private.h"
#include "store/keep-replace-private.h"

G_DEFINE_INTERFACE (KeepBackend, keep_backend, G_TYPE_OBJECT)

static void
keep_backend_default_init (KeepBackendInterface *iface)
{
}

G_DECLARE_FINAL_TYPE (KeepJsonBackend, keep_json_backend, KEEP, JSON_BACKEND, GObject)

struct _KeepJsonBackend
{
  GObject parent_instance;

  char *path;
  KeepPredecessor known;
};

static gboolean
starts_with (GBytes *bytes, const char *magic)
{
  return g_bytes_get_size (bytes) >= strlen (magic) &&
         memcmp (g_bytes_get_data (bytes, NULL), magic, strlen (magic)) == 0;
}

/* These are no damaged rooms, so sending the user to repair would mislead. */
gboolean
keep_json_check_not_binary (GBytes *text, GError **error)
{
  if (starts_with (text, "SQLite format 3"))
    return keep_fail (
        error, KEEP_ERROR_NOT_A_ROOM,
        _ ("This is an SQLite database, and this version of Tilekeep reads only JSON rooms"));
  if (starts_with (text, "\x1f\x8b") || starts_with (text, "PK\x03\x04"))
    return keep_fail (error, KEEP_ERROR_NOT_A_ROOM,
                      _ ("This is not a room file, but a compressed one; unpack it first"));
  if (starts_with (text, "\x89PNG") || starts_with (text, "<?xml"))
    return keep_fail (error, KEEP_ERROR_NOT_A_ROOM, _ ("This is not a room file: it is not JSON"));
  return TRUE;
}

static void
point_to_repair (GError **error)
{
  char *message;

  if (error == NULL || !(g_error_matches (*error, KEEP_ERROR, KEEP_ERROR_SYNTAX) ||
                         g_error_matches (*error, KEEP_ERROR, KEEP_ERROR_ENCODING)))
    return;

  /* Translators: %s says what is wrong with the file. */
  message =
      g_strdup_printf (_ ("%s. The file was left as it is, and “tilekeep repair” can salvage it"),
                       (*error)->message);
  g_free ((*error)->message);
  (*error)->message = message;
}

/* A fault's message names @path. */
KeepSource *
keep_json_read_file (GBytes *text, const char *path, KeepProgress *progress, GError **error)
{
  KeepSource *source =
      keep_json_check_not_binary (text, error) ? keep_read_room (text, progress, error) : NULL;

  if (source == NULL)
    {
      point_to_repair (error);
      keep_file_prefix_error (error, path);
    }
  return source;
}

static KeepSource *
open_room (KeepBackend *backend, KeepProgress *progress, GError **error)
{
  KeepJsonBackend *self = (KeepJsonBackend *) backend;
  g_autoptr (GBytes) text = NULL;
  KeepSource *source;

  keep_progress_set_stage (progress, 0, 0.2);
  text = keep_file_read (self->path, KEEP_MAX_ROOM_SIZE, progress, error);
  if (text == NULL)
    return NULL;

  keep_progress_set_stage (progress, 0.2, 1);
  source = keep_json_read_file (text, self->path, progress, error);
  if (source != NULL)
    self->known = (KeepPredecessor){ keep_fingerprint (text) };
  return source;
}

/* Saves get lost when a program writes what it cannot read. */
static gboolean
check_reads_back (GBytes *text, KeepSnapshot *snapshot, KeepProgress *progress, GError **error)
{
  g_autoptr (KeepSource) source = NULL;
  const KeepSourceInfo *info;

  if (g_bytes_get_size (text) > KEEP_MAX_ROOM_SIZE)
    return keep_fail (error, KEEP_ERROR_LIMIT,
                      _ ("The room would be larger than the limit of 1 GiB; nothing was written"));

  source = keep_read_room (text, progress, error);
  if (source == NULL)
    return FALSE;
  info = KEEP_SOURCE_GET_IFACE (source)->get_info (source);
  if (info->n_edits != snapshot->n_edits ||
      memcmp (info->n_records, snapshot->n_records, sizeof info->n_records) != 0)
    return keep_fail (error, KEEP_ERROR_SYNTAX,
                      _ ("The room did not read back as it was written; nothing was changed"));
  return TRUE;
}

/* The text for the file @path, once it has read back. */
GBytes *
keep_json_write_file (KeepSnapshot *snapshot,
                      const char *path,
                      KeepProgress *progress,
                      GError **error)
{
  g_autoptr (GBytes) text = NULL;

  keep_progress_set_stage (progress, 0, 0.3);
  text = keep_snapshot_dup_text (snapshot, progress, error);
  keep_progress_set_stage (progress, 0.3, 0.6);
  if (text == NULL || !check_reads_back (text, snapshot, progress, error))
    {
      keep_file_prefix_error (error, path);
      return NULL;
    }
  keep_progress_set_stage (progress, 0.6, 1);
  return g_steal_pointer (&text);
}

static gboolean
commit (KeepBackend *backend,
        KeepSnapshot *snapshot,
        KeepShelf shelf,
        KeepProgress *progress,
        GError **error)
{
  KeepJsonBackend *self = (KeepJsonBackend *) backend;
  KeepPredecessor old = { self->known.expected, MAX (shelf, self->known.shelf),
                          keep_retention_read (snapshot->profile) };
  g_autoptr (GBytes) text = keep_json_write_file (snapshot, self->path, progress, error);

  if (text == NULL || !keep_replace_file (self->path, text, &old, NULL, progress, error))
    return FALSE;
  self->known = (KeepPredecessor){ keep_fingerprint (text) };
  return TRUE;
}

static void
backend_iface_init (KeepBackendInterface *iface)
{
  iface->open = open_room;
  iface->commit = commit;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (KeepJsonBackend,
                               keep_json_backend,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (KEEP_TYPE_BACKEND, backend_iface_init))

static void
keep_json_backend_finalize (GObject *object)
{
  g_free (KEEP_JSON_BACKEND (object)->path);
  G_OBJECT_CLASS (keep_json_backend_parent_class)->finalize (object);
}

static void
keep_json_backend_class_init (KeepJsonBackendClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_json_backend_finalize;
}

static void
keep_json_backend_init (KeepJsonBackend *self)
{
}

KeepBackend *
keep_json_backend_new (const char *path)
{
  KeepJsonBackend *self = g_object_new (keep_json_backend_get_type (), NULL);

  self->path = g_strdup (path);
  return KEEP_BACKEND (self);
}

/* What the next commit expects to replace. Repair and drafts set it, since their room did not come
 * from open(). */
KeepPredecessor *
keep_json_backend_get_predecessor (KeepBackend *backend)
{
  return &KEEP_JSON_BACKEND (backend)->known;
}
