/* The room's layers, the front one first. The selected one is what the tools work on. */

#include "config.h"

#include <math.h>

#include "dialogs/keep-prompt.h"
#include "document/keep-document-layers.h"
#include "document/keep-layer-edits.h"
#include "document/keep-object-edits.h"
#include "panels/keep-layer-list.h"
#include "panels/keep-layer-properties.h"
#include "panels/keep-layer-row.h"
#include "widgets/keep-widgets.h"

/* A slider that is dragged makes one undo step, once it has rested this many milliseconds. */
#define SLIDER_REST 300
/* With no more layers than this, the list is too short for a scroll bar, and needs none. */
#define FEW_LAYERS 3

struct _KeepLayerList
{
  KeepPanel parent_instance;

  GtkScrolledWindow *scroller;
  GtkListBox *list;
  GtkRange *opacity;
  GtkLabel *percent;
  GtkLabel *reason;
  GtkWidget *properties_button;
  KeepLayerProperties *properties;

  GHashTable *folded; /* the groups that hide their members' rows */
  gboolean stores_layers;
  KeepLayerType new_type; /* of the layer whose name is being asked for */
  KeepLayer fading;       /* the layer whose opacity waits for the slider to rest */
  guint rest_source;
  gboolean is_syncing;
};

G_DEFINE_FINAL_TYPE (KeepLayerList, keep_layer_list, KEEP_TYPE_PANEL)

/* The current layer's position, counted from the back. */
static guint
get_position (KeepLayerList *self, guint *n_layers)
{
  const KeepLayerInfo *layers = keep_snapshot_get_layers (keep_panel_get_snapshot (self), n_layers);
  const KeepLayerInfo *current = keep_document_get_layer_info (keep_panel_get_document (self));

  return current != NULL ? (guint) (current - layers) : 0;
}

/* Puts an opacity that is being dragged, and properties that are being changed, into the room. */
void
keep_layer_list_apply (KeepLayerList *self)
{
  gboolean is_pending = self->rest_source != 0;
  const KeepLayerInfo *info;
  KeepLayerLook look;

  keep_layer_properties_apply (self->properties);
  info = keep_snapshot_get_layer (keep_panel_get_snapshot (self), self->fading);
  g_clear_handle_id (&self->rest_source, g_source_remove);
  if (!is_pending || info == NULL)
    return;
  look = info->look;
  look.opacity = round (gtk_range_get_value (self->opacity)) / 100;
  keep_document_set_layer_look (keep_panel_get_document (self), _ ("Change Opacity"), self->fading,
                                look);
}

static gboolean
on_rested (gpointer self)
{
  keep_layer_list_apply (self);
  return G_SOURCE_REMOVE;
}

static void
on_opacity_changed (KeepLayerList *self)
{
  keep_label_printf (self->percent, _ ("%.0f%%"), gtk_range_get_value (self->opacity));
  if (self->is_syncing)
    return;
  self->fading = keep_document_get_layer (keep_panel_get_document (self));
  g_clear_handle_id (&self->rest_source, g_source_remove);
  self->rest_source = g_timeout_add (SLIDER_REST, on_rested, self);
}

static void
scroll_to_current (GtkWidget *widget)
{
  KeepLayerList *self = KEEP_LAYER_LIST (widget);
  GtkAdjustment *adjustment = gtk_scrolled_window_get_vadjustment (self->scroller);
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);
  graphene_rect_t box;

  if (row != NULL && gtk_widget_compute_bounds (GTK_WIDGET (row), GTK_WIDGET (self->list), &box))
    gtk_adjustment_clamp_page (adjustment, box.origin.y, box.origin.y + box.size.height);
}

static gboolean
can_lower (KeepSnapshot *snapshot, const KeepLayerInfo *info)
{
  guint n_layers;
  const KeepLayerInfo *back = keep_snapshot_get_layers (snapshot, &n_layers);

  return info->group != KEEP_MAIN_LAYER ||
         (info != back && (info->type != KEEP_LAYER_GROUP ||
                           !keep_snapshot_group_holds (snapshot, info->layer, back->layer)));
}

