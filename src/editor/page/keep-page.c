/* One tab: a file, and the workspace of its room once that has loaded. */

#include "config.h"

#include "page/keep-page-private.h"

G_DEFINE_FINAL_TYPE (KeepPage, keep_page, ADW_TYPE_BIN)

static guint changed_signal;
static guint close_decided_signal;

/* Tells the window that the title, or what can be done, may have changed. */
void
keep_page_announce (KeepPage *self)
{
  g_signal_emit (self, changed_signal, 0);
}

void
keep_page_decide_close (KeepPage *self, gboolean may_close)
{
  if (!self->is_closing)
    return;
  self->is_closing = FALSE;
  /* A draft that never loaded has not been given up. */
  if (may_close && self->document != NULL)
    keep_page_discard_draft (self);
  g_signal_emit (self, close_decided_signal, 0, may_close);
}

static void
on_message (KeepPage *self, const char *text)
{
  keep_show_toast (self->toasts, text);
}

static void
on_progress_changed (KeepPage *self, GParamSpec *pspec, KeepDocument *document)
{
  g_autofree char *label = NULL;
  g_autoptr (KeepProgress) progress = NULL;

  g_object_get (document, "activity", &label, "progress", &progress, NULL);
  if (progress != NULL)
    keep_job_bar_show (self->job_bar, label, progress);
  else
    keep_job_bar_hide (self->job_bar);
}

static const struct
{
  const char *name;
  KeepPageFunc func;
} actions[] = {
  { "page.reload-profile", keep_page_load_profile }, { "page.redo-repair", keep_page_repair },
  { "page.accept-repair", keep_page_accept_repair }, { "page.set-aside", keep_page_set_aside },
  { "page.repair-file", keep_page_repair_file },     { "page.apply-again", keep_page_apply_again },
  { "page.keep-guess", keep_page_keep_guess },       { "page.use-guess", keep_page_use_guess },
};

static void
on_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    if (g_str_equal (actions[i].name, name))
      actions[i].func (KEEP_PAGE (widget));
}

static void
on_open_room (GtkWidget *widget, const char *name, GVariant *room)
{
  keep_page_open_room (KEEP_PAGE (widget), g_variant_get_bytestring (room));
}

static void
on_settled (KeepPage *self)
{
  keep_page_update_draft (self);
  keep_page_announce (self);
}

/* In place of the room. */
void
keep_page_show_status (KeepPage *self, const char *title, const char *text)
{
  g_autofree char *printable = keep_text_dup_printable (text, -1);
  g_autofree char *markup = g_markup_escape_text (printable, -1);

  adw_status_page_set_title (self->failure, title);
  adw_status_page_set_description (self->failure, markup);
  self->repair_view = NULL;
  adw_bin_set_child (self->content, GTK_WIDGET (self->failure));
}

/* A room or a repair that is showing stays. */
void
keep_page_show_failure (KeepPage *self, const GError *error)
{
  if (self->document != NULL || self->repair_view != NULL)
    keep_show_toast (self->toasts, error->message);
  else
    keep_page_show_status (self, _ ("Cannot Open This File"), error->message);
}

/* Whether both are of one room of a file, read in the same way. */
gboolean
keep_reads_alike (KeepProfile *a, KeepProfile *b)
{
  return keep_profile_get_layout_origin (a) == keep_profile_get_layout_origin (b) &&
         g_str_equal (keep_profile_get_layout_text (a), keep_profile_get_layout_text (b)) &&
         g_strcmp0 (keep_profile_get_room (a), keep_profile_get_room (b)) == 0;
}

/* Which of the file's rooms is open, whatever was asked for. */
void
keep_page_note_room (KeepPage *self)
{
  g_free (self->room);
  self->room = g_strdup (keep_profile_get_room (keep_document_get_profile (self->document)));
}

/* The same room, if it was there before, hands on its view. */
void
keep_page_show_room (KeepPage *self, KeepRoom *room)
{
  g_autoptr (KeepDocument) document = keep_document_new (room);
  KeepWorkspace *workspace = keep_workspace_new (document);

  if (self->workspace != NULL && keep_reads_alike (keep_document_get_profile (self->document),
                                                   keep_document_get_profile (document)))
    keep_canvas_set_camera (keep_workspace_get_canvas (workspace),
                            keep_canvas_get_camera (keep_workspace_get_canvas (self->workspace)));
  g_set_object (&self->document, document);
  self->workspace = workspace;
  keep_page_note_room (self);
  g_signal_connect_object (document, "settled", G_CALLBACK (on_settled), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "message", G_CALLBACK (on_message), self, G_CONNECT_SWAPPED);

  g_signal_connect_object (document, "notify::progress", G_CALLBACK (on_progress_changed), self,
                           G_CONNECT_SWAPPED);
  keep_document_set_path (document, self->path);
  keep_page_watch_profile (self, keep_document_get_profile (document));
  keep_page_watch_file (self);
  keep_page_start_following (self);

  self->repair_view = NULL;
  adw_bin_set_child (self->content, GTK_WIDGET (workspace));
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    gtk_widget_grab_focus (GTK_WIDGET (workspace));
  on_settled (self);
}

