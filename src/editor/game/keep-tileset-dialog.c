/* Adds a tileset or changes one, with its grid shown over the image. */

#include "config.h"

#include "dialogs/keep-dialog.h"
#include "dialogs/keep-file-chooser.h"
#include "dialogs/keep-prompt.h"
#include "document/keep-profile-edits.h"
#include "game/keep-tileset-dialog.h"
#include "widgets/keep-sheet-view.h"
#include "widgets/keep-widgets.h"

#define CHOICE_KEY "keep-tileset-choice"

G_DECLARE_FINAL_TYPE (KeepTilesetDialog, keep_tileset_dialog, KEEP, TILESET_DIALOG, KeepDialog)

struct _KeepTilesetDialog
{
  KeepDialog parent_instance;

  GtkStack *views;
  KeepSheetView *sheet;
  GtkLabel *summary;
  GtkWidget *rows;
  GtkEditable *name;
  GtkSpinButton *width;
  GtkSpinButton *height;
  GtkSpinButton *margin;
  GtkSpinButton *spacing;
  GtkEditable *color_key;
  GtkSwitch *has_tiles;
  GtkSpinButton *first_id;

  KeepDocument *document;
  GtkWidget *owner; /* weak */
  KeepTilesetAddedFunc on_added;
  char *path; /* of the image */
  gboolean is_new;
  GdkPixbuf *image; /* NULL until it has loaded */
  GArray *taken_ids;
  KeepTilesetSettings before; /* of a tileset that is being changed */
  gboolean is_square;         /* the height follows the width */
  gboolean has_own_first_id;  /* else it is proposed anew for each grid */
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (KeepTilesetDialog, keep_tileset_dialog, KEEP_TYPE_DIALOG)

/* By its name. */
gboolean
keep_file_is_image (GFile *file)
{
  g_autofree char *name = g_file_get_basename (file);
  g_autofree char *type = g_content_type_guess (name, NULL, 0, NULL);

  return g_file_peek_path (file) != NULL && g_str_has_prefix (type, "image/");
}

static KeepSheetGrid
get_grid (KeepTilesetDialog *self)
{
  return (KeepSheetGrid){ gtk_spin_button_get_value_as_int (self->width),
                          gtk_spin_button_get_value_as_int (self->height),
                          gtk_spin_button_get_value_as_int (self->margin),
                          gtk_spin_button_get_value_as_int (self->spacing) };
}

static gint64
get_first_id (KeepTilesetDialog *self)
{
  return gtk_switch_get_active (self->has_tiles)
             ? (gint64) gtk_spin_button_get_value (self->first_id)
             : -1;
}

static KeepRect
count_cells (KeepTilesetDialog *self, KeepSheetGrid grid)
{
  return (KeepRect){ 0, 0,
                     keep_sheet_grid_count_columns (&grid, gdk_pixbuf_get_width (self->image)),
                     keep_sheet_grid_count_rows (&grid, gdk_pixbuf_get_height (self->image)) };
}

/* Says what the user should know before accepting. */
static void
summarize (KeepTilesetDialog *self, KeepRect cells)
{
  g_autoptr (GString) text = g_string_new (NULL);
  gint64 first = get_first_id (self);
  guint n_taken = self->is_new && first >= 0
                      ? keep_count_taken_ids (self->taken_ids, first, cells.width * cells.height)
                      : 0;

  g_string_printf (text, _ ("%d × %d cells."), (int) cells.width, (int) cells.height);
  if (n_taken > 0)
    g_string_append_printf (
        g_string_append_c (text, ' '),
        ngettext ("%u of their saved values is in use, and may get its look from this sheet.",
                  "%u of their saved values are in use, and may get their looks from this sheet.",
                  n_taken),
        n_taken);
  if (!self->is_new && (first != self->before.first_id ||
                        cells.width != count_cells (self, self->before.grid).width))
    g_string_append (g_string_append_c (text, ' '),
                     _ ("Rooms keep their saved values, so what is painted may look different."));
  if (self->is_new && keep_profile_editor_would_copy (
                          keep_document_get_profile_editor (self->document), self->path))
    g_string_append (g_string_append_c (text, ' '),
                     _ ("The image will be copied to the game’s folder."));
  gtk_label_set_text (self->summary, text->str);
}

static void
update (KeepTilesetDialog *self)
{
  KeepSheetGrid grid = get_grid (self);
  KeepRect cells;

  if (self->image == NULL || self->is_updating)
    return;
  cells = count_cells (self, grid);
  self->is_updating = TRUE;
  if (!self->has_own_first_id)
    {
      gint64 first = keep_propose_first_id (keep_document_get_profile (self->document),
                                            self->taken_ids, cells.width * cells.height);

      gtk_spin_button_set_value (self->first_id, (double) MAX (first, 1));
    }
  self->is_updating = FALSE;
  keep_sheet_view_set_image (self->sheet, self->image, &grid);
  keep_sheet_view_set_color_key (self->sheet, gtk_editable_get_text (self->color_key));
  summarize (self, cells);
  keep_dialog_set_problem (self, NULL);
}

static void
on_size_changed (KeepTilesetDialog *self, GtkSpinButton *button)
{
  KeepSheetGrid grid = get_grid (self);

  if (button == self->height)
    self->is_square = grid.cell_width == grid.cell_height;
  else if (self->is_square)
    gtk_spin_button_set_value (self->height, grid.cell_width);
  update (self);
}

static void
on_first_id_changed (KeepTilesetDialog *self)
{
  self->has_own_first_id |= !self->is_updating;
  update (self);
}

static void
scale_cells (KeepTilesetDialog *self, double factor)
{
  KeepSheetGrid grid = get_grid (self);

  gtk_spin_button_set_value (self->width, (int) (grid.cell_width * factor));
  gtk_spin_button_set_value (self->height, (int) (grid.cell_height * factor));
}

static void
on_halve (KeepTilesetDialog *self)
{
  scale_cells (self, 0.5);
}

static void
on_double (KeepTilesetDialog *self)
{
  scale_cells (self, 2);
}

static void
on_zoom_in (KeepTilesetDialog *self)
{
  keep_sheet_view_zoom (self->sheet, 1);
}

static void
on_zoom_out (KeepTilesetDialog *self)
{
  keep_sheet_view_zoom (self->sheet, -1);
}

static void
show_settings (KeepTilesetDialog *self, const KeepTilesetSettings *settings)
{
  self->is_updating = TRUE;
  gtk_spin_button_set_value (self->width, settings->grid.cell_width);
  gtk_spin_button_set_value (self->height, settings->grid.cell_height);
  gtk_spin_button_set_value (self->margin, settings->grid.margin);
  gtk_spin_button_set_value (self->spacing, settings->grid.spacing);
  gtk_editable_set_text (self->color_key, settings->color_key != NULL ? settings->color_key : "");
  gtk_switch_set_active (self->has_tiles, settings->first_id >= 0);
  gtk_spin_button_set_value (self->first_id, (double) MAX (settings->first_id, 0));
  self->is_square = settings->grid.cell_width == settings->grid.cell_height;
  self->is_updating = FALSE;
}

typedef struct
{
  char *path;
  char *room_path;
  KeepSnapshot *snapshot;
  GdkPixbuf *image;
  KeepSheetGuess guess;
  GArray *taken_ids;
} Load;

static gboolean
load_image (gpointer data, KeepProgress *progress, GError **error)
{
  Load *load = data;
  g_autoptr (GdkPixbuf) image = keep_load_image (load->path, error);

  if (image == NULL)
    return FALSE;
  load->image = gdk_pixbuf_add_alpha (image, FALSE, 0, 0, 0);
  load->guess = keep_guess_sheet (load->image);
  load->taken_ids = keep_list_taken_ids (load->snapshot, load->room_path, progress, error);
  return load->taken_ids != NULL;
}

static void
on_loaded (gpointer owner, gpointer data, const GError *error)
{
  KeepTilesetDialog *self = owner;
  Load *load = data;

  gtk_stack_set_visible_child_name (self->views, "sheet");
  keep_dialog_set_problem (self, error);
  if (error != NULL)
    return;
  /* A game with a layout of its own has its own values, which new ones would mean nothing to. */
  if (self->is_new)
    show_settings (
        self, &(KeepTilesetSettings){ NULL, load->guess.grid, load->guess.color_key,
                                      keep_document_has_games_layout (self->document) ? -1 : 0 });
  self->image = g_steal_pointer (&load->image);
  self->taken_ids = g_steal_pointer (&load->taken_ids);
  gtk_widget_set_sensitive (self->rows, TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->width));
  update (self);
}