static void
show_current (KeepLayerList *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  const KeepLayerInfo *info = keep_document_get_layer_info (keep_panel_get_document (self));
  gboolean stores = self->stores_layers;
  guint n_layers;
  guint position = get_position (self, &n_layers);

  if (info == NULL)
    return;
  self->is_syncing = TRUE;
  gtk_list_box_select_row (
      self->list, gtk_list_box_get_row_at_index (self->list, (int) (n_layers - 1 - position)));
  if (self->rest_source == 0)
    gtk_range_set_value (self->opacity, 100 * info->look.opacity);
  self->is_syncing = FALSE;

  gtk_widget_action_set_enabled (widget, "layers.add", stores);
  gtk_widget_action_set_enabled (widget, "layers.rename", stores);
  gtk_widget_action_set_enabled (widget, "layers.raise", stores && position + 1 < n_layers);
  gtk_widget_action_set_enabled (widget, "layers.lower",
                                 stores && can_lower (keep_panel_get_snapshot (self), info));
  gtk_widget_action_set_enabled (widget, "layers.add-typed", stores);
  gtk_widget_action_set_enabled (widget, "layers.take-records",
                                 stores && info->type == KEEP_LAYER_OBJECTS);
  gtk_widget_action_set_enabled (
      widget, "layers.free-records",
      stores && keep_snapshot_has_object_layers (keep_panel_get_snapshot (self)));
  gtk_widget_set_sensitive (self->properties_button, stores);
  keep_layer_properties_show (self->properties, keep_panel_get_document (self));
  gtk_widget_action_set_enabled (widget, "layers.remove",
                                 stores && info->layer != KEEP_MAIN_LAYER && info->is_stored &&
                                     !info->shown.is_locked);
}

static void
on_row_selected (KeepLayerList *self, KeepLayerRow *row)
{
  if (row != NULL && self->is_syncing)
    keep_once_laid_out (GTK_WIDGET (self), scroll_to_current);
  else if (row != NULL)
    keep_document_set_layer (keep_panel_get_document (self), keep_layer_row_get_layer (row));
}

static gboolean
add_layer (gpointer self, const char *const *texts, gboolean is_on, GError **error)
{
  if (*texts[0] == '\0')
    return keep_prompt_refuse (error, _ ("The layer needs a name"));
  keep_edit_add_layer (keep_panel_get_document (self), KEEP_LAYER_LIST (self)->new_type, texts[0]);
  return TRUE;
}

static gboolean
rename_layer (gpointer self, const char *const *texts, gboolean is_on, GError **error)
{
  keep_edit_rename_layer (keep_panel_get_document (self), texts[0]);
  return TRUE;
}

static void
ask_for_new_layer (KeepLayerList *self, KeepLayerType type)
{
  static const char *const titles[KEEP_N_LAYER_TYPES] = { N_ ("New Layer"), N_ ("New Group"),
                                                          N_ ("New Image Layer"),
                                                          N_ ("New Object Layer") };
  guint n_layers;
  g_autofree char *numbered = NULL;

  keep_snapshot_get_layers (keep_panel_get_snapshot (self), &n_layers);
  numbered =
      g_strdup_printf (type == KEEP_LAYER_GROUP ? _ ("Group %u") : _ ("Layer %u"), n_layers + 1);
  self->new_type = type;
  keep_prompt_show (
      GTK_WIDGET (self),
      &(KeepPrompt){ _ (titles[type]), _ ("_Add"), NULL, { _ ("Name") }, { numbered } }, add_layer);
}

