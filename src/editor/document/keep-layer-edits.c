/* Adding, naming, ordering and removing a room's layers. */

#include "config.h"

#include "document/keep-layer-edits.h"
#include "document/keep-long-edit.h"
#include "document/keep-profile-edits.h"

/* A layer's id is its name in lower case with dashes, plus a number if that id is taken. */
static char *
make_id (KeepSnapshot *snapshot, const char *name)
{
  g_autofree char *stem = g_strdelimit (g_utf8_strdown (name, -1), " ", '-');
  GString *id = g_string_new (stem);

  for (int i = 2; keep_snapshot_get_layer (snapshot, keep_layer_from_id (id->str)) != NULL; i++)
    g_string_printf (id, "%s-%d", stem, i);
  return g_string_free (id, FALSE);
}

/* The new layer lies in front, and becomes the current one. */
void
keep_edit_add_layer (KeepDocument *document, KeepLayerType type, const char *name)
{
  g_autofree char *id = make_id (keep_document_get_snapshot (document), name);
  KeepTransaction *transaction = keep_document_begin (document, _ ("Add Layer"));
  GError *error = NULL;

  if (transaction == NULL)
    return;
  if (keep_transaction_add_typed_layer (transaction, type, id, g_str_equal (id, name) ? NULL : name,
                                        &error))
    keep_document_set_layer (document, keep_layer_from_id (id));
  keep_document_end (document, error);
}

void
keep_edit_rename_layer (KeepDocument *document, const char *name)
{
  KeepTransaction *transaction = keep_document_begin (document, _ ("Rename Layer"));
  GError *error = NULL;

  if (transaction == NULL)
    return;
  keep_transaction_set_layer_name (transaction, keep_document_get_layer (document), name, &error);
  keep_document_end (document, error);
}

void
keep_edit_move_layer (KeepDocument *document, gboolean is_forward)
{
  KeepTransaction *transaction = keep_document_begin (document, _ ("Move Layer"));
  GError *error = NULL;

  if (transaction == NULL)
    return;
  keep_transaction_step_layer (transaction, keep_document_get_layer (document), is_forward, &error);
  keep_document_end (document, error);
}

typedef struct
{
  KeepLayer layer;
  KeepLayerType type;
} Removal;

static gboolean
run_removal (KeepTransaction *transaction, gpointer removal, KeepProgress *progress, GError **error)
{
  return keep_transaction_remove_layer (transaction, ((Removal *) removal)->layer, error);
}

static void
finish_removal (KeepDocument *document, gpointer removal)
{
  static const char *const messages[KEEP_N_LAYER_TYPES] = {
    [KEEP_LAYER_TILES] = N_ ("The layer was removed, with its tiles"),
    [KEEP_LAYER_GROUP] = N_ ("The group was removed. Its layers stay"),
    [KEEP_LAYER_IMAGE] = N_ ("The layer was removed"),
    [KEEP_LAYER_OBJECTS] = N_ ("The layer was removed. Its records now lie over all layers"),
  };

  keep_document_say_done (document, _ (messages[((Removal *) removal)->type]));
}

void
keep_edit_remove_layer (KeepDocument *document)
{
  static const KeepLongEdit edit = { run_removal, finish_removal, g_free };
  const KeepLayerInfo *info = keep_document_get_layer_info (document);

  if (info != NULL)
    keep_document_edit_long (document, _ ("Remove Layer"), &edit,
                             g_memdup2 (&(Removal){ info->layer, info->type }, sizeof (Removal)));
}

/* Makes a file one of the profile's `images`, and gives its @name there. */
gboolean
keep_edit_add_image (KeepDocument *document, const char *path, char **name, GError **error)
{
  KeepProfileEditor *editor = keep_document_get_profile_editor (document);
  g_autoptr (KeepProfileEdit) edit = NULL;
  g_autofree char *pointer = NULL;

  if (gdk_pixbuf_get_file_info (path, NULL, NULL) == NULL)
    {
      g_set_error_literal (error, KEEP_ERROR, KEEP_ERROR_INVALID, _ ("The file holds no image"));
      return FALSE;
    }
  *name = keep_profile_editor_adopt_image (editor, path, error);
  if (*name == NULL)
    return FALSE;
  edit = keep_document_begin_profile_edit (document, _ ("Add an Image"));
  pointer = keep_json_pointer_append ("/images", *name);
  if (keep_json_lookup (keep_profile_edit_get_json (edit), pointer).text != NULL)
    return TRUE;
  keep_profile_edit_take (edit, pointer, keep_json_format ("{'image':%s}", *name));
  return keep_document_commit_profile_edit (document, edit, error);
}
