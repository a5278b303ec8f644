/* The selected records, or the room while nothing is selected: as a form, a raw tree, or text. */

#include "config.h"

#include "dialogs/keep-add-field-dialog.h"
#include "document/keep-reveal.h"
#include "form/keep-control-row.h"
#include "form/keep-form-view.h"
#include "form/keep-json-view.h"
#include "panels/keep-field-row.h"
#include "panels/keep-inspector.h"
#include "widgets/keep-thumbnail.h"
#include "widgets/keep-widgets.h"

struct _KeepInspector
{
  KeepPanel parent_instance;

  GtkWidget *back_button;
  GtkImage *icon;
  GtkLabel *title;
  GtkLabel *subtitle;
  GtkWidget *add_button;
  GtkStack *views;
  KeepFormView *form;
  GtkWidget *together;
  KeepFormView *tree;
  KeepJsonView *json;

  GPtrArray *trail; /* each KeepSelection from which a link was followed, the latest last */
  gboolean is_following;
};

G_DEFINE_FINAL_TYPE (KeepInspector, keep_inspector, KEEP_TYPE_PANEL)

static const KeepSelection *
get_selection (KeepInspector *self)
{
  return keep_document_get_selection (keep_panel_get_document (self));
}

static char *
dup_title (KeepInspector *self, const KeepSelection *selection)
{
  guint count = keep_selection_count (selection);
  g_autoptr (KeepRecord) record = NULL;
  KeepPart part;

  if (count == 0)
    return g_strdup (_ ("Room"));
  if (count > 1)
    return g_strdup_printf (ngettext ("%'u record", "%'u records", count), count);
  record = keep_part_ref_resolve (keep_selection_get (selection, 0), keep_panel_get_snapshot (self),
                                  &part);
  return record != NULL ? keep_part_dup_title (&part) : g_strdup ("");
}

static void
show_record (KeepInspector *self, const KeepPartRef *subject)
{
  KeepProfile *profile = keep_panel_get_profile (self);
  KeepPart part;
  g_autoptr (KeepRecord) record =
      keep_part_ref_resolve (subject, keep_panel_get_snapshot (self), &part);
  int size =
      gtk_image_get_pixel_size (self->icon) * gtk_widget_get_scale_factor (GTK_WIDGET (self));
  g_autoptr (GdkTexture) icon =
      record != NULL ? keep_surface_to_texture (keep_render_icon (profile, &part, size)) : NULL;

  gtk_label_set_text (self->subtitle,
                      record != NULL ? keep_profile_get_kind_noun (profile, part.kind) : "");
  gtk_image_set_from_paintable (self->icon, GDK_PAINTABLE (icon));
}

static void
show_way_back (KeepInspector *self)
{
  g_autofree char *origin =
      self->trail->len > 0 ? dup_title (self, self->trail->pdata[self->trail->len - 1]) : NULL;
  g_autofree char *label = origin != NULL ? g_strdup_printf (_ ("Back to %s"), origin)
                                          : g_strdup (_ ("Show the Room’s Own Fields"));

  gtk_widget_set_visible (self->back_button, keep_selection_count (get_selection (self)) > 0);
  gtk_widget_set_tooltip_text (self->back_button, label);
  keep_set_accessible_label (self->back_button, label);
}

static void
show_heading (KeepInspector *self)
{
  guint n_selected = keep_selection_count (get_selection (self));
  g_autofree char *title = dup_title (self, get_selection (self));
  g_autofree char *tiles = keep_describe_tile_count (keep_panel_get_snapshot (self));

  gtk_label_set_text (self->title, title);
  if (n_selected == 1)
    show_record (self, keep_selection_get (get_selection (self), 0));
  else
    gtk_label_set_text (self->subtitle,
                        n_selected > 1 ? _ ("A change applies to all of them") : tiles);
  gtk_widget_set_visible (GTK_WIDGET (self->icon), n_selected == 1);
  gtk_widget_set_visible (self->together, n_selected > 1);
  gtk_widget_set_visible (self->add_button, n_selected <= 1);
  gtk_widget_set_sensitive (self->add_button,
                            !keep_document_is_read_only (keep_panel_get_document (self)));
  show_way_back (self);
}

