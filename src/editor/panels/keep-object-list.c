/* What can be added to the room: the profile's blueprints by kind, the shapes, and a blank record
 * of each kind. A card puts its object in hand. */

#include "config.h"

#include "panels/keep-object-list.h"
#include "tools/keep-object-tool.h"
#include "widgets/keep-thumbnail.h"
#include "widgets/keep-widgets.h"

#define TARGET_KEY "keep-target"
#define TOOL_KEY "keep-tool"
#define PICTURE_SIZE 32
#define MOST_NAME_CHARACTERS 80
/* A game may have hundreds of blueprints, whose cards take too long for one frame. */
#define CARDS_AT_ONCE 48

struct _KeepObjectList
{
  KeepPanel parent_instance;

  GtkStack *stack;
  GtkBox *groups;

  gboolean is_listed;
  GArray *waiting; /* the WaitingCard that are yet to be made */
  guint source;
};

typedef struct
{
  GtkFlowBox *cards;
  KeepKind kind;
  char *blueprint;
} WaitingCard;

G_DEFINE_FINAL_TYPE (KeepObjectList, keep_object_list, KEEP_TYPE_PANEL)

static gboolean
is_in_hand (KeepObjectList *self, GObject *card)
{
  KeepToolbox *toolbox = keep_panel_get_toolbox (self);
  KeepTool *tool = keep_toolbox_get_tool (toolbox);
  GVariant *object = g_object_get_data (card, TARGET_KEY);

  if (object == NULL)
    return keep_toolbox_is_using (toolbox, g_object_get_data (card, TOOL_KEY));
  return KEEP_IS_OBJECT_TOOL (tool) &&
         g_variant_equal (object, keep_object_tool_get_object (KEEP_OBJECT_TOOL (tool)));
}

static void
mark_card_in_hand (KeepObjectList *self)
{
  for (GtkWidget *group = gtk_widget_get_first_child (GTK_WIDGET (self->groups)); group != NULL;
       group = gtk_widget_get_next_sibling (group))
    for (GtkWidget *card = gtk_widget_get_first_child (group); card != NULL;
         card = gtk_widget_get_next_sibling (card))
      keep_set_css_class (card, "in-hand", is_in_hand (self, G_OBJECT (card)));
}

/* A second click puts the object away. */
static void
on_card_activated (KeepObjectList *self, GObject *card)
{
  GVariant *object = g_object_get_data (card, TARGET_KEY);

  if (is_in_hand (self, card))
    keep_toolbox_set_tool (keep_panel_get_toolbox (self), "pointer");
  else if (object != NULL)
    gtk_widget_activate_action_variant (GTK_WIDGET (self), "room.place", object);
  else
    keep_toolbox_set_tool (keep_panel_get_toolbox (self), g_object_get_data (card, TOOL_KEY));
  gtk_widget_grab_focus (GTK_WIDGET (keep_panel_get_canvas (self)));
}

/* What the dragged card adds, as the target of "room.add". NULL for a card of another room, whose
 * kinds may differ. */
GVariant *
keep_object_list_read_drop (const GValue *value, KeepCanvas *canvas)
{
  GtkWidget *card = g_value_get_object (value);
  GtkWidget *self = gtk_widget_get_ancestor (card, KEEP_TYPE_OBJECT_LIST);

  return self != NULL && keep_panel_get_document (self) == keep_canvas_get_document (canvas)
             ? g_object_get_data (G_OBJECT (card), TARGET_KEY)
             : NULL;
}

static GdkContentProvider *
on_drag_prepare (GtkWidget *card)
{
  return gdk_content_provider_new_typed (GTK_TYPE_FLOW_BOX_CHILD, card);
}

static void
make_draggable (GtkWidget *card, GdkTexture *picture)
{
  GtkDragSource *source = gtk_drag_source_new ();

  if (picture != NULL)
    gtk_drag_source_set_icon (source, GDK_PAINTABLE (picture), gdk_texture_get_width (picture) / 2,
                              gdk_texture_get_height (picture) / 2);
  g_signal_connect_swapped (source, "prepare", G_CALLBACK (on_drag_prepare), card);
  gtk_widget_add_controller (card, GTK_EVENT_CONTROLLER (source));
}

static GtkFlowBox *
add_group (KeepObjectList *self, const char *title)
{
  g_autofree char *text = keep_text_dup_printable (title, MOST_NAME_CHARACTERS);
  GtkWidget *heading = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                                     PANGO_ELLIPSIZE_END, NULL);
  GtkFlowBox *cards = g_object_new (GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE,
                                    "homogeneous", TRUE, "min-children-per-line", 2, NULL);

  gtk_widget_add_css_class (heading, "caption-heading");
  keep_set_accessible_label (cards, text);
  g_signal_connect_swapped (cards, "child-activated", G_CALLBACK (on_card_activated), self);
  gtk_box_append (self->groups, heading);
  gtk_box_append (self->groups, GTK_WIDGET (cards));
  return cards;
}

