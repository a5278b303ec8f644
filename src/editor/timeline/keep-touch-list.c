/* Who changed the cell or the record that the inspect tool was used on, the latest first. */

#include "config.h"

#include "document/keep-document-past.h"
#include "document/keep-journal-follower.h"
#include "timeline/keep-touch-list.h"
#include "tools/keep-inspect-tool.h"
#include "widgets/keep-widgets.h"

#define MOST_TOUCHES 30

struct _KeepTouchList
{
  KeepPanel parent_instance;

  GtkLabel *title;
  GtkLabel *note;
  GtkListBox *list;

  KeepInspectTool *tool;
  KeepJournalFollower *follower; /* NULL while out of sight */
  KeepRecord *record;            /* that was clicked; may be NULL */
  gint64 record_at;              /* the moment that it is of */
  gboolean is_picked;            /* whether those are known for the tool's point */
};

G_DEFINE_FINAL_TYPE (KeepTouchList, keep_touch_list, KEEP_TYPE_PANEL)

typedef struct
{
  KeepJournal *journal;
  KeepSnapshot *shown; /* to pick the record in; NULL if that is known */
  KeepPoint point;
  KeepTouchQuery query;
  GPtrArray *touches;
} Lookup;

static gboolean
look_up (gpointer data, KeepProgress *progress, GError **error)
{
  Lookup *lookup = data;
  g_autofree char *part = NULL;
  KeepHandle handle =
      lookup->shown != NULL ? keep_point_pick (&lookup->point, lookup->shown, FALSE, &part) : 0;

  if (handle != 0)
    lookup->query.record = keep_snapshot_dup_record (lookup->shown, handle, NULL);
  lookup->touches = keep_journal_list_touches (lookup->journal, &lookup->query, progress, error);
  return lookup->touches != NULL;
}

static GtkWidget *
new_label (const char *text, const char *style)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", TRUE,
                                   "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);

  gtk_widget_add_css_class (label, style);
  return label;
}

static GtkWidget *
new_rollback_button (const char *author, const char *shown)
{
  g_autofree char *label = g_strdup_printf (_ ("Roll Back %s…"), shown);
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", "keep-rollback-symbolic", "has-frame", FALSE,
                    "valign", GTK_ALIGN_START, "tooltip-text", label, NULL);

  keep_set_accessible_label (button, label);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", author);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "room.roll-back-author");
  return button;
}

static GtkWidget *
new_row (const KeepTouch *touch)
{
  g_autofree char *author =
      touch->by != NULL ? keep_author_dup_shown (touch->by) : g_strdup (_ ("A gap"));
  g_autofree char *time = keep_journal_time_format_local (touch->at);
  GtkBox *lines = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));
  GtkWidget *row =
      g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "activatable", touch->by != NULL, NULL);

  gtk_box_append (lines, new_label (author, touch->by != NULL ? "heading" : "warning"));
  gtk_box_append (lines, new_label (time, "dim-label"));
  gtk_box_append (lines, new_label (touch->text, "body"));
  if (touch->operation != KEEP_OPERATION_EDIT)
    gtk_box_append (lines, new_label (keep_operation_get_title (touch->operation), "dim-label"));
  gtk_box_append (box, GTK_WIDGET (lines));
  if (touch->by != NULL && g_utf8_validate (touch->by, -1, NULL))
    gtk_box_append (box, new_rollback_button (touch->by, author));
  keep_set_accessible_label (row, author);
  g_object_set_data_full (G_OBJECT (row), "at", g_memdup2 (&touch->at, sizeof touch->at), g_free);
  return row;
}

static const char *
choose_note (KeepTouchList *self, const Lookup *lookup)
{
  if (lookup->query.until == KEEP_PRESENT &&
      keep_room_is_modified (keep_document_get_room (keep_panel_get_document (self))))
    return _ ("Your own changes are listed once they are saved");
  if (lookup->touches->len == 0)
    return _ ("The journal has no change here");
  if (lookup->touches->len == MOST_TOUCHES)
    return _ ("These are the latest. For older changes, go back in time and click again");
  return _ ("Choose a change to see the room just before it");
}

static void
on_looked_up (gpointer owner, gpointer data, const GError *error)
{
  KeepTouchList *self = owner;
  Lookup *lookup = data;

  g_clear_pointer (&self->record, keep_record_unref);
  self->record = g_steal_pointer (&lookup->query.record);
  self->is_picked = TRUE;
  gtk_label_set_text (self->note, error != NULL ? error->message : choose_note (self, lookup));
  keep_list_box_truncate (self->list, 0);
  for (guint i = 0; error == NULL && i < lookup->touches->len; i++)
    gtk_list_box_append (self->list, new_row (lookup->touches->pdata[i]));
}