static void
keep_inspector_refresh (KeepPanel *panel, const KeepDirtyRegion *changes)
{
  show_heading (KEEP_INSPECTOR (panel));
}

static void
keep_inspector_selection_changed (KeepPanel *panel)
{
  KeepInspector *self = KEEP_INSPECTOR (panel);

  if (!self->is_following)
    g_ptr_array_set_size (self->trail, 0);
  show_heading (self);
}

/* Takes @selection. */
static void
go_to (KeepInspector *self, KeepSelection *selection)
{
  KeepDocument *document = keep_panel_get_document (self);

  self->is_following = TRUE;
  keep_document_take_selection (document, selection);
  self->is_following = FALSE;
  if (keep_selection_count (selection) == 1)
    keep_document_reveal (
        document, keep_selection_get_seen_cells (selection, keep_document_get_snapshot (document)));
}

static void
on_follow (GtkWidget *widget, const char *name, GVariant *parameter)
{
  KeepInspector *self = KEEP_INSPECTOR (widget);
  KeepSelection *target = keep_selection_new ();
  KeepHandle handle;
  const char *part;

  g_variant_get (parameter, "(t&s)", &handle, &part);
  keep_selection_add (target, handle, part);
  g_ptr_array_add (self->trail, keep_selection_copy (get_selection (self)));
  gtk_widget_set_visible (self->back_button, TRUE);
  gtk_widget_grab_focus (self->back_button);
  go_to (self, target);
}

static void
on_back (KeepInspector *self)
{
  KeepSelection *origin = self->trail->len > 0
                              ? g_ptr_array_steal_index (self->trail, self->trail->len - 1)
                              : keep_selection_new ();

  keep_selection_prune (origin, keep_panel_get_snapshot (self));
  go_to (self, origin);
}

static gpointer
find_in_focus (GtkWindow *window, GType type)
{
  GtkWidget *focus = window != NULL ? gtk_window_get_focus (window) : NULL;

  return focus != NULL ? gtk_widget_get_ancestor (focus, type) : NULL;
}

/* Puts what is being typed into the room, here or in the file's tree. FALSE if that is faulty. */
gboolean
keep_inspector_apply (KeepInspector *self)
{
  KeepFieldRow *field = keep_field_row_find_focused (keep_get_window (self));

  return keep_form_view_apply (self->form) && keep_form_view_apply (self->tree) &&
         keep_json_view_apply (self->json) && (field == NULL || keep_field_row_apply (field));
}

/* Whether the focus is in a form, a tree or a text, with something that is not in the room yet. */
gboolean
keep_inspector_is_typing (GtkWindow *window)
{
  KeepFieldRow *field = keep_field_row_find_focused (window);
  KeepControlRow *row = find_in_focus (window, KEEP_TYPE_CONTROL_ROW);
  KeepJsonView *json = find_in_focus (window, KEEP_TYPE_JSON_VIEW);

  return (field != NULL && keep_field_row_is_pending (field)) ||
         (row != NULL && keep_control_row_is_pending (row)) ||
         (json != NULL && keep_json_view_is_pending (json));
}

/* Takes that back. Returns whether there was any. */
gboolean
keep_inspector_undo_typing (GtkWindow *window)
{
  if (!keep_inspector_is_typing (window))
    return FALSE;
  if (keep_field_row_find_focused (window) != NULL)
    keep_field_row_revert (keep_field_row_find_focused (window));
  else if (find_in_focus (window, KEEP_TYPE_CONTROL_ROW) != NULL)
    keep_control_row_revert (find_in_focus (window, KEEP_TYPE_CONTROL_ROW));
  else
    keep_json_view_undo (find_in_focus (window, KEEP_TYPE_JSON_VIEW));
  return TRUE;
}

