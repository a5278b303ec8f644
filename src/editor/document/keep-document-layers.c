/* A document's current layer, and what may be done to its layers. */

#include "config.h"

#include "document/keep-document-private.h"

KeepLayer
keep_document_get_layer (KeepDocument *self)
{
  return self->layer;
}

/* NULL in a file whose terrain is not understood. */
const KeepLayerInfo *
keep_document_get_layer_info (KeepDocument *self)
{
  return keep_snapshot_get_layer (keep_document_get_snapshot (self), self->layer);
}

void
keep_document_set_layer (KeepDocument *self, KeepLayer layer)
{
  if (layer == self->layer)
    return;
  self->layer = layer;
  g_signal_emit_by_name (self, "layer-changed");
}

/* An edit or an undo may have removed the current layer, and a game need not have a main one. */
void
keep_document_settle_layer (KeepDocument *self)
{
  KeepSnapshot *snapshot = keep_document_get_snapshot (self);
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (snapshot, &n_layers);

  if (n_layers > 0 && keep_document_get_layer_info (self) == NULL)
    keep_document_set_layer (self, keep_snapshot_get_layer (snapshot, KEEP_MAIN_LAYER) != NULL
                                       ? KEEP_MAIN_LAYER
                                       : layers[0].layer);
}

static gboolean
may_use_layer (KeepDocument *self, gboolean changes_it)
{
  const KeepLayerInfo *info = keep_document_get_layer_info (self);
  g_autofree char *reason = NULL;

  if (info == NULL)
    reason = g_strdup (_ ("No terrain is understood in this file"));
  else if (changes_it && info->look.is_locked)
    reason = g_strdup_printf (_ ("The layer “%s” is locked"), info->name);
  else if (!info->look.is_visible)
    reason = g_strdup_printf (_ ("The layer “%s” is hidden"), info->name);
  if (reason != NULL)
    keep_document_say (self, reason);
  return reason == NULL;
}

/* Whether a tool may go by the current layer's tiles. If not, the user is told why. */
gboolean
keep_document_may_read_layer (KeepDocument *self)
{
  return may_use_layer (self, FALSE);
}

/* Whether a tool may change them. If not, the user is told why. */
gboolean
keep_document_may_paint (KeepDocument *self)
{
  return may_use_layer (self, TRUE);
}

/* Whether the file has a place for layers and their looks, as a trial in a fork shows. */
gboolean
keep_document_stores_layers (KeepDocument *self, GError **reason)
{
  g_autoptr (KeepRoom) fork = keep_room_fork (self->room);
  g_autoptr (KeepTransaction) trial = keep_transaction_new (fork, "", reason);

  return trial != NULL && keep_transaction_move_layer (trial, KEEP_MAIN_LAYER, 0, reason);
}

/* One undo step; or, where the file has no place for it, only a change of the view. */
void
keep_document_set_layer_look (KeepDocument *self,
                              const char *label,
                              KeepLayer layer,
                              KeepLayerLook look)
{
  KeepTransaction *transaction;
  GError *error = NULL;

  if (!keep_document_stores_layers (self, NULL))
    keep_room_set_layer_look (self->room, layer, &look);
  else if ((transaction = keep_document_begin (self, label)) != NULL)
    {
      keep_transaction_set_layer_look (transaction, layer, &look, &error);
      keep_document_end (self, error);
    }
}
