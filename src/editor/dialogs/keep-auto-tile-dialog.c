/* The assistant that makes an auto-tile set from a block of a sheet. */

#include "config.h"

#include "dialogs/keep-auto-tile-dialog.h"
#include "dialogs/keep-dialog.h"
#include "document/keep-profile-edits.h"
#include "widgets/keep-marks.h"
#include "widgets/keep-sheet-view.h"
#include "widgets/keep-value-button.h"
#include "widgets/keep-widgets.h"

/* In the interface's pixels. */
#define PREVIEW_CELL_SIDE 24

G_DECLARE_FINAL_TYPE (KeepAutoTileDialog, keep_auto_tile_dialog, KEEP, AUTO_TILE_DIALOG, KeepDialog)

/* The choices of what a set joins. The profile's groups follow them. */
enum
{
  JOINS_ITSELF,
  JOINS_ALL,
  JOINS_FIRST_GROUP,
};

struct _KeepAutoTileDialog
{
  KeepDialog parent_instance;

  KeepSheetView *sheet;
  GtkLabel *hint;
  GtkPicture *preview;
  GtkWidget *placeholder;
  GtkEditable *name;
  AdwComboRow *tileset;
  AdwComboRow *arrangement;
  KeepValueButton *tile;
  GtkWidget *new_tile;
  AdwComboRow *joins;
  GtkSpinButton *frames;

  GtkWidget *owner; /* a weak pointer */
  KeepAutoTileAddedFunc func;
  KeepDocument *document;
  KeepProfile *profile;     /* as it was when the dialog opened; it owns the tileset */
  KeepSetProposal proposal; /* has no arrangement until a block fits one */
  GPtrArray *arrangements;  /* those that fit the block */
};

G_DEFINE_FINAL_TYPE (KeepAutoTileDialog, keep_auto_tile_dialog, KEEP_TYPE_DIALOG)

static char *
dup_hint (const KeepSetProposal *proposal)
{
  guint n_missing;

  if (keep_rect_is_empty (proposal->block))
    return g_strdup (
        _ ("Drag over the cells that belong together, such as a pond with its shores"));
  if (proposal->arrangement == NULL)
    return g_strdup_printf (_ ("No usual arrangement has %d × %d cells. Choose a patch of 3 × 3 or "
                               "more, 4 × 4 edges or "
                               "corners, or a blob of 7 × 7, 8 × 6, 11 × 5 or 12 × 4"),
                            (int) proposal->block.width, (int) proposal->block.height);
  if (keep_rect_is_empty (proposal->inner_corners) &&
      keep_set_proposal_lacks_inner_corners (proposal))
    return g_strdup (
        _ ("These cells have no inner corners. If the sheet has them elsewhere, drag over those "
           "2 × 2 cells too"));
  n_missing = keep_set_proposal_count_missing (proposal);
  if (n_missing == 0)
    return g_strdup (_ ("Every shape has its picture"));
  return g_strdup_printf (ngettext ("%u shape has no picture, and takes the nearest one",
                                    "%u shapes have no picture, and take the nearest one",
                                    n_missing),
                          n_missing);
}

static void
update (KeepAutoTileDialog *self)
{
  gboolean has_set = self->proposal.arrangement != NULL;
  g_autofree char *hint = dup_hint (&self->proposal);
  g_autoptr (GdkPixbuf) preview =
      has_set ? keep_set_proposal_render_preview (
                    &self->proposal,
                    PREVIEW_CELL_SIDE * gtk_widget_get_scale_factor (GTK_WIDGET (self)))
              : NULL;

  gtk_label_set_text (self->hint, hint);
  gtk_picture_set_pixbuf (self->preview, preview);
  gtk_widget_set_visible (self->placeholder, !has_set);
  gtk_widget_set_sensitive (GTK_WIDGET (self->arrangement), has_set);
  gtk_spin_button_set_range (
      self->frames, 1, has_set ? keep_set_proposal_count_possible_frames (&self->proposal) : 1);
  gtk_widget_queue_draw (GTK_WIDGET (self->sheet));
  keep_dialog_set_problem (self, NULL);
}

static void
on_arrangement_chosen (KeepAutoTileDialog *self)
{
  guint index = adw_combo_row_get_selected (self->arrangement);

  if (self->arrangements == NULL)
    return;
  self->proposal.arrangement =
      index < self->arrangements->len ? self->arrangements->pdata[index] : NULL;
  if (self->proposal.arrangement == NULL ||
      !keep_set_proposal_lacks_inner_corners (&self->proposal))
    self->proposal.inner_corners = (KeepRect){ 0 };
  update (self);
}

static void
set_block (KeepAutoTileDialog *self, KeepRect block)
{
  g_autoptr (GPtrArray) ranked = keep_rank_arrangements (self->proposal.tileset, block);
  g_autoptr (GtkStringList) titles = gtk_string_list_new (NULL);

  for (guint i = 0; i < ranked->len; i++)
    gtk_string_list_append (titles, _ (((const KeepArrangement *) ranked->pdata[i])->title));
  self->proposal = (KeepSetProposal){ self->proposal.tileset, block };
  g_clear_pointer (&self->arrangements, g_ptr_array_unref);
  adw_combo_row_set_model (self->arrangement, G_LIST_MODEL (titles));
  self->arrangements = g_steal_pointer (&ranked);
  on_arrangement_chosen (self);
}

