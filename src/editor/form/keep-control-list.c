/* The rows and groups of a form. Rows are used again, so that the focus and the scrolling stay
 * through an edit. Only open groups have any, and they are made a few to a frame. */

#include "config.h"

#include "form/keep-button-row.h"
#include "form/keep-control-list.h"
#include "form/keep-drop-down-row.h"
#include "form/keep-picker-row.h"
#include "form/keep-slider-row.h"
#include "form/keep-slot-grid.h"
#include "form/keep-switch-row.h"
#include "form/keep-text-row.h"
#include "form/keep-value-menu.h"
#include "widgets/keep-widgets.h"

#define ROWS_PER_FRAME 12
/* A grid takes about as long to make as this many rows. */
#define GRID_ROWS 10

struct _KeepControlList
{
  AdwBin parent_instance;

  GtkListBox *list;

  KeepDocument *document;
  KeepForm *form;
  KeepHand *hand;
  GHashTable *open;    /* by key, whether the user has left a group open */
  GPtrArray *revealed; /* the way to the control that is to get the focus; else NULL */
  int budget;          /* of new rows in this frame */
  guint tick;
  gboolean is_syncing;
};

G_DEFINE_FINAL_TYPE (KeepControlList, keep_control_list, ADW_TYPE_BIN)

/* What the list knows of each of its rows. */
typedef struct
{
  char *key;
  const KeepControl *control;
  GtkListBox *children; /* of a group; else NULL */
} RowInfo;

static RowInfo *
get_info (gpointer row)
{
  return g_object_get_data (row, "keep-row-info");
}

static void
free_info (gpointer info)
{
  g_free (((RowInfo *) info)->key);
  g_free (info);
}

/* The same in each form that has this control. Our own groups and buttons may share a pointer. */
static char *
dup_key (const KeepControl *control)
{
  gboolean is_ours = control->json_type == KEEP_JSON_ABSENT &&
                     (control->type == KEEP_CONTROL_GROUP || control->type > KEEP_CONTROL_JSON);

  return g_strdup_printf ("%d %s %s", control->type, control->pointer,
                          is_ours ? control->label : "");
}

static gboolean
is_revealed (KeepControlList *self, const KeepControl *control)
{
  return self->revealed != NULL && g_ptr_array_find (self->revealed, control, NULL);
}

static void sync_soon (KeepControlList *self);

static void
on_expanded (KeepControlList *self, GParamSpec *pspec, AdwExpanderRow *row)
{
  if (self->is_syncing)
    return;
  g_hash_table_insert (self->open, g_strdup (get_info (row)->key),
                       GINT_TO_POINTER (adw_expander_row_get_expanded (row)));
  /* A group that closes keeps its rows for the animation. */
  if (adw_expander_row_get_expanded (row))
    sync_soon (self);
}

static GtkWidget *
make_group (KeepControlList *self, RowInfo *info, const char *title)
{
  GtkWidget *group =
      g_object_new (ADW_TYPE_EXPANDER_ROW, "use-markup", FALSE, "title", title, NULL);

  info->children = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  adw_expander_row_add_row (ADW_EXPANDER_ROW (group),
                            g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", info->children,
                                          "activatable", FALSE, "focusable", FALSE, "css-classes",
                                          (const char *[]){ "rows", NULL }, NULL));
  g_signal_connect_object (group, "notify::expanded", G_CALLBACK (on_expanded), self,
                           G_CONNECT_SWAPPED);
  return group;
}

static GType
get_row_type (KeepControlType type)
{
  if (type <= KEEP_CONTROL_TIME)
    return KEEP_TYPE_TEXT_ROW;
  if (type == KEEP_CONTROL_SLIDER)
    return KEEP_TYPE_SLIDER_ROW;
  if (type == KEEP_CONTROL_SWITCH)
    return KEEP_TYPE_SWITCH_ROW;
  if (type == KEEP_CONTROL_CHOICE)
    return KEEP_TYPE_DROP_DOWN_ROW;
  return type == KEEP_CONTROL_PICKER || type == KEEP_CONTROL_TARGET ? KEEP_TYPE_PICKER_ROW
                                                                    : KEEP_TYPE_BUTTON_ROW;
}