static void
on_add_typed (GtkWidget *widget, const char *name, GVariant *type_name)
{
  for (KeepLayerType type = 0; type < KEEP_N_LAYER_TYPES; type++)
    if (g_str_equal (keep_layer_type_names[type], g_variant_get_string (type_name, NULL)))
      ask_for_new_layer (KEEP_LAYER_LIST (widget), type);
}

static void
move_records (KeepDocument *document, KeepLayer layer)
{
  if (keep_selection_count (keep_document_get_selection (document)) == 0)
    keep_document_say (document, _ ("Select some records first"));
  else
    keep_edit_set_records_layer (document, layer);
}

static void
on_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  KeepDocument *document = keep_panel_get_document (widget);

  if (g_str_equal (name, "layers.add"))
    ask_for_new_layer (KEEP_LAYER_LIST (widget), KEEP_LAYER_TILES);
  else if (g_str_equal (name, "layers.take-records"))
    move_records (document, keep_document_get_layer (document));
  else if (g_str_equal (name, "layers.free-records"))
    move_records (document, KEEP_MAIN_LAYER);
  else if (g_str_equal (name, "layers.rename"))
    keep_prompt_show (
        widget,
        &(KeepPrompt){ _ ("Rename the Layer"),
                       _ ("_Rename"),
                       _ ("Its id, by which programs know it, stays the same"),
                       { _ ("Name") },
                       { keep_layer_info_get_label (keep_document_get_layer_info (document)) } },
        rename_layer);
  else if (g_str_equal (name, "layers.remove"))
    keep_edit_remove_layer (document);
  else
    keep_edit_move_layer (document, g_str_equal (name, "layers.raise"));
}

static void
on_row_activated (KeepLayerList *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "layers.rename", NULL);
}

/* Rows are used again, so that the focus stays. */
static void
list_layers (KeepLayerList *self)
{
  guint n_layers;
  const KeepLayerInfo *layers =
      keep_snapshot_get_layers (keep_panel_get_snapshot (self), &n_layers);
  g_autoptr (GHashTable) closed =
      g_hash_table_new (NULL, NULL); /* folded, or within a folded one */

  self->is_syncing = TRUE;
  keep_list_box_truncate (self->list, (int) n_layers);
  for (guint i = 0; i < n_layers; i++)
    {
      const KeepLayerInfo *info = &layers[n_layers - 1 - i];
      gboolean is_folded = g_hash_table_contains (self->folded, GUINT_TO_POINTER (info->layer));
      gboolean is_listed = info->group == KEEP_MAIN_LAYER ||
                           !g_hash_table_contains (closed, GUINT_TO_POINTER (info->group));
      GtkWidget *row = GTK_WIDGET (gtk_list_box_get_row_at_index (self->list, (int) i));

      if (row == NULL)
        {
          row = keep_layer_row_new (keep_panel_get_document (self));
          gtk_list_box_append (self->list, row);
        }
      keep_layer_row_show (KEEP_LAYER_ROW (row), info, is_folded);
      gtk_widget_set_visible (row, is_listed);
      if (is_folded || !is_listed)
        g_hash_table_add (closed, GUINT_TO_POINTER (info->layer));
    }
  self->is_syncing = FALSE;
  gtk_scrolled_window_set_policy (self->scroller, GTK_POLICY_NEVER,
                                  n_layers > FEW_LAYERS ? GTK_POLICY_AUTOMATIC : GTK_POLICY_NEVER);
  gtk_widget_set_visible (GTK_WIDGET (self), n_layers > 0);
}

static gboolean
hides_current (gpointer group, gpointer value, gpointer self)
{
  KeepLayer current = keep_document_get_layer (keep_panel_get_document (self));

  return current != GPOINTER_TO_UINT (group) &&
         keep_snapshot_group_holds (keep_panel_get_snapshot (self), GPOINTER_TO_UINT (group),
                                    current);
}

/* Keeps the current layer in the list. Returns whether a group was opened for that. */
static gboolean
unfold_current (KeepLayerList *self)
{
  return g_hash_table_foreach_remove (self->folded, hides_current, self) > 0;
}

