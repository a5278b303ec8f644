/* A profile's file while it is edited. Each step is written at once, so there is nothing to save,
 * and all that follows the file follows the step. For the main thread only. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "base/keep-job.h"
#include "base/keep-params.h"
#include "profile/keep-profile-private.h"
#include "session/keep-profile-editor.h"
#include "storage/file/keep-replace-private.h"
#include "json/keep-scanner-private.h"

#define MOST_HISTORY_BYTES ((gsize) 64 << 20)

/* A text is NULL where there is no file. */
typedef struct
{
  char *label;
  GBytes *before;
  GBytes *after;
} Step;

struct _KeepProfileEditor
{
  GObject parent_instance;

  char *path;
  GBytes *text;
  KeepJson json;
  GError *read_error;
  GPtrArray *steps;
  guint n_done;
  gboolean writes_in_background;
  gboolean is_writing; /* only then may the file be behind the text */
};

G_DEFINE_FINAL_TYPE (KeepProfileEditor, keep_profile_editor, G_TYPE_OBJECT)

static GHashTable *editors; /* by path */
static guint n_writes;

static gboolean
is_same (GBytes *a, GBytes *b)
{
  return a != NULL && b != NULL ? g_bytes_equal (a, b) : a == b;
}

static GBytes *
hold (GBytes *text)
{
  return text != NULL ? g_bytes_ref (text) : NULL;
}

static void
free_step (gpointer data)
{
  Step *step = data;

  g_free (step->label);
  g_clear_pointer (&step->before, g_bytes_unref);
  g_clear_pointer (&step->after, g_bytes_unref);
  g_free (step);
}

static void
set_text (KeepProfileEditor *self, GBytes *text)
{
  G_GNUC_UNUSED g_autoptr (GBytes) old = self->text;

  self->text = hold (text);
  if (text == NULL || !keep_json_parse_file (text, &self->json, NULL))
    self->json = KEEP_JSON_NONE;
}

/* Reads the file again. If another program has changed it, the steps so far are forgotten, since
 * undoing one would take that change back too. */