static void
show_menu (KeepControlList *self, GtkWidget *widget, const graphene_point_t *point)
{
  graphene_point_t within = { 0 };

  while (widget != NULL && get_info (widget) == NULL)
    widget = gtk_widget_get_parent (widget);
  if (widget == NULL ||
      (point != NULL && !gtk_widget_compute_point (GTK_WIDGET (self), widget, point, &within)))
    return;
  keep_value_menu_show (
      widget,
      &(GdkRectangle){ point != NULL ? (int) within.x : gtk_widget_get_width (widget) - 24,
                       point != NULL ? (int) within.y : 30, 1, 1 },
      self->document, self->form, get_info (widget)->control);
}

static void
on_menu_clicked (KeepControlList *self, GtkWidget *button)
{
  show_menu (self, button, NULL);
}

static void
on_menu_key (GtkWidget *self, const char *name, GVariant *parameter)
{
  show_menu (KEEP_CONTROL_LIST (self), gtk_root_get_focus (gtk_widget_get_root (self)), NULL);
}

static void
on_secondary_click (KeepControlList *self, int n_presses, double x, double y)
{
  GtkWidget *widget = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);

  /* An entry has a menu of its own. */
  if (!GTK_IS_EDITABLE (widget))
    show_menu (self, widget, &GRAPHENE_POINT_INIT ((float) x, (float) y));
}

/* The raw tree is where values are added and removed, so there the menu has a button. */
static void
add_menu_button (KeepControlList *self, GtkWidget *row, const KeepControl *control)
{
  g_autofree char *path =
      keep_text_dup_printable (control->pointer + (*control->pointer == '/'), -1);
  g_autofree char *label = g_strdup_printf (_ ("Change %s"), path);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", "view-more-symbolic", "has-frame",
                                    FALSE, "valign", GTK_ALIGN_CENTER, "tooltip-text", label, NULL);

  keep_set_accessible_label (button, label);
  g_signal_connect_object (button, "clicked", G_CALLBACK (on_menu_clicked), self,
                           G_CONNECT_SWAPPED);
  if (ADW_IS_EXPANDER_ROW (row))
    adw_expander_row_add_action (ADW_EXPANDER_ROW (row), button);
  else
    adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);
}

static GtkWidget *
make_row (KeepControlList *self, const KeepControl *control)
{
  RowInfo *info = g_memdup2 (&(RowInfo){ dup_key (control), control }, sizeof (RowInfo));
  GtkWidget *row;

  if (control->type == KEEP_CONTROL_GROUP)
    row = make_group (self, info, control->label);
  else if (control->type == KEEP_CONTROL_GRID)
    {
      row = keep_slot_grid_new (self->document, self->hand);
      g_signal_connect_object (row, "selected", G_CALLBACK (sync_soon), self, G_CONNECT_SWAPPED);
    }
  else
    row = g_object_new (get_row_type (control->type), NULL);
  if (self->form->style == KEEP_FORM_RAW && control->json_type != KEEP_JSON_ABSENT)
    add_menu_button (self, row, control);
  g_object_set_data_full (G_OBJECT (row), "keep-row-info", info, free_info);
  self->budget -= control->type == KEEP_CONTROL_GRID ? GRID_ROWS : 1;
  return row;
}

static void sync_list (KeepControlList *self, GtkListBox *list, GPtrArray *controls);

static void
sync_group (KeepControlList *self, GtkWidget *row, const KeepControl *group)
{
  RowInfo *info = get_info (row);
  gpointer is_open;

  if (is_revealed (self, group))
    g_hash_table_insert (self->open, g_strdup (info->key), GINT_TO_POINTER (TRUE));
  if (!g_hash_table_lookup_extended (self->open, info->key, NULL, &is_open))
    is_open = GINT_TO_POINTER (group->starts_open);
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), group->label);
  adw_expander_row_set_subtitle (ADW_EXPANDER_ROW (row), group->note != NULL ? group->note : "");
  adw_expander_row_set_expanded (ADW_EXPANDER_ROW (row), is_open != NULL);
  if (is_open != NULL)
    sync_list (self, info->children, group->children);
  else
    keep_list_box_truncate (info->children, 0);
}