static void
on_picked (KeepAutoTileDialog *self)
{
  KeepRect block = keep_sheet_view_get_block (self->sheet);
  gboolean can_take_corners =
      self->proposal.arrangement != NULL && keep_set_proposal_lacks_inner_corners (&self->proposal);

  /* With the keyboard, the way to the inner corners leads through smaller blocks. */
  if (!can_take_corners || MAX (block.width, block.height) > 2)
    set_block (self, block);
  else if (block.width == 2 && block.height == 2)
    {
      self->proposal.inner_corners = block;
      update (self);
    }
}

static void
on_tileset_chosen (KeepAutoTileDialog *self)
{
  self->proposal.tileset =
      keep_profile_get_tileset (self->profile, adw_combo_row_get_selected (self->tileset));
  keep_sheet_view_set_block (self->sheet, (KeepRect){ 0 });
  keep_sheet_view_set_tileset (self->sheet, self->proposal.tileset);
  set_block (self, (KeepRect){ 0 });
}

static void
outline_block (KeepAutoTileDialog *self, GtkSnapshot *snapshot, KeepRect block)
{
  const GdkRGBA color = keep_selection_color;
  graphene_rect_t bounds = keep_sheet_view_get_bounds (self->sheet, block);
  GskRoundedRect outline;

  if (!keep_rect_is_empty (block))
    gtk_snapshot_append_border (snapshot, gsk_rounded_rect_init_from_rect (&outline, &bounds, 0),
                                (float[4]){ 3, 3, 3, 3 },
                                (GdkRGBA[4]){ color, color, color, color });
}

/* The sheet itself marks only the block that was picked last. */
static void
on_draw_marks (KeepAutoTileDialog *self, GtkSnapshot *snapshot)
{
  KeepRect blocks[] = { self->proposal.block, self->proposal.inner_corners };
  gint64 step = keep_rect_union (blocks[0], blocks[1]).width;

  for (int frame = 0; self->proposal.arrangement != NULL &&
                      frame < gtk_spin_button_get_value_as_int (self->frames);
       frame++)
    for (gsize i = 0; i < G_N_ELEMENTS (blocks); i++)
      {
        outline_block (self, snapshot, blocks[i]);
        blocks[i].x += step;
      }
}

static void
on_tile_picked (KeepAutoTileDialog *self, const char *value)
{
  keep_value_button_show (self->tile, value, value == NULL ? _ ("A New One") : NULL);
  gtk_widget_set_visible (self->new_tile, value != NULL);
}

static void
on_new_tile_clicked (KeepAutoTileDialog *self)
{
  on_tile_picked (self, NULL);
}

/* NULL if it joins no others. */
static const char *
get_joins (KeepAutoTileDialog *self)
{
  guint choice = adw_combo_row_get_selected (self->joins);

  if (choice >= JOINS_FIRST_GROUP)
    return keep_combo_row_get_text (self->joins);
  return choice == JOINS_ALL ? "*" : NULL;
}

static gboolean
keep_auto_tile_dialog_accept (KeepDialog *dialog, GError **error)
{
  KeepAutoTileDialog *self = KEEP_AUTO_TILE_DIALOG (dialog);
  const char *value = keep_value_button_get_value (self->tile);
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (self->name)));
  g_autoptr (KeepProfileEdit) edit = NULL;
  KeepTile tile = KEEP_TILE_NONE;

  if (self->proposal.arrangement == NULL)
    {
      g_set_error_literal (error, KEEP_ERROR, KEEP_ERROR_INVALID,
                           _ ("First drag over the cells of the set"));
      return FALSE;
    }
  if (value != NULL && !keep_snapshot_parse_tile (keep_document_get_snapshot (self->document),
                                                  KEEP_MAIN_LAYER, value, &tile, error))
    return FALSE;
  if (*name == '\0')
    gtk_widget_grab_focus (GTK_WIDGET (self->name));

  gtk_spin_button_update (self->frames);
  self->proposal.n_frames = gtk_spin_button_get_value_as_int (self->frames);
  self->proposal.joins = get_joins (self);
  edit = keep_document_begin_profile_edit (self->document, _ ("Add an Auto-Tile"));
  tile = keep_profile_edit_add_auto_tile (edit, keep_document_get_profile (self->document),
                                          &self->proposal, name, tile);
  if (!keep_document_commit_profile_edit (self->document, edit, error))
    return FALSE;
  g_signal_emit_by_name (self->document, "tile-added", tile);
  if (self->owner != NULL && self->func != NULL)
    self->func (self->owner, name);
  return TRUE;
}