static void
free_load (gpointer data)
{
  Load *load = data;

  g_free (load->path);
  g_free (load->room_path);
  keep_snapshot_unref (load->snapshot);
  g_clear_object (&load->image);
  g_clear_pointer (&load->taken_ids, g_array_unref);
  g_free (load);
}

static gboolean
read_settings (KeepTilesetDialog *self, KeepTilesetSettings *settings, GError **error)
{
  GtkSpinButton *buttons[] = { self->width, self->height, self->margin, self->spacing,
                               self->first_id };
  const char *key = gtk_editable_get_text (self->color_key);
  g_autofree char *json = NULL;
  KeepRect cells;

  for (gsize i = 0; i < G_N_ELEMENTS (buttons); i++)
    gtk_spin_button_update (buttons[i]);
  *settings = (KeepTilesetSettings){ NULL, get_grid (self), *key != '\0' ? key : NULL,
                                     get_first_id (self) };
  cells = count_cells (self, settings->grid);
  if (keep_rect_is_empty (cells))
    return keep_prompt_refuse (error, _ ("Not one cell of this size fits in the image"));
  return keep_typed_parse (KEEP_TYPED_COLOR, key, &json, error) &&
         (settings->first_id < 0 ||
          keep_require_free_ids (keep_document_get_profile (self->document),
                                 self->is_new ? NULL : gtk_editable_get_text (self->name),
                                 settings->first_id, cells.width * cells.height, error));
}