/* Returns the slot whose values follow the grid; else NULL. */
static const KeepControl *
sync_grid (KeepControlList *self, KeepSlotGrid *row, const KeepControl *grid)
{
  keep_slot_grid_show (row, self->form, grid);
  for (guint i = 0; is_revealed (self, grid) && i < grid->children->len; i++)
    if (is_revealed (self, grid->children->pdata[i]))
      keep_slot_grid_select (row, i);
  return keep_slot_grid_get_selected (row);
}

static void
focus_row (GtkWidget *row)
{
  if (!KEEP_IS_CONTROL_ROW (row) || !gtk_widget_grab_focus (row))
    gtk_widget_child_focus (row, GTK_DIR_TAB_FORWARD);
}

/* The focus stays in the form, since on the canvas the next key would move or delete the record. */
static void
remove_row (GtkListBox *list, GtkListBoxRow *row)
{
  int index = gtk_list_box_row_get_index (row);
  GtkWidget *heir = index > 0 ? GTK_WIDGET (gtk_list_box_get_row_at_index (list, index - 1))
                              : gtk_widget_get_ancestor (GTK_WIDGET (list), ADW_TYPE_EXPANDER_ROW);

  if (heir != NULL && gtk_widget_get_focus_child (GTK_WIDGET (list)) == GTK_WIDGET (row))
    {
      gtk_root_set_focus (gtk_widget_get_root (heir), NULL);
      focus_row (heir);
    }
  gtk_list_box_remove (list, GTK_WIDGET (row));
}

/* Removes the rows from @start on that none of the controls from there on has. */
static void
remove_unwanted (GtkListBox *list, GPtrArray *controls, guint start)
{
  g_autoptr (GHashTable) keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GtkListBoxRow *row;

  for (guint i = start; i < controls->len; i++)
    g_hash_table_add (keys, dup_key (controls->pdata[i]));
  while ((row = gtk_list_box_get_row_at_index (list, (int) start)) != NULL &&
         !g_hash_table_contains (keys, get_info (row)->key))
    remove_row (list, row);
}

static GtkWidget *
find_row (GtkListBox *list, GPtrArray *controls, guint index)
{
  g_autofree char *key = dup_key (controls->pdata[index]);
  GtkListBoxRow *row = gtk_list_box_get_row_at_index (list, (int) index);

  if (row != NULL && !g_str_equal (get_info (row)->key, key))
    remove_unwanted (list, controls, index);
  row = gtk_list_box_get_row_at_index (list, (int) index);
  return row != NULL && g_str_equal (get_info (row)->key, key) ? GTK_WIDGET (row) : NULL;
}

static void
sync_list (KeepControlList *self, GtkListBox *list, GPtrArray *controls)
{
  g_autoptr (GPtrArray) shown = g_ptr_array_new ();
  guint index = 0;

  g_ptr_array_extend (shown, controls, NULL, NULL);
  while (index < shown->len)
    {
      const KeepControl *control = shown->pdata[index];
      GtkWidget *row = find_row (list, shown, index);
      const KeepControl *slot = NULL;

      if (row == NULL && self->budget <= 0)
        {
          sync_soon (self);
          g_ptr_array_remove_index (shown, index);
          continue;
        }
      if (row == NULL)
        gtk_list_box_insert (list, row = make_row (self, control), (int) index);
      get_info (row)->control = control;
      if (control->type == KEEP_CONTROL_GROUP)
        sync_group (self, row, control);
      else if (control->type == KEEP_CONTROL_GRID)
        slot = sync_grid (self, KEEP_SLOT_GRID (row), control);
      else
        keep_control_row_show (KEEP_CONTROL_ROW (row), self->document, self->form, control);
      for (guint i = 0; slot != NULL && i < slot->children->len; i++)
        g_ptr_array_insert (shown, (int) (index + 1 + i), slot->children->pdata[i]);
      if (self->revealed != NULL && self->tick == 0 &&
          control == self->revealed->pdata[self->revealed->len - 1])
        keep_once_laid_out (row, focus_row);
      index++;
    }
  remove_unwanted (list, shown, index);
}