/* NULL without a @record. */
static GdkTexture *
draw_picture (KeepObjectList *self, const KeepRecord *record)
{
  KeepPart part;

  if (record == NULL || !keep_record_find_part (record, keep_panel_get_profile (self), "", &part))
    return NULL;
  return keep_surface_to_texture (
      keep_render_icon (keep_panel_get_profile (self), &part,
                        PICTURE_SIZE * gtk_widget_get_scale_factor (GTK_WIDGET (self))));
}

static GtkWidget *
append_card (GtkFlowBox *cards, GdkTexture *picture, const char *name, const char *tip)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 3));
  GtkWidget *card = g_object_new (GTK_TYPE_FLOW_BOX_CHILD, "child", box, "tooltip-text", tip, NULL);

  gtk_box_append (
      box, g_object_new (GTK_TYPE_IMAGE, "paintable", picture, "pixel-size", PICTURE_SIZE, NULL));
  gtk_box_append (box,
                  g_object_new (GTK_TYPE_LABEL, "label", name, "ellipsize", PANGO_ELLIPSIZE_END,
                                "width-chars", 8, "max-width-chars", 8, NULL));
  gtk_widget_add_css_class (card, "caption");
  keep_set_accessible_label (card, tip);
  gtk_flow_box_append (cards, card);
  return card;
}

/* @blueprint is NULL for a blank record. */
static void
add_card (KeepObjectList *self, GtkFlowBox *cards, KeepKind kind, const char *blueprint)
{
  g_autoptr (KeepRecord) record =
      keep_snapshot_make_record (keep_panel_get_snapshot (self), kind, blueprint);
  g_autoptr (GdkTexture) picture = draw_picture (self, record);
  g_autofree char *label = blueprint != NULL ? keep_name_dup_label (blueprint) : NULL;
  g_autofree char *name = keep_text_dup_printable (
      blueprint != NULL ? label : keep_profile_get_kind_noun (keep_panel_get_profile (self), kind),
      MOST_NAME_CHARACTERS);
  g_autofree char *tip =
      g_strdup_printf (blueprint != NULL ? _ ("Add “%s”") : _ ("Add a Blank Record: %s"), name);
  GtkWidget *card = append_card (cards, picture, name, tip);

  g_object_set_data_full (G_OBJECT (card), TARGET_KEY,
                          g_variant_ref_sink (g_variant_new ("(ums)", kind, blueprint)),
                          (GDestroyNotify) g_variant_unref);
  make_draggable (card, picture);
}

static void
add_shapes (KeepObjectList *self)
{
  static const KeepVector box[] = { { 0, 0 }, { 4, 3 } };
  static const KeepVector line[] = { { 0, 3 }, { 0.5, 0.5 }, { 2, 1.5 }, { 4, 0 }, { 3.5, 3 } };
  GtkFlowBox *cards = add_group (self, _ ("Shapes"));

  for (KeepFigureType type = KEEP_FIGURE_RECTANGLE; type <= KEEP_FIGURE_TEXT; type++)
    {
      gboolean has_points = keep_figure_type_has_points (type);
      g_autoptr (KeepRecord) sample =
          keep_make_shape (keep_panel_get_profile (self), type, has_points ? line : box,
                           has_points ? G_N_ELEMENTS (line) : G_N_ELEMENTS (box), NULL);
      g_autoptr (GdkTexture) picture = draw_picture (self, sample);
      const char *name = keep_figure_type_get_label (type);
      g_autofree char *tip = g_strdup_printf (_ ("Draw a Shape: %s"), name);

      g_object_set_data (G_OBJECT (append_card (cards, picture, name, tip)), TOOL_KEY,
                         (gpointer) keep_figure_type_get_name (type));
    }
}

static void
explain_missing_shapes (KeepObjectList *self)
{
  GtkWidget *note = g_object_new (
      GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "label",
      _ ("There are no shapes to draw, since the game would not know them. Its own records can "
         "have a shape, a size and an angle, if their layout has a “figure”."),
      NULL);

  gtk_widget_add_css_class (note, "caption");
  gtk_widget_add_css_class (note, "dim-label");
  gtk_box_append (self->groups, note);
}

static void
add_blueprints (KeepObjectList *self, KeepKind kind)
{
  KeepProfile *profile = keep_panel_get_profile (self);
  g_auto (GStrv) names = keep_profile_list_blueprints (profile, kind);
  GtkFlowBox *cards =
      names[0] != NULL ? add_group (self, keep_profile_get_kind_title (profile, kind)) : NULL;

  for (gsize i = 0; names[i] != NULL; i++)
    g_array_append_vals (self->waiting, &(WaitingCard){ cards, kind, g_strdup (names[i]) }, 1);
}

