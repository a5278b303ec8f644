/* A draft is two files: NAME.room with the text, and NAME.about, which says what it is a draft
 * of and is locked by whoever holds it. Of a room that is read from a database, which may be vast,
 * or from a server, the text is only the unsaved changes. A first line that starts with "#" gives
 * the layout that it is in. */

#include "config.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#include "base/keep-error-private.h"
#include "diff/keep-merge.h"
#include "edit/keep-change-set.h"
#include "layout/keep-layout-choice-private.h"
#include "layout/keep-room-text-private.h"
#include "model/keep-room-private.h"
#include "session/keep-draft.h"
#include "storage/keep-store-private.h"
#include "storage/keep-stored-source-private.h"

/* The room's path, its title, its file's fingerprint, and the kind of backup that file is due. */
#define ABOUT "(^aysttu)"
/* A draft of changes is a list of two: the store's lineage, and the change set. In a draft without
 * a first line, this bracket is what tells it from a room. */
#define CHANGES_MARK "["
#define LAYOUT_MARK "#"

struct _KeepDraft
{
  GMutex lock;
  char *about_path;
  char *text_path;
  KeepFd about;
  gboolean is_discarded;

  char *room_path; /* empty for an untitled room */
  char *title;
  KeepReplaceOptions file;
};

static char *
locate_drafts (void)
{
  return g_build_filename (g_get_user_state_dir (), "tilekeep", "drafts", NULL);
}

static KeepDraft *
allocate_draft (const char *name)
{
  KeepDraft *self = g_atomic_rc_box_new0 (KeepDraft);
  g_autofree char *folder = locate_drafts ();

  g_mutex_init (&self->lock);
  self->about_path = g_strdup_printf ("%s/%s.about", folder, name);
  self->text_path = g_strdup_printf ("%s/%s.room", folder, name);
  self->about = -1;
  return self;
}

static char *
dup_absolute_path (const KeepStoreState *state)
{
  g_autofree char *file = g_canonicalize_filename (state->path, NULL);

  return g_strconcat (file, state->room != NULL ? "#" : NULL, state->room, NULL);
}

/**
 * keep_draft_new:
 * @store: (nullable): the room's, as of its last load or save; %NULL if it is untitled
 *
 * Returns: (transfer full): a draft that has written nothing yet
 */
KeepDraft *
keep_draft_new (KeepStore *store)
{
  g_autofree char *name = g_uuid_string_random ();
  KeepDraft *self = allocate_draft (name);

  self->room_path =
      store != NULL ? dup_absolute_path (keep_store_get_state (store)) : g_strdup ("");
  if (store != NULL)
    self->file = keep_store_get_state (store)->known;
  return self;
}

