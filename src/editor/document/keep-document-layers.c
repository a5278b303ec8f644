/* What may be done to a document's layers. */

#include "config.h"

#include "document/keep-document-layers.h"

/* The generators' own layer has a name in the user's language, as the main one has. */
const char *
keep_layer_info_get_label (const KeepLayerInfo *info)
{
  return g_str_equal (info->name, KEEP_BACKDROP_LAYER_ID) ? _ ("Backdrop") : info->name;
}

static gboolean
may_use_layer (KeepDocument *self, KeepLayerType type, gboolean changes_it)
{
  const KeepLayerInfo *info = keep_document_get_layer_info (self);
  g_autofree char *reason = NULL;

  if (info == NULL)
    reason = g_strdup (_ ("No terrain is understood in this file"));
  else if (info->type != type)
    reason = g_strdup_printf (_ ("“%s” has no tiles. Choose a tile layer"),
                              keep_layer_info_get_label (info));
  else if (changes_it && info->shown.is_locked)
    reason = g_strdup_printf (_ ("The layer “%s” is locked"), keep_layer_info_get_label (info));
  else if (!info->shown.is_visible)
    reason = g_strdup_printf (_ ("The layer “%s” is hidden"), keep_layer_info_get_label (info));
  if (reason != NULL)
    keep_document_say (self, reason);
  return reason == NULL;
}

/* Whether a tool may read the current layer's tiles. If not, the user is told why. */
gboolean
keep_document_may_read_layer (KeepDocument *self)
{
  return may_use_layer (self, KEEP_LAYER_TILES, FALSE);
}

/* Whether a tool may change the current layer's tiles. If not, the user is told why. */
gboolean
keep_document_may_paint (KeepDocument *self)
{
  return may_use_layer (self, KEEP_LAYER_TILES, TRUE);
}

/* The current layer if it is an object layer, which new records then go in; else NULL. */
const KeepLayerInfo *
keep_document_get_object_layer (KeepDocument *self)
{
  const KeepLayerInfo *info = keep_document_get_layer_info (self);

  return info != NULL && info->type == KEEP_LAYER_OBJECTS ? info : NULL;
}

/* Whether records may be added now. If not, the user is told why. */
gboolean
keep_document_may_add_records (KeepDocument *self)
{
  return keep_document_get_object_layer (self) == NULL ||
         may_use_layer (self, KEEP_LAYER_OBJECTS, TRUE);
}

/* The object layer of the first selected record; NULL if it is in none. */
const KeepLayerInfo *
keep_document_find_selections_layer (KeepDocument *self)
{
  KeepSnapshot *snapshot = keep_document_get_snapshot (self);
  const KeepSelection *selection = keep_document_get_selection (self);
  g_autoptr (KeepRecord) record = NULL;
  KeepPart part;

  if (keep_selection_count (selection) > 0 && keep_snapshot_has_object_layers (snapshot))
    record = keep_part_ref_resolve (keep_selection_get (selection, 0), snapshot, &part);
  return record != NULL ? keep_snapshot_find_parts_layer (snapshot, &part) : NULL;
}

/* Whether the file has a place for layers and their looks, as a trial in a fork shows. */
gboolean
keep_document_stores_layers (KeepDocument *self, GError **reason)
{
  g_autoptr (KeepRoom) fork = keep_room_fork (keep_document_get_room (self));
  g_autoptr (KeepTransaction) trial = keep_transaction_new (fork, "", reason);

  return trial != NULL && keep_transaction_move_layer (trial, KEEP_MAIN_LAYER, 0, reason);
}

/* The new look is an undo step. If the file has no place for looks, only the view changes. */
void
keep_document_set_layer_look (KeepDocument *self,
                              const char *label,
                              KeepLayer layer,
                              KeepLayerLook look)
{
  KeepTransaction *transaction;
  GError *error = NULL;

  if (!keep_document_stores_layers (self, NULL))
    keep_room_set_layer_look (keep_document_get_room (self), layer, &look);
  else if ((transaction = keep_document_begin (self, label)) != NULL)
    {
      keep_transaction_set_layer_look (transaction, layer, &look, &error);
      keep_document_end (self, error);
    }
}

void
keep_document_toggle_layer_hidden (KeepDocument *self, KeepLayer layer)
{
  const KeepLayerInfo *info = keep_snapshot_get_layer (keep_document_get_snapshot (self), layer);
  KeepLayerLook look;

  if (info == NULL)
    return;
  look = info->look;
  look.is_visible = !look.is_visible;
  keep_document_set_layer_look (self, look.is_visible ? _ ("Show Layer") : _ ("Hide Layer"), layer,
                                look);
}

void
keep_document_toggle_layer_locked (KeepDocument *self, KeepLayer layer)
{
  const KeepLayerInfo *info = keep_snapshot_get_layer (keep_document_get_snapshot (self), layer);
  KeepLayerLook look;

  if (info == NULL)
    return;
  look = info->look;
  look.is_locked = !look.is_locked;
  keep_document_set_layer_look (self, look.is_locked ? _ ("Lock Layer") : _ ("Unlock Layer"), layer,
                                look);
}