static void
keep_auto_tile_dialog_finalize (GObject *object)
{
  KeepAutoTileDialog *self = KEEP_AUTO_TILE_DIALOG (object);

  g_clear_weak_pointer (&self->owner);
  g_clear_object (&self->document);
  g_clear_object (&self->profile);
  g_clear_pointer (&self->arrangements, g_ptr_array_unref);
  G_OBJECT_CLASS (keep_auto_tile_dialog_parent_class)->finalize (object);
}

static void
keep_auto_tile_dialog_class_init (KeepAutoTileDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = keep_auto_tile_dialog_finalize;
  KEEP_DIALOG_CLASS (klass)->accept = keep_auto_tile_dialog_accept;
  g_type_ensure (KEEP_TYPE_SHEET_VIEW);
  g_type_ensure (KEEP_TYPE_VALUE_BUTTON);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("dialogs/keep-auto-tile-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepAutoTileDialog, sheet);
  gtk_widget_class_bind_template_child (widget_class, KeepAutoTileDialog, hint);
  gtk_widget_class_bind_template_child (widget_class, KeepAutoTileDialog, preview);
  gtk_widget_class_bind_template_child (widget_class, KeepAutoTileDialog, placeholder);
  gtk_widget_class_bind_template_child (widget_class, KeepAutoTileDialog, name);
  gtk_widget_class_bind_template_child (widget_class, KeepAutoTileDialog, tileset);
  gtk_widget_class_bind_template_child (widget_class, KeepAutoTileDialog, arrangement);
  gtk_widget_class_bind_template_child (widget_class, KeepAutoTileDialog, tile);
  gtk_widget_class_bind_template_child (widget_class, KeepAutoTileDialog, new_tile);
  gtk_widget_class_bind_template_child (widget_class, KeepAutoTileDialog, joins);
  gtk_widget_class_bind_template_child (widget_class, KeepAutoTileDialog, frames);
  gtk_widget_class_bind_template_callback (widget_class, on_arrangement_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_draw_marks);
  gtk_widget_class_bind_template_callback (widget_class, on_new_tile_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_tile_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_tileset_chosen);
  gtk_widget_class_bind_template_callback (widget_class, gtk_widget_queue_draw);
}

static void
keep_auto_tile_dialog_init (KeepAutoTileDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  keep_combo_row_use_labels (self->tileset);
  keep_combo_row_use_labels (self->arrangement);
}

static void
fill_joins (KeepAutoTileDialog *self)
{
  g_auto (GStrv) groups = keep_list_tile_groups (keep_profile_get_json (self->profile));
  g_autoptr (GtkStringList) choices =
      gtk_string_list_new ((const char *const[]){ _ ("Only Itself"), _ ("All Tiles"), NULL });

  gtk_string_list_splice (choices, JOINS_FIRST_GROUP, 0, (const char *const *) groups);
  adw_combo_row_set_model (self->joins, G_LIST_MODEL (choices));
}

/* So that the mouse alone will do. */
static void
propose_name (KeepAutoTileDialog *self)
{
  KeepJson sets = keep_json_member (keep_profile_get_json (self->profile), "autoTiles");
  g_autofree char *name = NULL;

  for (guint number = 1; name == NULL || keep_json_member (sets, name).text != NULL; number++)
    {
      g_free (name);
      name = g_strdup_printf (_ ("Auto-Tile %u"), number);
    }
  gtk_editable_set_text (self->name, name);
}

/* The document's profile must have a tileset. It starts with the one called @tileset. That and
 * @func may be NULL. */
void
keep_auto_tile_dialog_show (GtkWidget *owner,
                            KeepDocument *document,
                            const char *tileset,
                            KeepAutoTileAddedFunc func)
{
  KeepAutoTileDialog *self = g_object_new (keep_auto_tile_dialog_get_type (), NULL);
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);
  guint n_tilesets;

  g_set_weak_pointer (&self->owner, owner);
  self->func = func;
  self->document = g_object_ref (document);
  self->profile = g_object_ref (keep_document_get_profile (document));
  n_tilesets = keep_profile_count_tilesets (self->profile);
  for (guint i = 0; i < n_tilesets; i++)
    gtk_string_list_append (names, keep_profile_get_tileset (self->profile, i)->name);
  adw_combo_row_set_model (self->tileset, G_LIST_MODEL (names));
  adw_combo_row_set_selected (self->tileset, n_tilesets - 1);
  for (guint i = 0; i < n_tilesets; i++)
    if (g_strcmp0 (keep_profile_get_tileset (self->profile, i)->name, tileset) == 0)
      adw_combo_row_set_selected (self->tileset, i);
  gtk_widget_set_visible (GTK_WIDGET (self->tileset), n_tilesets > 1);
  keep_value_button_offer (self->tile, keep_document_get_room (document), KEEP_VALUE_TILE,
                           KEEP_MAIN_LAYER);
  on_tile_picked (self, NULL);
  fill_joins (self);
  propose_name (self);
  keep_dialog_present (self, owner);
  gtk_widget_grab_focus (GTK_WIDGET (self->name));
}