static void
reveal_field (KeepInspector *self, const char *pointer)
{
  gboolean is_raw = g_str_equal (gtk_stack_get_visible_child_name (self->views), "tree");

  gtk_stack_set_visible_child_name (self->views, is_raw ? "tree" : "form");
  keep_form_view_reveal (is_raw ? self->tree : self->form, pointer);
}

static void
keep_inspector_attached (KeepPanel *panel)
{
  KeepInspector *self = KEEP_INSPECTOR (panel);
  KeepDocument *document = keep_panel_get_document (self);

  keep_form_view_follow (self->form, document);
  keep_form_view_follow (self->tree, document);
  keep_json_view_follow (self->json, document);
  g_signal_connect_object (document, "reveal-field", G_CALLBACK (reveal_field), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->views, "notify::visible-child", G_CALLBACK (keep_inspector_apply),
                           self, G_CONNECT_SWAPPED);
}

static void
on_add_field (KeepInspector *self)
{
  const KeepPartRef *subject = keep_selection_count (get_selection (self)) == 1
                                   ? keep_selection_get (get_selection (self), 0)
                                   : NULL;

  keep_add_field_dialog_show (GTK_WIDGET (self), keep_panel_get_document (self),
                              subject != NULL ? subject->handle : 0,
                              subject != NULL ? subject->part : "");
}

static void
keep_inspector_dispose (GObject *object)
{
  KeepInspector *self = KEEP_INSPECTOR (object);

  if (adw_bin_get_child (ADW_BIN (self)) != NULL)
    g_signal_handlers_disconnect_by_data (self->views, self);
  G_OBJECT_CLASS (keep_inspector_parent_class)->dispose (object);
}

static void
keep_inspector_finalize (GObject *object)
{
  g_ptr_array_unref (KEEP_INSPECTOR (object)->trail);
  G_OBJECT_CLASS (keep_inspector_parent_class)->finalize (object);
}

static void
keep_inspector_class_init (KeepInspectorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = keep_inspector_dispose;
  G_OBJECT_CLASS (klass)->finalize = keep_inspector_finalize;
  KEEP_PANEL_CLASS (klass)->attached = keep_inspector_attached;
  KEEP_PANEL_CLASS (klass)->refresh = keep_inspector_refresh;
  KEEP_PANEL_CLASS (klass)->selection_changed = keep_inspector_selection_changed;
  g_type_ensure (KEEP_TYPE_FORM_VIEW);
  g_type_ensure (KEEP_TYPE_JSON_VIEW);
  gtk_widget_class_install_action (widget_class, "inspector.follow", "(ts)", on_follow);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("panels/keep-inspector.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepInspector, back_button);
  gtk_widget_class_bind_template_child (widget_class, KeepInspector, icon);
  gtk_widget_class_bind_template_child (widget_class, KeepInspector, title);
  gtk_widget_class_bind_template_child (widget_class, KeepInspector, subtitle);
  gtk_widget_class_bind_template_child (widget_class, KeepInspector, add_button);
  gtk_widget_class_bind_template_child (widget_class, KeepInspector, views);
  gtk_widget_class_bind_template_child (widget_class, KeepInspector, form);
  gtk_widget_class_bind_template_child (widget_class, KeepInspector, together);
  gtk_widget_class_bind_template_child (widget_class, KeepInspector, tree);
  gtk_widget_class_bind_template_child (widget_class, KeepInspector, json);
  gtk_widget_class_bind_template_callback (widget_class, on_back);
  gtk_widget_class_bind_template_callback (widget_class, on_add_field);
}

static void
keep_inspector_init (KeepInspector *self)
{
  self->trail = g_ptr_array_new_with_free_func ((GDestroyNotify) keep_selection_free);
  gtk_widget_init_template (GTK_WIDGET (self));
}