/* A group that closes over the current layer becomes the current one. */
static void
on_fold (GtkWidget *widget, const char *name, GVariant *parameter)
{
  KeepLayerList *self = KEEP_LAYER_LIST (widget);
  gpointer group = GUINT_TO_POINTER (g_variant_get_uint32 (parameter));

  if (!g_hash_table_remove (self->folded, group))
    {
      if (hides_current (group, NULL, self))
        keep_document_set_layer (keep_panel_get_document (self), GPOINTER_TO_UINT (group));
      g_hash_table_add (self->folded, group);
    }
  list_layers (self);
}

static void
keep_layer_list_layer_changed (KeepPanel *panel)
{
  keep_layer_list_apply (KEEP_LAYER_LIST (panel));
  if (unfold_current (KEEP_LAYER_LIST (panel)))
    list_layers (KEEP_LAYER_LIST (panel));
  show_current (KEEP_LAYER_LIST (panel));
}

static void
keep_layer_list_refresh (KeepPanel *panel, const KeepDirtyRegion *changes)
{
  KeepLayerList *self = KEEP_LAYER_LIST (panel);
  g_autoptr (GError) reason = NULL;

  if (!changes->header && !changes->everything)
    return;
  self->stores_layers = keep_document_stores_layers (keep_panel_get_document (self), &reason);
  gtk_label_set_text (self->reason, reason != NULL ? reason->message : "");
  gtk_widget_set_visible (GTK_WIDGET (self->reason), reason != NULL);
  unfold_current (self);
  list_layers (self);
  show_current (self);
}

static void
keep_layer_list_dispose (GObject *object)
{
  KEEP_LAYER_LIST (object)->is_syncing = TRUE;
  g_clear_handle_id (&KEEP_LAYER_LIST (object)->rest_source, g_source_remove);
  G_OBJECT_CLASS (keep_layer_list_parent_class)->dispose (object);
}

static void
keep_layer_list_finalize (GObject *object)
{
  g_hash_table_unref (KEEP_LAYER_LIST (object)->folded);
  G_OBJECT_CLASS (keep_layer_list_parent_class)->finalize (object);
}

static void
keep_layer_list_class_init (KeepLayerListClass *klass)
{
  static const char *const actions[] = { "layers.add",         "layers.rename",
                                         "layers.raise",       "layers.lower",
                                         "layers.remove",      "layers.take-records",
                                         "layers.free-records" };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = keep_layer_list_dispose;
  G_OBJECT_CLASS (klass)->finalize = keep_layer_list_finalize;
  KEEP_PANEL_CLASS (klass)->refresh = keep_layer_list_refresh;
  KEEP_PANEL_CLASS (klass)->layer_changed = keep_layer_list_layer_changed;
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_class_install_action (widget_class, actions[i], NULL, on_action);
  gtk_widget_class_install_action (widget_class, "layers.add-typed", "s", on_add_typed);
  gtk_widget_class_install_action (widget_class, "layers.fold", "u", on_fold);
  g_type_ensure (KEEP_TYPE_LAYER_PROPERTIES);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("panels/keep-layer-list.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepLayerList, scroller);
  gtk_widget_class_bind_template_child (widget_class, KeepLayerList, list);
  gtk_widget_class_bind_template_child (widget_class, KeepLayerList, opacity);
  gtk_widget_class_bind_template_child (widget_class, KeepLayerList, percent);
  gtk_widget_class_bind_template_child (widget_class, KeepLayerList, reason);
  gtk_widget_class_bind_template_child (widget_class, KeepLayerList, properties_button);
  gtk_widget_class_bind_template_child (widget_class, KeepLayerList, properties);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_opacity_changed);
}

static void
keep_layer_list_init (KeepLayerList *self)
{
  self->folded = g_hash_table_new (NULL, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
}