/* A game that has tiles already may use a value's top bits for something else. */
static gboolean
starts_a_game (KeepTilesetDialog *self, KeepJson profile, const KeepTilesetSettings *settings)
{
  /* Half of what lies below the three bits, which leaves the sheet room to grow. */
  const gint64 most_first_id = 1 << 28;

  return settings->first_id >= 0 && settings->first_id <= most_first_id &&
         !keep_document_has_games_layout (self->document) &&
         keep_json_member (profile, "tilesets").text == NULL &&
         keep_json_member (profile, "tiles").text == NULL &&
         keep_json_member (profile, "tileFields").text == NULL;
}

static gboolean
keep_tileset_dialog_accept (KeepDialog *dialog, GError **error)
{
  KeepTilesetDialog *self = KEEP_TILESET_DIALOG (dialog);
  g_autofree char *name = g_strdup (gtk_editable_get_text (self->name));
  g_autoptr (KeepProfileEdit) edit = keep_document_begin_profile_edit (
      self->document, self->is_new ? _ ("Add a Tileset") : _ ("Change the Grid"));
  g_autofree char *image = NULL;
  KeepTilesetSettings settings;

  if (self->image == NULL || !read_settings (self, &settings, error))
    return FALSE;
  if (self->is_new)
    {
      g_autoptr (GBytes) trial = NULL;

      if (starts_a_game (self, keep_profile_edit_get_json (edit), &settings))
        keep_profile_edit_add_flips (edit);
      /* The image is copied only once nothing else stands in the way. */
      keep_profile_edit_add_named (edit, "/tilesets", g_strstrip (name), "{\"image\":\"\"}");
      trial = keep_profile_edit_finish (edit, error);
      if (trial != NULL)
        settings.image = image = keep_profile_editor_adopt_image (
            keep_document_get_profile_editor (self->document), self->path, error);
      if (image == NULL)
        return FALSE;
    }
  keep_profile_edit_set_tileset (edit, name, &settings);
  if (!keep_document_commit_profile_edit (self->document, edit, error))
    return FALSE;
  if (self->on_added != NULL && self->owner != NULL)
    self->on_added (self->owner, name);
  return TRUE;
}

static void
keep_tileset_dialog_dispose (GObject *object)
{
  keep_job_abandon (object, NULL);
  g_clear_object (&KEEP_TILESET_DIALOG (object)->image);
  G_OBJECT_CLASS (keep_tileset_dialog_parent_class)->dispose (object);
}

static void
keep_tileset_dialog_finalize (GObject *object)
{
  KeepTilesetDialog *self = KEEP_TILESET_DIALOG (object);

  g_clear_weak_pointer (&self->owner);
  g_object_unref (self->document);
  g_free (self->path);
  g_clear_pointer (&self->taken_ids, g_array_unref);
  G_OBJECT_CLASS (keep_tileset_dialog_parent_class)->finalize (object);
}