static void
sync_rows (KeepControlList *self)
{
  if (self->tick != 0)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->tick);
  self->tick = 0;
  self->budget = ROWS_PER_FRAME;
  self->is_syncing = TRUE;
  sync_list (self, self->list, self->form->controls);
  self->is_syncing = FALSE;
  if (self->tick == 0)
    g_clear_pointer (&self->revealed, g_ptr_array_unref);
}

static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  KEEP_CONTROL_LIST (widget)->tick = 0;
  sync_rows (KEEP_CONTROL_LIST (widget));
  return G_SOURCE_REMOVE;
}

static void
sync_soon (KeepControlList *self)
{
  if (self->tick == 0)
    self->tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), on_tick, NULL, NULL);
}

void
keep_control_list_show (KeepControlList *self, KeepDocument *document, KeepForm *form)
{
  g_autoptr (KeepForm) old = self->form;
  g_autofree char *pointer = NULL;

  if (self->revealed != NULL)
    pointer = g_strdup (((KeepControl *) self->revealed->pdata[self->revealed->len - 1])->pointer);
  g_set_object (&self->document, document);
  self->form = keep_form_ref (form);
  if (old != NULL && old->handle != form->handle)
    keep_hand_let_go (self->hand);
  keep_control_list_reveal (self, old != NULL && old->handle == form->handle ? pointer : NULL);
}

/* Goes to the field or, if it is missing, to the nearest one. @pointer may be NULL. */
void
keep_control_list_reveal (KeepControlList *self, const char *pointer)
{
  g_clear_pointer (&self->revealed, g_ptr_array_unref);
  self->revealed = pointer != NULL ? keep_form_trace (self->form, pointer) : NULL;
  if (self->revealed != NULL && self->revealed->len == 0)
    g_clear_pointer (&self->revealed, g_ptr_array_unref);
  sync_rows (self);
}

static gboolean
apply_list (GtkListBox *list)
{
  gboolean is_sound = TRUE;
  GtkListBoxRow *row;

  for (int i = 0; list != NULL && (row = gtk_list_box_get_row_at_index (list, i)) != NULL; i++)
    is_sound &= KEEP_IS_CONTROL_ROW (row) ? keep_control_row_apply (row)
                                          : apply_list (get_info (row)->children);
  return is_sound;
}

/* Puts what is being typed or dragged into the room. FALSE if that is faulty. */
gboolean
keep_control_list_apply (KeepControlList *self)
{
  return apply_list (self->list);
}

static gboolean
on_key (KeepControlList *self, guint key)
{
  GtkWidget *row = gtk_widget_get_ancestor (gtk_window_get_focus (keep_get_window (self)),
                                            KEEP_TYPE_CONTROL_ROW);

  if (key != GDK_KEY_Escape)
    return GDK_EVENT_PROPAGATE;
  if (row != NULL && keep_control_row_is_pending (row))
    keep_control_row_revert (row);
  else
    gtk_widget_activate_action (GTK_WIDGET (self), "room.focus-canvas", NULL);
  return GDK_EVENT_STOP;
}

static void
keep_control_list_finalize (GObject *object)
{
  KeepControlList *self = KEEP_CONTROL_LIST (object);

  g_clear_pointer (&self->revealed, g_ptr_array_unref);
  g_clear_pointer (&self->form, keep_form_unref);
  g_clear_object (&self->document);
  g_object_unref (self->hand);
  g_hash_table_unref (self->open);
  G_OBJECT_CLASS (keep_control_list_parent_class)->finalize (object);
}

static void
keep_control_list_class_init (KeepControlListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = keep_control_list_finalize;
  gtk_widget_class_install_action (widget_class, "form.menu", NULL, on_menu_key);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("form/keep-control-list.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepControlList, list);
  gtk_widget_class_bind_template_callback (widget_class, on_secondary_click);
  gtk_widget_class_bind_template_callback (widget_class, on_key);
}

static void
keep_control_list_init (KeepControlList *self)
{
  self->hand = g_object_new (KEEP_TYPE_HAND, NULL);
  self->open = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
}
