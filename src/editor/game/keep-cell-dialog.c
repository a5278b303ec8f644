/* Asks for a picture: a cell of one of the game's tilesets, or a block of them. */

#include "config.h"

#include "dialogs/keep-dialog.h"
#include "dialogs/keep-prompt.h"
#include "game/keep-cell-dialog.h"
#include "game/keep-tileset-dialog.h"
#include "widgets/keep-drop-down.h"
#include "widgets/keep-sheet-view.h"

G_DECLARE_FINAL_TYPE (KeepCellDialog, keep_cell_dialog, KEEP, CELL_DIALOG, KeepDialog)

struct _KeepCellDialog
{
  KeepDialog parent_instance;

  GtkDropDown *tilesets;
  GtkLabel *hint;
  KeepSheetView *sheet;

  KeepDocument *document;
  KeepProfile *profile; /* whose tilesets are listed */
  GtkWidget *owner;     /* weak */
  KeepBlockChosenFunc func;
  char *wanted; /* the tileset to show once the profile has it */
};

G_DEFINE_FINAL_TYPE (KeepCellDialog, keep_cell_dialog, KEEP_TYPE_DIALOG)

/* Where the picture of a tile's entry or of a sprite comes from; NULL if it has none. */
char *
keep_describe_look (KeepJson look)
{
  g_autofree char *tileset = keep_json_dup_string (keep_json_member (look, "tileset"));
  gint64 cell = 0;

  keep_json_get_int (keep_json_member (look, "cell"), &cell);
  return tileset != NULL ? g_strdup_printf (_ ("Cell %d of “%s”"), (int) cell, tileset)
                         : keep_json_dup_string (keep_json_member (look, "image"));
}

static const KeepTileset *
get_tileset (KeepCellDialog *self)
{
  guint index = gtk_drop_down_get_selected (self->tilesets);

  return index != GTK_INVALID_LIST_POSITION ? keep_profile_get_tileset (self->profile, index)
                                            : NULL;
}

static void
show_tileset (KeepCellDialog *self)
{
  keep_sheet_view_set_tileset (self->sheet, get_tileset (self));
  keep_sheet_view_set_cell (self->sheet, -1);
}

static void
list_tilesets (KeepCellDialog *self)
{
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);
  guint selected = 0;

  if (self->profile == keep_document_get_profile (self->document))
    return;
  gtk_drop_down_set_model (self->tilesets, NULL);
  g_set_object (&self->profile, keep_document_get_profile (self->document));
  for (guint i = 0; keep_profile_get_path (self->profile) != NULL &&
                    i < keep_profile_count_tilesets (self->profile);
       i++)
    {
      const char *name = keep_profile_get_tileset (self->profile, i)->name;

      gtk_string_list_append (names, name != NULL ? name : "");
      selected = g_strcmp0 (name, self->wanted) == 0 ? i : selected;
    }
  gtk_drop_down_set_model (self->tilesets, G_LIST_MODEL (names));
  gtk_drop_down_set_selected (self->tilesets, selected);
  gtk_widget_set_visible (GTK_WIDGET (self->tilesets), get_tileset (self) != NULL);
  show_tileset (self);
}

static void
on_tileset_added (gpointer owner, const char *name)
{
  KeepCellDialog *self = owner;

  g_free (self->wanted);
  self->wanted = g_strdup (name);
}

static void
on_add_tileset (KeepCellDialog *self)
{
  keep_tileset_dialog_choose (GTK_WIDGET (self), self->document, on_tileset_added);
}

static gboolean
keep_cell_dialog_accept (KeepDialog *dialog, GError **error)
{
  KeepCellDialog *self = KEEP_CELL_DIALOG (dialog);
  KeepRect block = keep_sheet_view_get_block (self->sheet);

  if (keep_rect_is_empty (block))
    return keep_prompt_refuse (error, get_tileset (self) != NULL ? _ ("Click a cell first")
                                                                 : _ ("Add a tileset first"));
  return self->owner == NULL || self->func (self->owner, get_tileset (self), block, error);
}

static void
keep_cell_dialog_dispose (GObject *object)
{
  KeepCellDialog *self = KEEP_CELL_DIALOG (object);

  if (self->document != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->document, self);
      g_signal_handlers_disconnect_by_data (self->tilesets, self);
    }
  g_clear_weak_pointer (&self->owner);
  g_clear_object (&self->document);
  g_clear_object (&self->profile);
  g_clear_pointer (&self->wanted, g_free);
  G_OBJECT_CLASS (keep_cell_dialog_parent_class)->dispose (object);
}

static void
keep_cell_dialog_class_init (KeepCellDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = keep_cell_dialog_dispose;
  KEEP_DIALOG_CLASS (klass)->accept = keep_cell_dialog_accept;
  g_type_ensure (KEEP_TYPE_SHEET_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("game/keep-cell-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepCellDialog, tilesets);
  gtk_widget_class_bind_template_child (widget_class, KeepCellDialog, hint);
  gtk_widget_class_bind_template_child (widget_class, KeepCellDialog, sheet);
  gtk_widget_class_bind_template_callback (widget_class, show_tileset);
  gtk_widget_class_bind_template_callback (widget_class, on_add_tileset);
}

static void
keep_cell_dialog_init (KeepCellDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  keep_shorten_drop_down (self->tilesets);
  keep_name_drop_down (self->tilesets, _ ("Tileset"));
}

/* It starts at the `tileset`, `cell` and `span` of @look, which may be absent. */
void
keep_cell_dialog_show (GtkWidget *owner,
                       KeepDocument *document,
                       gboolean picks_blocks,
                       KeepJson look,
                       KeepBlockChosenFunc func)
{
  KeepCellDialog *self = g_object_new (keep_cell_dialog_get_type (), NULL);
  gint64 cell = -1;
  KeepRect block;

  g_set_weak_pointer (&self->owner, owner);
  self->document = g_object_ref (document);
  self->func = func;
  self->wanted = keep_json_dup_string (keep_json_member (look, "tileset"));
  g_object_set (self->sheet, "picks-blocks", picks_blocks, NULL);
  gtk_label_set_text (self->hint,
                      picks_blocks ? _ ("Click a cell, or drag over several") : _ ("Click a cell"));
  g_signal_connect_swapped (document, "settled", G_CALLBACK (list_tilesets), self);
  list_tilesets (self);

  keep_json_get_int (keep_json_member (look, "cell"), &cell);
  keep_sheet_view_set_cell (self->sheet, (int) CLAMP (cell, -1, G_MAXINT));
  block = keep_sheet_view_get_block (self->sheet);
  keep_json_get_int (keep_json_lookup (look, "/span/w"), &block.width);
  keep_json_get_int (keep_json_lookup (look, "/span/h"), &block.height);
  if (MAX (block.width, block.height) <= KEEP_MOST_IMAGE_SIDE)
    keep_sheet_view_set_block (self->sheet, block);
  keep_dialog_present (self, owner);
  gtk_widget_grab_focus (GTK_WIDGET (self->sheet));
}
