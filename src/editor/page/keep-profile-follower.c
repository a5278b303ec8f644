/* Keeps a document under the profile that governs its folder, while that profile is edited. */

#include "config.h"

#include "document/keep-document-past.h"
#include "document/keep-long-edit.h"
#include "page/keep-profile-follower.h"
#include "widgets/keep-settings.h"

struct _KeepProfileFollower
{
  GObject parent_instance;

  KeepDocument *document;
  KeepFileWatch *watch;
};

G_DEFINE_FINAL_TYPE (KeepProfileFollower, keep_profile_follower, G_TYPE_OBJECT)

/* Watches a profile's files, and the place beside the room where one may appear. @room_path is NULL
 * for an untitled room. */
KeepFileWatch *
keep_watch_profile (KeepProfile *profile,
                    const char *room_path,
                    void (*func) (gpointer owner),
                    gpointer owner)
{
  KeepFileWatch *watch = keep_file_watch_new (func, owner);

  if (room_path != NULL)
    {
      g_autofree char *folder = g_path_get_dirname (room_path);
      g_autofree char *beside = g_build_filename (folder, "tilekeep.profile", NULL);

      keep_file_watch_add (watch, beside);
    }
  if (keep_profile_get_path (profile) != NULL)
    keep_file_watch_add (watch, keep_profile_get_path (profile));
  for (const char *const *file = keep_profile_get_files (profile); *file != NULL; file++)
    keep_file_watch_add (watch, *file);
  return watch;
}

static void
on_files_changed (gpointer owner)
{
  KeepProfileFollower *self = owner;

  keep_profile_editor_refresh (keep_document_get_profile_editor (self->document));
  keep_profile_follower_reload (self);
}

static void
renew_watch (KeepProfileFollower *self)
{
  g_clear_pointer (&self->watch, keep_file_watch_free);
  self->watch =
      keep_watch_profile (keep_document_get_profile (self->document),
                          keep_document_get_path (self->document), on_files_changed, self);
}

typedef struct
{
  GHashTable *names;
  guint n_changed;
} Renaming;

static gboolean
run_renaming (KeepTransaction *transaction, gpointer data, KeepProgress *progress, GError **error)
{
  Renaming *renaming = data;

  return keep_transaction_rename_blueprints (transaction, renaming->names, &renaming->n_changed,
                                             progress, error);
}

static void
tell_of_renaming (KeepDocument *document, gpointer data)
{
  guint n_changed = ((Renaming *) data)->n_changed;
  g_autofree char *message =
      g_strdup_printf (ngettext ("%'u record now has its blueprint’s new name",
                                 "%'u records now have their blueprint’s new name", n_changed),
                       n_changed);

  if (n_changed == 0)
    return;
  keep_document_say_done (document, message);
  g_signal_emit_by_name (document, "profile-followed", message);
}

static void
free_renaming (gpointer data)
{
  g_hash_table_unref (((Renaming *) data)->names);
  g_free (data);
}

/* Only for the user's own steps in Game Settings: another program's change leaves none. A room that
 * cannot follow now loses nothing, since a blueprint answers to its former names. */
static void
follow_renamed_blueprints (KeepDocument *document, KeepProfile *before)
{
  static const KeepLongEdit edit = { run_renaming, tell_of_renaming, free_renaming };
  g_autoptr (GHashTable) names =
      keep_find_renamed_blueprints (before, keep_document_get_profile (document));
  KeepProfileEditor *editor;

  if (g_hash_table_size (names) > 0)
    keep_document_show_moment (document, KEEP_PRESENT);
  if (g_hash_table_size (names) == 0 || keep_document_is_read_only (document) ||
      keep_document_is_editing (document) || keep_document_has_games_layout (document))
    return;
  editor = keep_document_get_profile_editor (document);
  if (keep_profile_editor_get_undo_label (editor) != NULL ||
      keep_profile_editor_get_redo_label (editor) != NULL)
    keep_document_edit_long (
        document, _ ("Rename a Blueprint"), &edit,
        g_memdup2 (&(Renaming){ g_hash_table_ref (names) }, sizeof (Renaming)));
}