static void
keep_tileset_dialog_class_init (KeepTilesetDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = keep_tileset_dialog_dispose;
  G_OBJECT_CLASS (klass)->finalize = keep_tileset_dialog_finalize;
  KEEP_DIALOG_CLASS (klass)->accept = keep_tileset_dialog_accept;
  g_type_ensure (KEEP_TYPE_SHEET_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("game/keep-tileset-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepTilesetDialog, views);
  gtk_widget_class_bind_template_child (widget_class, KeepTilesetDialog, sheet);
  gtk_widget_class_bind_template_child (widget_class, KeepTilesetDialog, summary);
  gtk_widget_class_bind_template_child (widget_class, KeepTilesetDialog, rows);
  gtk_widget_class_bind_template_child (widget_class, KeepTilesetDialog, name);
  gtk_widget_class_bind_template_child (widget_class, KeepTilesetDialog, width);
  gtk_widget_class_bind_template_child (widget_class, KeepTilesetDialog, height);
  gtk_widget_class_bind_template_child (widget_class, KeepTilesetDialog, margin);
  gtk_widget_class_bind_template_child (widget_class, KeepTilesetDialog, spacing);
  gtk_widget_class_bind_template_child (widget_class, KeepTilesetDialog, color_key);
  gtk_widget_class_bind_template_child (widget_class, KeepTilesetDialog, has_tiles);
  gtk_widget_class_bind_template_child (widget_class, KeepTilesetDialog, first_id);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, on_halve);
  gtk_widget_class_bind_template_callback (widget_class, on_double);
  gtk_widget_class_bind_template_callback (widget_class, on_zoom_in);
  gtk_widget_class_bind_template_callback (widget_class, on_zoom_out);
  gtk_widget_class_bind_template_callback (widget_class, on_size_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_first_id_changed);
}

static void
keep_tileset_dialog_init (KeepTilesetDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static KeepTilesetDialog *
present (GtkWidget *owner, KeepDocument *document, const char *path, const char *name)
{
  static const KeepJobClass job = { load_image, on_loaded, free_load };
  KeepTilesetDialog *self = g_object_new (keep_tileset_dialog_get_type (), NULL);
  Load load = { g_strdup (path), g_strdup (keep_document_get_path (document)),
                keep_snapshot_ref (keep_document_get_snapshot (document)) };

  g_set_weak_pointer (&self->owner, owner);
  self->document = g_object_ref (document);
  self->path = g_strdup (path);
  gtk_editable_set_text (self->name, name);
  keep_job_start (&job, self, g_memdup2 (&load, sizeof load));
  keep_dialog_present (self, owner);
  return self;
}

/* @image is a local file. @func may be NULL. */
void
keep_tileset_dialog_add (GtkWidget *owner,
                         KeepDocument *document,
                         GFile *image,
                         KeepTilesetAddedFunc func)
{
  g_autofree char *name = keep_propose_tileset_name (
      keep_profile_editor_get_json (keep_document_get_profile_editor (document)),
      g_file_peek_path (image));
  KeepTilesetDialog *self = present (owner, document, g_file_peek_path (image), name);

  self->is_new = TRUE;
  self->on_added = func;
}

typedef struct
{
  KeepDocument *document;
  KeepTilesetAddedFunc func;
} Choice;

static void
on_image_chosen (gpointer owner, GFile *file)
{
  g_autofree Choice *choice = g_object_steal_data (owner, CHOICE_KEY);
  g_autoptr (KeepDocument) document = choice->document;

  if (file != NULL && g_file_peek_path (file) == NULL)
    keep_document_say (document, _ ("Only a local file can be opened"));
  else if (file != NULL && gtk_widget_get_root (owner) != NULL)
    keep_tileset_dialog_add (owner, document, file, choice->func);
}

/* Asks for the image first. */
void
keep_tileset_dialog_choose (GtkWidget *owner, KeepDocument *document, KeepTilesetAddedFunc func)
{
  static const char *const suffixes[] = { "png", "jpg", "jpeg", "gif", "bmp", "webp", NULL };

  if (g_object_get_data (G_OBJECT (owner), CHOICE_KEY) != NULL)
    return;
  g_object_set_data (G_OBJECT (owner), CHOICE_KEY,
                     g_memdup2 (&(Choice){ g_object_ref (document), func }, sizeof (Choice)));
  keep_choose_file (owner,
                    &(KeepFileRequest){ GTK_FILE_CHOOSER_ACTION_OPEN,
                                        _ ("Choose the Tileset’s Image"), FALSE, _ ("Images"),
                                        suffixes, keep_document_get_path (document) },
                    on_image_chosen);
}

void
keep_tileset_dialog_change (GtkWidget *owner, KeepDocument *document, const char *name)
{
  KeepProfileEditor *editor = keep_document_get_profile_editor (document);
  const KeepTileset *tileset =
      keep_profile_find_tileset (keep_document_get_profile (document), name);
  KeepJson json =
      keep_json_member (keep_json_member (keep_profile_editor_get_json (editor), "tilesets"), name);
  g_autofree char *image = keep_json_dup_string (keep_json_member (json, "image"));
  g_autofree char *key = keep_json_dup_string (keep_json_member (json, "colorKey"));
  g_autofree char *folder = g_path_get_dirname (keep_profile_editor_get_path (editor));
  g_autofree char *path = g_canonicalize_filename (image != NULL ? image : "", folder);
  KeepTilesetDialog *self;

  if (tileset == NULL)
    return;
  self = present (owner, document, path, name);
  self->before = (KeepTilesetSettings){ NULL, tileset->grid, NULL, -1 };
  keep_json_get_int (keep_json_member (json, "firstId"), &self->before.first_id);
  self->has_own_first_id = self->before.first_id >= 0;
  show_settings (self, &(KeepTilesetSettings){ NULL, tileset->grid, key, self->before.first_id });
  gtk_widget_hide (gtk_widget_get_ancestor (GTK_WIDGET (self->name), ADW_TYPE_ACTION_ROW));
  g_object_set (self, "title", _ ("Change the Grid"), "accept-label", _ ("C_hange"), NULL);
}