void
keep_profile_editor_refresh (KeepProfileEditor *self)
{
  g_autoptr (GBytes) text = NULL;

  if (self->is_writing)
    return;
  g_clear_error (&self->read_error);
  if (g_file_test (self->path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
    text = keep_file_read (self->path, KEEP_MOST_PROFILE_BYTES, NULL, &self->read_error);
  if (self->read_error != NULL || is_same (text, self->text))
    return;
  set_text (self, text);
  g_ptr_array_set_size (self->steps, 0);
  self->n_done = 0;
  g_signal_emit_by_name (self, "changed", FALSE);
  g_signal_emit_by_name (self, "stored");
}

/* The file need not exist. All who open one path share one editor, and so its undo steps. */
KeepProfileEditor *
keep_profile_editor_open (const char *path)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  KeepProfileEditor *self;

  if (editors == NULL)
    editors = g_hash_table_new (g_str_hash, g_str_equal);
  self = g_hash_table_lookup (editors, absolute);
  if (self != NULL)
    return g_object_ref (self);

  self = g_object_new (KEEP_TYPE_PROFILE_EDITOR, NULL);
  self->path = g_steal_pointer (&absolute);
  g_hash_table_insert (editors, self->path, self);
  keep_profile_editor_refresh (self);
  return self;
}

const char *
keep_profile_editor_get_path (KeepProfileEditor *self)
{
  return self->path;
}

gboolean
keep_profile_editor_has_file (KeepProfileEditor *self)
{
  return self->text != NULL || self->read_error != NULL;
}

/* The profile as it is now, until the next "changed". It is absent if there is no file, or no JSON
 * in it. */
KeepJson
keep_profile_editor_get_json (KeepProfileEditor *self)
{
  return self->json;
}

/* Starts a step from what the file holds now. It has no effect until it is committed. */
KeepProfileEdit *
keep_profile_editor_begin (KeepProfileEditor *self, const char *label)
{
  KeepProfileEdit *edit;

  keep_profile_editor_refresh (self);
  edit = keep_profile_edit_new (self->text, label);
  if (self->read_error != NULL)
    keep_profile_edit_fail (edit, g_error_copy (self->read_error));
  return edit;
}

static gboolean
fail_as_changed (GError **error)
{
  return keep_fail (error, KEEP_ERROR_CHANGED,
                    _ ("Another program has changed the profile, so this was not done"));
}

typedef struct
{
  KeepProfileEditor *editor; /* a worker reads only its path */
  GBytes *before;
  GBytes *after;
  KeepReplaceOptions options;
} Write;

/* A text that someone else wrote is always backed up, and our own steps only now and then. */
static Write *
new_write (KeepProfileEditor *self, GBytes *before, GBytes *after)
{
  Write write = { g_object_ref (self),
                  hold (before),
                  hold (after),
                  { .retention = keep_retention_read (NULL),
                    .is_small_step = self->steps->len > 0 } };

  return g_memdup2 (&write, sizeof write);
}

static void
free_write (gpointer data)
{
  Write *write = data;

  g_object_unref (write->editor);
  g_clear_pointer (&write->before, g_bytes_unref);
  g_clear_pointer (&write->after, g_bytes_unref);
  g_free (write);
}

static gboolean
run_write (gpointer data, KeepProgress *progress, GError **error)
{
  Write *write = data;
  const char *path = write->editor->path;
  g_autofree char *folder = g_path_get_dirname (path);
  KeepJson old;

  if (write->before != NULL)
    write->options.expected = keep_fingerprint (write->before);
  else
    g_mkdir_with_parents (folder, 0777);
  if (!keep_replace_file (path, write->after, &write->options, NULL, NULL, error))
    return FALSE;
  if (write->before != NULL && keep_json_parse_file (write->before, &old, NULL))
    keep_trust_follow_own_write (path, keep_json_member (old, "generators"), path, write->before,
                                 write->after);
  return TRUE;
}

static void start_write (KeepProfileEditor *self, GBytes *before, GBytes *after);

/* Steps that were made meanwhile are written together. After a failure, the file's text counts. */
static void
on_written (gpointer owner, gpointer data, const GError *error)
{
  KeepProfileEditor *self = owner;
  const Write *write = data;

  self->is_writing = FALSE;
  n_writes--;
  if (error != NULL)
    {
      keep_profile_editor_refresh (self);
      g_signal_emit_by_name (self, "failed", error);
    }
  else if (!is_same (write->after, self->text))
    start_write (self, write->after, self->text);
  else
    g_signal_emit_by_name (self, "stored");
}

static void
start_write (KeepProfileEditor *self, GBytes *before, GBytes *after)
{
  static const KeepJobClass job = { run_write, on_written, free_write };

  self->is_writing = TRUE;
  n_writes++;
  keep_job_start (&job, self, new_write (self, before, after));
}

/* From now on a step does not wait for the disk, and "failed" tells if it was not written. The step
 * that makes the file still waits, since rooms find their profile by that. */
void
keep_profile_editor_write_in_background (KeepProfileEditor *self)
{
  self->writes_in_background = TRUE;
}

/* Runs the main loop until all editors' steps are written, as a program must before it ends. */
void
keep_finish_profile_writes (void)
{
  while (n_writes > 0)
    g_main_context_iteration (NULL, TRUE);
}

static gboolean
write_now (KeepProfileEditor *self, GBytes *text, GError **error)
{
  Write *write = new_write (self, self->text, text);
  gboolean is_written = run_write (write, NULL, error);

  free_write (write);
  return is_written;
}

static gboolean
write_text (KeepProfileEditor *self, GBytes *text, GError **error)
{
  if (text != NULL && g_bytes_get_size (text) > KEEP_MOST_PROFILE_BYTES)
    return keep_fail (error, KEEP_ERROR_LIMIT,
                      _ ("The profile would be larger than the limit of %d MiB"),
                      (int) (KEEP_MOST_PROFILE_BYTES >> 20));
  if (!self->is_writing && self->writes_in_background && self->text != NULL)
    start_write (self, self->text, text);
  if (!self->is_writing && !write_now (self, text, error))
    return FALSE;
  set_text (self, text);
  return TRUE;
}

static void
announce_step (KeepProfileEditor *self)
{
  g_signal_emit_by_name (self, "changed", TRUE);
  if (!self->is_writing)
    g_signal_emit_by_name (self, "stored");
}

static void
forget_oldest_steps (KeepProfileEditor *self)
{
  gsize size = 0;
  guint first = self->steps->len;

  while (first > 0 && size < MOST_HISTORY_BYTES)
    size += g_bytes_get_size (((const Step *) self->steps->pdata[--first])->after);
  g_ptr_array_remove_range (self->steps, 0, first);
}

/* Writes the step, and makes the file if there is none. On failure nothing has changed. */
gboolean
keep_profile_editor_commit (KeepProfileEditor *self, KeepProfileEdit *edit, GError **error)
{
  g_autoptr (GBytes) text = keep_profile_edit_finish (edit, error);
  GBytes *start = keep_profile_edit_get_start (edit);
  Step step;

  if (text == NULL)
    return FALSE;
  keep_profile_editor_refresh (self);
  if (!is_same (start, self->text))
    return fail_as_changed (error);
  if (keep_profile_edit_is_empty (edit))
    return TRUE;
  if (!write_text (self, text, error))
    return FALSE;

  step = (Step){ g_strdup (keep_profile_edit_get_label (edit)), hold (start), hold (text) };
  g_ptr_array_set_size (self->steps, (int) self->n_done);
  g_ptr_array_add (self->steps, g_memdup2 (&step, sizeof step));
  forget_oldest_steps (self);
  self->n_done = self->steps->len;
  announce_step (self);
  return TRUE;
}

/* NULL if there is no such step. */
const char *
keep_profile_editor_get_undo_label (KeepProfileEditor *self)
{
  return self->n_done > 0 ? ((const Step *) self->steps->pdata[self->n_done - 1])->label : NULL;
}

const char *
keep_profile_editor_get_redo_label (KeepProfileEditor *self)
{
  return self->n_done < self->steps->len ? ((const Step *) self->steps->pdata[self->n_done])->label
                                         : NULL;
}

static gboolean
take_step (KeepProfileEditor *self, gboolean is_undo, GError **error)
{
  const Step *step;

  if (self->n_done == (is_undo ? 0 : self->steps->len))
    return TRUE;
  keep_profile_editor_refresh (self);
  if (self->steps->len == 0)
    return fail_as_changed (error);
  step = self->steps->pdata[is_undo ? self->n_done - 1 : self->n_done];
  if (!write_text (self, is_undo ? step->before : step->after, error))
    return FALSE;
  self->n_done += is_undo ? -1 : 1;
  announce_step (self);
  return TRUE;
}

/* Brings back the very bytes from before the last step; if that made the file, it is removed. */
gboolean
keep_profile_editor_undo (KeepProfileEditor *self, GError **error)
{
  return take_step (self, TRUE, error);
}

gboolean
keep_profile_editor_redo (KeepProfileEditor *self, GError **error)
{
  return take_step (self, FALSE, error);
}

static void
keep_profile_editor_finalize (GObject *object)
{
  KeepProfileEditor *self = KEEP_PROFILE_EDITOR (object);

  g_hash_table_remove (editors, self->path);
  g_free (self->path);
  g_clear_pointer (&self->text, g_bytes_unref);
  g_clear_error (&self->read_error);
  g_ptr_array_unref (self->steps);
  G_OBJECT_CLASS (keep_profile_editor_parent_class)->finalize (object);
}

static void
keep_profile_editor_class_init (KeepProfileEditorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_profile_editor_finalize;
  /* (gboolean is_own) The text is another, by a step or else by another program. */
  keep_add_signal (KEEP_TYPE_PROFILE_EDITOR, "changed", G_TYPE_BOOLEAN);
  /* The file has that text too. */
  keep_add_signal (KEEP_TYPE_PROFILE_EDITOR, "stored", G_TYPE_NONE);
  /* (GError *) Steps were not written in the background, and so are taken back. */
  keep_add_signal (KEEP_TYPE_PROFILE_EDITOR, "failed", G_TYPE_POINTER);
}

static void
keep_profile_editor_init (KeepProfileEditor *self)
{
  self->steps = g_ptr_array_new_with_free_func (free_step);
}