/* Removes some cards of the earlier listings, whose groups are hidden. FALSE if none was left. */
static gboolean
remove_old_cards (KeepObjectList *self)
{
  for (guint i = 0; i < CARDS_AT_ONCE; i++)
    {
      GtkWidget *group = gtk_widget_get_first_child (GTK_WIDGET (self->groups));

      if (group == NULL || gtk_widget_get_visible (group))
        return i > 0;
      if (GTK_IS_FLOW_BOX (group) && gtk_widget_get_last_child (group) != NULL)
        gtk_flow_box_remove (GTK_FLOW_BOX (group), gtk_widget_get_last_child (group));
      else
        gtk_box_remove (self->groups, group);
    }
  return TRUE;
}

static gboolean
add_waiting_cards (gpointer data)
{
  KeepObjectList *self = data;
  guint count = MIN (self->waiting->len, CARDS_AT_ONCE);

  for (guint i = 0; i < count; i++)
    {
      const WaitingCard *card = &g_array_index (self->waiting, WaitingCard, i);

      add_card (self, card->cards, card->kind, card->blueprint);
    }
  g_array_remove_range (self->waiting, 0, count);
  mark_card_in_hand (self);
  if (remove_old_cards (self) || self->waiting->len > 0)
    return G_SOURCE_CONTINUE;
  self->source = 0;
  return G_SOURCE_REMOVE;
}

static void
stop_adding (KeepObjectList *self)
{
  g_clear_handle_id (&self->source, g_source_remove);
  g_array_set_size (self->waiting, 0);
}

static void
list_objects (KeepObjectList *self)
{
  KeepProfile *profile = keep_panel_get_profile (self);
  GtkFlowBox *blanks = NULL;

  if (self->is_listed || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  self->is_listed = TRUE;
  for (GtkWidget *group = gtk_widget_get_first_child (GTK_WIDGET (self->groups)); group != NULL;
       group = gtk_widget_get_next_sibling (group))
    gtk_widget_hide (group);
  for (KeepKind kind = 0; kind < keep_profile_count_kinds (profile); kind++)
    if (keep_profile_has_kind (profile, kind))
      add_blueprints (self, kind);
  if (!keep_profile_has_games_layout (profile))
    add_shapes (self);
  for (KeepKind kind = 0; kind < keep_profile_count_kinds (profile); kind++)
    if (keep_profile_has_kind (profile, kind))
      {
        blanks = blanks != NULL ? blanks : add_group (self, _ ("Blank Records"));
        add_card (self, blanks, kind, NULL);
      }
  if (keep_profile_has_games_layout (profile))
    explain_missing_shapes (self);
  gtk_stack_set_visible_child_name (self->stack, blanks != NULL ? "objects" : "empty");
  if (add_waiting_cards (self))
    self->source = g_idle_add (add_waiting_cards, self);
}

static void
keep_object_list_attached (KeepPanel *panel)
{
  g_signal_connect_object (keep_panel_get_toolbox (panel), "notify::tool",
                           G_CALLBACK (mark_card_in_hand), panel, G_CONNECT_SWAPPED);
}

static void
keep_object_list_refresh (KeepPanel *panel, const KeepDirtyRegion *changes)
{
  KeepObjectList *self = KEEP_OBJECT_LIST (panel);

  /* Only then may the profile be another. */
  if (changes->everything)
    {
      stop_adding (self);
      self->is_listed = FALSE;
    }
  gtk_widget_set_sensitive (GTK_WIDGET (self->groups),
                            !keep_document_is_read_only (keep_panel_get_document (self)));
  list_objects (self);
}

static void
keep_object_list_dispose (GObject *object)
{
  stop_adding (KEEP_OBJECT_LIST (object));
  G_OBJECT_CLASS (keep_object_list_parent_class)->dispose (object);
}

static void
keep_object_list_finalize (GObject *object)
{
  g_array_unref (KEEP_OBJECT_LIST (object)->waiting);
  G_OBJECT_CLASS (keep_object_list_parent_class)->finalize (object);
}

static void
keep_object_list_class_init (KeepObjectListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = keep_object_list_dispose;
  G_OBJECT_CLASS (klass)->finalize = keep_object_list_finalize;
  KEEP_PANEL_CLASS (klass)->attached = keep_object_list_attached;
  KEEP_PANEL_CLASS (klass)->refresh = keep_object_list_refresh;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("panels/keep-object-list.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepObjectList, stack);
  gtk_widget_class_bind_template_child (widget_class, KeepObjectList, groups);
  gtk_widget_class_bind_template_callback (widget_class, list_objects);
}

static void
clear_waiting_card (gpointer data)
{
  g_free (((WaitingCard *) data)->blueprint);
}

static void
keep_object_list_init (KeepObjectList *self)
{
  self->waiting = g_array_new (FALSE, FALSE, sizeof (WaitingCard));
  g_array_set_clear_func (self->waiting, clear_waiting_card);
  gtk_widget_init_template (GTK_WIDGET (self));
}
