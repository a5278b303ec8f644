/* A drop-down of a room's kinds of record, with their counts, and the menu that adds a record. */

#include "config.h"

#include "panels/keep-kind-chooser.h"
#include "widgets/keep-widgets.h"

#define MOST_TITLE_CHARACTERS 18

struct _KeepKindChooser
{
  GtkBox parent_instance;

  GtkDropDown *drop_down;
  GtkStringList *labels;
  GtkMenuButton *add_button;

  GArray *kinds; /* the KeepKind of each label */
  KeepKind chosen;
  gboolean is_syncing;
};

G_DEFINE_FINAL_TYPE (KeepKindChooser, keep_kind_chooser, GTK_TYPE_BOX)

static guint chosen_signal;

static void
add_blueprint_item (GMenu *menu, const char *label, KeepKind kind, const char *blueprint)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target (item, "room.add", "(ums)", kind, blueprint);
  g_menu_append_item (menu, item);
}

static GMenuModel *
make_blueprint_menu (KeepProfile *profile, KeepKind kind)
{
  g_auto (GStrv) names = keep_profile_list_blueprints (profile, kind);
  GMenu *menu = g_menu_new ();

  for (gsize i = 0; names[i] != NULL; i++)
    {
      g_autofree char *label = keep_dup_menu_label (names[i]);

      add_blueprint_item (menu, label, kind, names[i]);
    }
  add_blueprint_item (menu, _ ("_Blank Record"), kind, NULL);
  return G_MENU_MODEL (menu);
}

/* The blueprints of @first come at the top, and the other kinds follow as submenus. */
static GMenuModel *
make_add_menu (KeepProfile *profile, KeepKind first)
{
  GMenu *menu = g_menu_new ();

  for (KeepKind kind = 0; kind < keep_profile_count_kinds (profile); kind++)
    {
      g_autoptr (GMenuModel) blueprints = NULL;
      g_autofree char *title = NULL;

      if (!keep_profile_has_kind (profile, kind))
        continue;
      blueprints = make_blueprint_menu (profile, kind);
      title = keep_dup_menu_label (keep_profile_get_kind_title (profile, kind));
      if (kind == first)
        g_menu_prepend_section (menu, NULL, blueprints);
      else
        g_menu_append_submenu (menu, title, blueprints);
    }
  return G_MENU_MODEL (menu);
}

/* A game's layout has only the kinds that it names. */
static void
list_kinds (KeepKindChooser *self, KeepProfile *profile)
{
  g_array_set_size (self->kinds, 0);
  for (KeepKind kind = 0; kind < keep_profile_count_kinds (profile); kind++)
    if (keep_profile_has_kind (profile, kind))
      g_array_append_val (self->kinds, kind);
  if (self->kinds->len > 0 && !keep_profile_has_kind (profile, self->chosen))
    self->chosen = g_array_index (self->kinds, KeepKind, 0);
}

/* Only the labels that differ are replaced, so that an open drop-down keeps its place. */
static void
update_labels (KeepKindChooser *self, KeepSnapshot *snapshot)
{
  guint n_old = g_list_model_get_n_items (G_LIST_MODEL (self->labels));

  if (n_old > self->kinds->len)
    gtk_string_list_splice (self->labels, self->kinds->len, n_old - self->kinds->len, NULL);
  for (guint i = 0; i < self->kinds->len; i++)
    {
      KeepKind kind = g_array_index (self->kinds, KeepKind, i);
      g_autofree char *title = keep_text_dup_printable (
          keep_profile_get_kind_title (keep_snapshot_get_profile (snapshot), kind),
          MOST_TITLE_CHARACTERS);
      g_autofree char *label = g_strdup_printf ("%s (%'" G_GUINT64_FORMAT ")", title,
                                                keep_snapshot_count_records (snapshot, kind));
      const char *old = gtk_string_list_get_string (self->labels, i);

      if (g_strcmp0 (old, label) != 0)
        gtk_string_list_splice (self->labels, i, old != NULL, (const char *const[]){ label, NULL });
      if (kind == self->chosen)
        gtk_drop_down_set_selected (self->drop_down, i);
    }
}

/* Shows the kinds of @snapshot, with the chosen one selected. Returns whether it has any. */
gboolean
keep_kind_chooser_show (KeepKindChooser *self, KeepSnapshot *snapshot)
{
  g_autoptr (GMenuModel) menu = NULL;

  self->is_syncing = TRUE;
  list_kinds (self, keep_snapshot_get_profile (snapshot));
  update_labels (self, snapshot);
  self->is_syncing = FALSE;
  menu = make_add_menu (keep_snapshot_get_profile (snapshot), self->chosen);
  gtk_menu_button_set_menu_model (self->add_button, menu);
  return self->kinds->len > 0;
}

KeepKind
keep_kind_chooser_get_kind (KeepKindChooser *self)
{
  return self->chosen;
}

/* Emits "chosen" if @kind is another than before. */
void
keep_kind_chooser_set_kind (KeepKindChooser *self, KeepKind kind)
{
  if (kind == self->chosen)
    return;
  self->chosen = kind;
  g_signal_emit (self, chosen_signal, 0);
}

static void
on_selected (KeepKindChooser *self)
{
  guint position = gtk_drop_down_get_selected (self->drop_down);

  if (!self->is_syncing && position < self->kinds->len)
    keep_kind_chooser_set_kind (self, g_array_index (self->kinds, KeepKind, position));
}

static void
keep_kind_chooser_finalize (GObject *object)
{
  KeepKindChooser *self = KEEP_KIND_CHOOSER (object);

  g_array_unref (self->kinds);
  G_OBJECT_CLASS (keep_kind_chooser_parent_class)->finalize (object);
}

static void
keep_kind_chooser_class_init (KeepKindChooserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = keep_kind_chooser_finalize;
  /* The handler should call keep_kind_chooser_show(), which brings the widgets in line. */
  chosen_signal = g_signal_new ("chosen", KEEP_TYPE_KIND_CHOOSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("panels/keep-kind-chooser.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepKindChooser, drop_down);
  gtk_widget_class_bind_template_child (widget_class, KeepKindChooser, labels);
  gtk_widget_class_bind_template_child (widget_class, KeepKindChooser, add_button);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
}

static void
keep_kind_chooser_init (KeepKindChooser *self)
{
  self->kinds = g_array_new (FALSE, FALSE, sizeof (KeepKind));
  gtk_widget_init_template (GTK_WIDGET (self));
}