/* The caller puts something else in its place. */
void
keep_page_close_room (KeepPage *self)
{
  keep_job_abandon (self, NULL);
  g_clear_pointer (&self->profile_watch, keep_file_watch_free);
  keep_page_stop_watching (self);
  keep_page_stop_following (self);
  g_clear_handle_id (&self->draft_timer, g_source_remove);
  g_clear_pointer (&self->draft, keep_draft_unref);
  self->is_polling = FALSE;
  self->workspace = NULL;
  g_clear_object (&self->document);
  g_clear_object (&self->store);
}

KeepWorkspace *
keep_page_get_workspace (KeepPage *self)
{
  return self->workspace;
}

KeepDocument *
keep_page_get_document (KeepPage *self)
{
  return self->document;
}

const char *
keep_page_get_path (KeepPage *self)
{
  return self->path;
}

/* Its path, with `#ROOM` if the file holds many; NULL while it is untitled. */
char *
keep_page_dup_address (KeepPage *self)
{
  return self->path != NULL ? g_strjoin ("#", self->path, self->room, NULL) : NULL;
}

char *
keep_page_dup_title (KeepPage *self)
{
  char *title = self->document != NULL
                    ? keep_snapshot_dup_title (keep_document_get_snapshot (self->document))
                    : NULL;

  if (title != NULL)
    return title;
  return self->path != NULL ? g_filename_display_basename (self->path) : g_strdup (_ ("Untitled"));
}

gboolean
keep_page_is_modified (KeepPage *self)
{
  return self->document != NULL &&
         (self->is_worth_saving || keep_room_is_modified (keep_document_get_room (self->document)));
}

/* Whether a running server holds the room. */
gboolean
keep_page_is_live (KeepPage *self)
{
  return self->store != NULL && keep_store_has_capability (self->store, KEEP_CAPABILITY_LIVE);
}

gboolean
keep_page_is_busy (KeepPage *self)
{
  return self->is_loading || self->is_saving;
}

/* Whether closing needs neither a question nor a wait. What is being typed counts as an edit. */
gboolean
keep_page_can_close_at_once (KeepPage *self)
{
  if (self->workspace != NULL)
    keep_workspace_finish_input (self->workspace);
  return !self->is_saving && !keep_page_is_modified (self);
}

static gboolean
keep_page_grab_focus (GtkWidget *widget)
{
  KeepPage *self = KEEP_PAGE (widget);

  return self->workspace != NULL && gtk_widget_grab_focus (GTK_WIDGET (self->workspace));
}

static void
keep_page_dispose (GObject *object)
{
  KeepPage *self = KEEP_PAGE (object);

  keep_page_close_room (self);
  g_clear_object (&self->repair_profile);
  g_clear_pointer (&self->path, g_free);
  g_clear_pointer (&self->room, g_free);
  g_clear_pointer (&self->guessed_layout, g_free);
  G_OBJECT_CLASS (keep_page_parent_class)->dispose (object);
}

static void
keep_page_class_init (KeepPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = keep_page_dispose;
  widget_class->grab_focus = keep_page_grab_focus;
  changed_signal = g_signal_new ("changed", KEEP_TYPE_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
  /* (gboolean) The answer to keep_page_ask_to_close(). */
  close_decided_signal = g_signal_new ("close-decided", KEEP_TYPE_PAGE, G_SIGNAL_RUN_LAST, 0, NULL,
                                       NULL, NULL, G_TYPE_NONE, 1, G_TYPE_BOOLEAN);

  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_class_install_action (widget_class, actions[i].name, NULL, on_action);
  gtk_widget_class_install_action (widget_class, "page.open-room", "ay", on_open_room);

  g_type_ensure (KEEP_TYPE_BANNER);
  g_type_ensure (KEEP_TYPE_JOB_BAR);
  gtk_widget_class_set_template_from_resource (widget_class, KEEP_RESOURCE ("page/keep-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepPage, toasts);
  gtk_widget_class_bind_template_child (widget_class, KeepPage, content);
  gtk_widget_class_bind_template_child (widget_class, KeepPage, banner);
  gtk_widget_class_bind_template_child (widget_class, KeepPage, job_bar);
  gtk_widget_class_bind_template_child (widget_class, KeepPage, failure);
}

static void
keep_page_init (KeepPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

KeepPage *
keep_page_new_for_path (const char *path)
{
  KeepPage *self = g_object_new (KEEP_TYPE_PAGE, NULL);

  self->path = keep_path_names_map (path) ? NULL : keep_path_split_room (path, &self->room);
  if (self->path != NULL)
    keep_page_load (self);
  else
    keep_page_read_map (self, path);
  return self;
}

KeepPage *
keep_page_new_for_room (KeepRoom *room, gboolean is_worth_saving)
{
  KeepPage *self = g_object_new (KEEP_TYPE_PAGE, NULL);

  self->is_worth_saving = is_worth_saving;
  keep_page_show_room (self, room);
  return self;
}

KeepPage *
keep_page_new_for_draft (KeepDraft *draft)
{
  KeepPage *self = g_object_new (KEEP_TYPE_PAGE, NULL);

  if (keep_draft_get_room_path (draft) != NULL)
    self->path = keep_path_split_room (keep_draft_get_room_path (draft), &self->room);
  self->draft = keep_draft_ref (draft);
  keep_page_load (self);
  return self;
}