static void
free_lookup (gpointer data)
{
  Lookup *lookup = data;

  g_clear_pointer (&lookup->touches, g_ptr_array_unref);
  g_clear_pointer (&lookup->query.record, keep_record_unref);
  g_clear_pointer (&lookup->shown, keep_snapshot_unref);
  keep_journal_unref (lookup->journal);
  g_free (lookup);
}

static const KeepJobClass lookup_job = { look_up, on_looked_up, free_lookup };

/* The list stays that of the click, while its rows lead to other moments. */
static void
start_lookup (KeepTouchList *self)
{
  const KeepPoint *point = keep_inspect_tool_get_point (self->tool);
  KeepRoom *shown = keep_document_get_shown_room (keep_panel_get_document (self));
  Lookup lookup = { self->follower != NULL ? keep_journal_follower_get_journal (self->follower)
                                           : NULL };

  if (point == NULL || lookup.journal == NULL)
    return;
  keep_journal_ref (lookup.journal);
  lookup.point = *point;
  lookup.query = (KeepTouchQuery){ point->column, point->row, NULL, self->record_at, MOST_TOUCHES };
  if (!self->is_picked)
    lookup.shown = keep_snapshot_ref (keep_room_get_snapshot (shown));
  else if (self->record != NULL)
    lookup.query.record = keep_record_ref (self->record);
  keep_job_start (&lookup_job, self, g_memdup2 (&lookup, sizeof lookup));
}

static void
on_opened (KeepTouchList *self, const GError *error)
{
  if (error != NULL)
    gtk_label_set_text (self->note, error->message);
  else if (!keep_job_is_running (self, &lookup_job))
    start_lookup (self);
}

static void
on_inspected (KeepTouchList *self)
{
  const KeepPoint *point = keep_inspect_tool_get_point (self->tool);
  KeepDocument *document = keep_panel_get_document (self);
  KeepPast *past = keep_document_get_past (document);

  self->is_picked = FALSE;
  self->record_at = past != NULL ? keep_past_get_moment (past) : KEEP_PRESENT;
  keep_label_printf (self->title, _ ("Changes at %s"),
                     keep_word_cell (point->column, point->row).text);
  gtk_label_set_text (self->note, keep_document_get_path (document) != NULL
                                      ? _ ("Reading the journal…")
                                      : _ ("The journal starts when the room is first saved"));
  keep_list_box_truncate (self->list, 0);
  start_lookup (self);
}

static void
on_activated (KeepTouchList *self, GObject *row)
{
  keep_document_show_moment (keep_panel_get_document (self),
                             *(gint64 *) g_object_get_data (row, "at") - 1);
}

static void
keep_touch_list_map (GtkWidget *widget)
{
  KeepTouchList *self = KEEP_TOUCH_LIST (widget);
  KeepSession *session = keep_document_get_session (keep_panel_get_document (self));

  GTK_WIDGET_CLASS (keep_touch_list_parent_class)->map (widget);
  if (session == NULL)
    return;
  self->follower = keep_journal_follower_new (session);
  g_signal_connect_object (self->follower, "opened", G_CALLBACK (on_opened), self,
                           G_CONNECT_SWAPPED);
}

static void
keep_touch_list_unmap (GtkWidget *widget)
{
  keep_job_abandon (widget, NULL);
  g_clear_object (&KEEP_TOUCH_LIST (widget)->follower);
  GTK_WIDGET_CLASS (keep_touch_list_parent_class)->unmap (widget);
}

static void
keep_touch_list_attached (KeepPanel *panel)
{
  KeepTouchList *self = KEEP_TOUCH_LIST (panel);

  self->tool =
      KEEP_INSPECT_TOOL (keep_toolbox_find_tool (keep_panel_get_toolbox (self), "inspect"));
  g_signal_connect_object (self->tool, "inspected", G_CALLBACK (on_inspected), self,
                           G_CONNECT_SWAPPED);
}

static void
keep_touch_list_finalize (GObject *object)
{
  g_clear_pointer (&KEEP_TOUCH_LIST (object)->record, keep_record_unref);
  G_OBJECT_CLASS (keep_touch_list_parent_class)->finalize (object);
}

static void
keep_touch_list_class_init (KeepTouchListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = keep_touch_list_finalize;
  KEEP_PANEL_CLASS (klass)->attached = keep_touch_list_attached;
  widget_class->map = keep_touch_list_map;
  widget_class->unmap = keep_touch_list_unmap;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("timeline/keep-touch-list.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepTouchList, title);
  gtk_widget_class_bind_template_child (widget_class, KeepTouchList, note);
  gtk_widget_class_bind_template_child (widget_class, KeepTouchList, list);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
}

static void
keep_touch_list_init (KeepTouchList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