KeepDraft *
keep_draft_ref (KeepDraft *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_draft (gpointer data)
{
  KeepDraft *self = data;

  keep_fd_clear (&self->about);
  g_mutex_clear (&self->lock);
  g_free (self->about_path);
  g_free (self->text_path);
  g_free (self->room_path);
  g_free (self->title);
}

/**
 * keep_draft_unref:
 *
 * The files stay, unless it was discarded.
 */
void
keep_draft_unref (KeepDraft *self)
{
  g_atomic_rc_box_release_full (self, clear_draft);
}

static gboolean
take_lock (KeepDraft *self, int flags)
{
  self->about = open (self->about_path, O_RDWR | O_CLOEXEC | flags, 0600);
  if (self->about >= 0 && flock (self->about, LOCK_EX | LOCK_NB) != 0)
    keep_fd_clear (&self->about);
  return self->about >= 0;
}

static gboolean
write_about (KeepDraft *self, KeepSnapshot *snapshot, GError **error)
{
  g_autofree char *folder = locate_drafts ();
  g_autofree char *title = keep_snapshot_dup_title (snapshot);
  const KeepFingerprint *file = &self->file.expected;
  g_autoptr (GVariant) about =
      g_variant_ref_sink (g_variant_new (ABOUT, self->room_path, title != NULL ? title : "",
                                         file->hash[0], file->hash[1], (guint32) self->file.kind));
  g_autofree char *text = g_variant_print (about, FALSE);

  if (g_mkdir_with_parents (folder, 0700) == 0 && take_lock (self, O_CREAT | O_TRUNC) &&
      keep_write_all (self->about, text, strlen (text)) && fsync (self->about) == 0)
    return TRUE;
  keep_fd_clear (&self->about);
  return keep_fail_errno (error, _ ("Cannot keep a draft of the unsaved work"), folder);
}

static GBytes *
dup_changes (KeepSnapshot *snapshot)
{

  g_autoptr (KeepChangeSet) unsaved = keep_snapshot_dup_unsaved (snapshot);
  g_autofree char *changes = keep_change_set_dup_text (unsaved);
  char *text = g_strdup_printf (CHANGES_MARK "%" G_GINT64_FORMAT ",%s]",
                                keep_source_shares_handles (snapshot->source, unsaved)
                                    ? (gint64) keep_source_get_identity (snapshot->source).lineage
                                    : 0,
                                changes);

  return g_bytes_new_take (text, strlen (text));
}

/* The draft includes the layout, because that may be a guess that no profile has, and because the
 * changes name kinds of record by their numbers in it. */
static GBytes *
dup_text (KeepDraft *self, KeepSnapshot *snapshot, KeepProgress *progress, GError **error)
{
  KeepProfile *profile = snapshot->profile;
  gboolean is_changes = keep_source_get_identity (snapshot->source).lineage != 0 &&
                        *self->room_path != '\0' && !self->file.expected.exists;
  g_autoptr (GBytes) body =
      is_changes ? dup_changes (snapshot) : keep_snapshot_dup_text (snapshot, progress, error);
  const char *room = keep_profile_get_room (profile);
  GString *text;

  if (body == NULL)
    return NULL;
  text = g_string_new (LAYOUT_MARK);
  keep_json_append (text, "{'layout':%s,'origin':%d,'changes':%d",
                    keep_profile_get_layout_text (profile),
                    (int) keep_profile_get_layout_origin (profile), is_changes);
  if (room != NULL)
    keep_json_append (text, ",'room':%s", room);
  /* An untitled room has no folder by which its profile could be found again. */
  if (*self->room_path == '\0' && keep_profile_get_path (profile) != NULL)
    keep_json_append (text, ",'profile':%s", keep_profile_get_path (profile));
  g_string_append_len (g_string_append (text, "}\n"), g_bytes_get_data (body, NULL),
                       (gssize) g_bytes_get_size (body));
  return g_string_free_to_bytes (text);
}

/**
 * keep_draft_write:
 * @progress: (nullable):
 *
 * Returns: whether the draft now holds @snapshot, or was discarded meanwhile
 */
gboolean
keep_draft_write (KeepDraft *self, KeepSnapshot *snapshot, KeepProgress *progress, GError **error)
{
  g_autoptr (GBytes) text = dup_text (self, snapshot, progress, error);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  /* A newer write cancels this one, which must then not overwrite it. */
  if (text == NULL || !keep_progress_report (progress, 1, error))
    return FALSE;
  return self->is_discarded ||
         ((self->about >= 0 || write_about (self, snapshot, error)) &&
          g_file_set_contents_full (
              self->text_path, g_bytes_get_data (text, NULL), (gssize) g_bytes_get_size (text),
              G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600, error));
}

/**
 * keep_draft_discard:
 *
 * Removes it for good, once the work is saved or given up.
 */
void
keep_draft_discard (KeepDraft *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->is_discarded = TRUE;
  g_unlink (self->text_path);
  g_unlink (self->about_path);
}

static gboolean
read_about (KeepDraft *self)
{
  g_autofree char *text = NULL;
  g_autoptr (GVariant) about =
      g_file_get_contents (self->about_path, &text, NULL, NULL)
          ? g_variant_parse (G_VARIANT_TYPE ("(aysttu)"), text, NULL, NULL, NULL)
          : NULL;
  KeepFingerprint *file = &self->file.expected;
  guint32 kind;

  if (about == NULL)
    return FALSE;
  g_variant_get (about, ABOUT, &self->room_path, &self->title, &file->hash[0], &file->hash[1],
                 &kind);
  file->exists = TRUE;
  self->file.kind = MIN (kind, KEEP_BACKUP_DAMAGED);
  return TRUE;
}

/**
 * keep_draft_claim_abandoned:
 *
 * Returns: (transfer full) (nullable): a draft whose program ended without saving or discarding it
 */
KeepDraft *
keep_draft_claim_abandoned (void)
{
  g_autofree char *folder = locate_drafts ();
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *entry; dir != NULL && (entry = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *name = g_str_has_suffix (entry, ".room")
                                  ? g_strndup (entry, strlen (entry) - strlen (".room"))
                                  : NULL;
      g_autoptr (KeepDraft) draft = name != NULL ? allocate_draft (name) : NULL;

      if (draft != NULL && take_lock (draft, 0) && read_about (draft))
        return g_steal_pointer (&draft);
    }
  return NULL;
}

/**
 * keep_draft_get_room_path:
 *
 * Returns: (nullable) (type filename): %NULL for an untitled room; `FILE#ID` for one of many
 */
const char *
keep_draft_get_room_path (KeepDraft *self)
{
  return *self->room_path != '\0' ? self->room_path : NULL;
}

/**
 * keep_draft_dup_description:
 *
 * Returns: (transfer full): an abandoned draft's room and time, for people
 */
char *
keep_draft_dup_description (KeepDraft *self)
{
  g_autoptr (KeepBackup) file = keep_backup_new (self->text_path, "");
  g_autofree char *date = keep_backup_dup_date (file);
  g_autofree char *path = g_filename_display_name (self->room_path);

  return g_strdup_printf ("%s\n%s\n%s", self->title, *path != '\0' ? path : _ ("Untitled"), date);
}

/* Makes the draft's changes in the stored room. Where that has changed too, the draft wins, which
 * is safe because nothing is saved until the user says so. */
static KeepRoom *
load_changes (
    KeepStore *store, GBytes *text, KeepProfile *profile, KeepProgress *progress, GError **error)
{
  KeepJson json;
  g_autoptr (KeepChangeSet) changes =
      keep_json_parse_file (text, &json, error)
          ? keep_change_set_parse (keep_json_element (json, 1), error)
          : NULL;
  g_autoptr (KeepRoom) room =
      changes != NULL ? keep_store_load (store, profile, progress, error) : NULL;
  g_autoptr (KeepTransaction) transaction =
      room != NULL ? keep_transaction_new (room, "", error) : NULL;
  g_autoptr (GPtrArray) conflicts = NULL;
  guint64 present;
  gint64 lineage = 0;

  if (transaction == NULL)
    return NULL;
  present = keep_source_get_identity (room->snapshot->source).lineage;
  keep_json_get_int (keep_json_element (json, 0), &lineage);
  conflicts = keep_transaction_merge_changes (
      transaction, changes, NULL,
      KEEP_MERGE_THEIRS |
          (present != 0 && present == (guint64) lineage ? KEEP_MERGE_SAME_HANDLES : 0),
      progress, error);
  if (conflicts == NULL)
    return NULL;
  keep_change_set_free (keep_transaction_commit (transaction));
  return g_steal_pointer (&room);
}

typedef struct
{
  GBytes *body;
  KeepProfile *profile;
  char *room;
  gboolean is_changes;
} Content;

static void
clear_content (Content *self)
{
  g_bytes_unref (self->body);
  g_clear_object (&self->profile);
  g_free (self->room);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Content, clear_content)

static gboolean
read_content (GBytes *text, KeepProfile *profile, Content *content, GError **error)
{
  const char *start = g_bytes_get_data (text, NULL);
  gsize skipped = g_str_has_prefix (start, LAYOUT_MARK) ? strcspn (start, "\n") : 0;
  g_autofree char *layout = NULL;
  g_autofree char *profile_path = NULL;
  g_autoptr (KeepProfile) own_profile = NULL;
  KeepJson line = KEEP_JSON_NONE;
  gint64 origin = KEEP_LAYOUT_BUILT_IN;
  gint64 is_changes = g_str_has_prefix (start, CHANGES_MARK);

  if (skipped > 0 && !keep_json_parse (start + 1, (gssize) skipped - 1, &line, error))
    return FALSE;
  skipped += skipped > 0 && start[skipped] == '\n';
  layout = keep_json_dup_string (keep_json_member (line, "layout"));
  keep_json_get_int (keep_json_member (line, "origin"), &origin);
  keep_json_get_int (keep_json_member (line, "changes"), &is_changes);
  content->body = g_bytes_new_from_bytes (text, skipped, g_bytes_get_size (text) - skipped);
  content->room = keep_json_dup_string (keep_json_member (line, "room"));
  content->is_changes = is_changes != 0;
  profile_path = keep_json_dup_string (keep_json_member (line, "profile"));
  if (profile_path != NULL && keep_profile_get_path (profile) == NULL &&
      g_file_test (profile_path, G_FILE_TEST_IS_REGULAR))
    profile = own_profile = keep_profile_load (profile_path);
  content->profile = layout == NULL || g_str_equal (layout, keep_profile_get_layout_text (profile))
                         ? g_object_ref (profile)
                         : keep_profile_new_with_layout (
                               profile, layout, CLAMP (origin, 0, KEEP_LAYOUT_NONE), error);
  return content->profile != NULL;
}

static KeepRoom *
load_text (const Content *content, KeepProgress *progress, GError **error)
{
  g_autoptr (KeepSource) source =
      keep_read_room (content->body, content->profile, content->room, progress, error);
  KeepRoom *room = source != NULL ? keep_room_new_for_source (source, content->profile) : NULL;

  if (room != NULL)
    keep_room_mark_unsaved (room);
  return room;
}

/**
 * keep_draft_load:
 * @store: (out) (transfer full) (nullable): the store to save it with, which refuses if the file
 * has changed since the draft
 * @progress: (nullable):
 *
 * Returns: (transfer full): the room, as modified
 */
KeepRoom *
keep_draft_load (KeepDraft *self,
                 KeepProfile *profile,
                 KeepStore **store,
                 KeepProgress *progress,
                 GError **error)
{
  g_autoptr (GBytes) text = keep_file_read (self->text_path, KEEP_MAX_ROOM_SIZE, progress, error);
  g_autoptr (KeepStore) own = *self->room_path != '\0' ? keep_store_new (self->room_path) : NULL;
  g_auto (Content) content = { 0 };
  KeepRoom *room;

  *store = NULL;
  if (text == NULL || !read_content (text, profile, &content, error))
    return NULL;
  room = own != NULL && content.is_changes
             ? load_changes (own, content.body, content.profile, progress, error)
             : load_text (&content, progress, error);
  /* Changes were made in the room as it is stored now, so later writes of this draft are of that.
   */
  if (own != NULL && content.is_changes)
    self->file = keep_store_get_state (own)->known;
  else if (own != NULL)
    keep_store_get_state (own)->known = self->file;
  *store = room != NULL ? g_steal_pointer (&own) : NULL;
  return room;
}