static void
on_profile_loaded (gpointer owner, gpointer data, const GError *error)
{
  KeepProfileFollower *self = owner;
  const KeepOpening *opening = data;
  g_autoptr (KeepProfile) before = g_object_ref (keep_document_get_profile (self->document));
  KeepProfile *reader = opening->room != NULL
                            ? keep_snapshot_get_profile (keep_room_get_snapshot (opening->room))
                            : NULL;
  gboolean reads_otherwise =
      reader != NULL
          ? !keep_profiles_read_alike (keep_document_get_profile (self->document), reader)
          : error != NULL;

  if (opening->profile == NULL)
    return;
  keep_room_set_profile (keep_document_get_room (self->document), opening->profile);
  renew_watch (self);
  follow_renamed_blueprints (self->document, before);
  /* A typo in a profile that is being edited must not put a guess in place of the room. */
  if (keep_profile_get_problems (opening->profile)[0] != NULL &&
      (reader == NULL || keep_profile_get_layout_origin (reader) != KEEP_LAYOUT_SAVED))
    return;
  if (reads_otherwise)
    g_signal_emit_by_name (self, "layout-changed", error == NULL);
}

/* NULL for the built-in profile. */
static char *
locate_untitled_profile (KeepProfileFollower *self)
{
  KeepProfileEditor *editor = keep_document_get_profile_editor (self->document);

  return keep_profile_editor_has_file (editor) ? g_strdup (keep_profile_editor_get_path (editor))
                                               : NULL;
}

static void
load_profile (KeepProfileFollower *self, gboolean tries_layout)
{
  static const KeepJobClass job = { keep_opening_run, on_profile_loaded, keep_opening_free };
  KeepProfile *profile = keep_document_get_profile (self->document);
  const char *path = keep_document_get_path (self->document);
  KeepOpening *opening = keep_opening_new ();

  opening->profile_path =
      path != NULL ? keep_locate_profile_for (path) : locate_untitled_profile (self);
  if (tries_layout && path != NULL)
    {
      g_autofree char *address = g_strjoin ("#", path, keep_profile_get_room (profile), NULL);

      opening->store = keep_make_store (address);
      opening->former = g_object_ref (profile);
    }
  keep_job_start (&job, self, opening);
}

/* Reads the profile again. If its layouts have changed, the file is tried with them too. */
void
keep_profile_follower_reload (KeepProfileFollower *self)
{
  load_profile (self, TRUE);
}

/* A room that was saved in another folder comes under that folder's profile, but keeps its layout.
 */
static void
on_path_changed (KeepProfileFollower *self)
{
  /* The document lets go of its old editor, and so of a provisional profile. */
  keep_document_get_profile_editor (self->document);
  load_profile (self, FALSE);
}

static void
keep_profile_follower_finalize (GObject *object)
{
  KeepProfileFollower *self = KEEP_PROFILE_FOLLOWER (object);

  keep_file_watch_free (self->watch);
  g_object_unref (self->document);
  G_OBJECT_CLASS (keep_profile_follower_parent_class)->finalize (object);
}

static void
keep_profile_follower_class_init (KeepProfileFollowerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_profile_follower_finalize;
  /* (gboolean loads) The profile now has another layout for the file, by which it loads or not. */
  keep_add_signal (KEEP_TYPE_PROFILE_FOLLOWER, "layout-changed", G_TYPE_BOOLEAN);
}

static void
keep_profile_follower_init (KeepProfileFollower *self)
{
}

KeepProfileFollower *
keep_profile_follower_new (KeepDocument *document)
{
  KeepProfileFollower *self = g_object_new (KEEP_TYPE_PROFILE_FOLLOWER, NULL);

  self->document = g_object_ref (document);
  g_signal_connect_object (document, "notify::path", G_CALLBACK (on_path_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "profile-stored", G_CALLBACK (keep_profile_follower_reload),
                           self, G_CONNECT_SWAPPED);
  /* An untitled room may share a provisional profile, which lasts while its editor is held. */
  if (keep_document_get_path (document) == NULL)
    keep_document_get_profile_editor (document);
  renew_watch (self);
  return self;
}
