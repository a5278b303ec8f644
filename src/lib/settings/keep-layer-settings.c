/* A profile's `layers`, which a new room starts with. */

#include "config.h"

#include "base/keep-error-private.h"
#include "edit/keep-edit-layers.h"
#include "edit/keep-transaction-private.h"
#include "settings/keep-settings-edits.h"
#include "json/keep-json-private.h"

static KeepJson
get_layers (KeepProfileEdit *self)
{
  return keep_json_member (keep_profile_edit_get_json (self), "layers");
}

static gboolean
has_layer (KeepProfileEdit *self, const char *id)
{
  for (KeepJsonIter iter = keep_json_iter (get_layers (self)); keep_json_iter_next (&iter);)
    if (keep_json_is_string (keep_json_member (iter.value, "id"), id))
      return TRUE;
  return FALSE;
}

/* Adds it in front. Its id is made from its name, as a room's layer's is. */
void
keep_profile_edit_add_layer (KeepProfileEdit *self, const char *name)
{
  g_autofree char *id = g_strdelimit (g_utf8_strdown (name, -1), " ", '-');

  if (keep_json_count (get_layers (self)) == 0)
    keep_profile_edit_take (self, "/layers/-", keep_json_format ("{'id':%s}", KEEP_MAIN_LAYER_ID));
  if (*id == '\0')
    keep_profile_edit_fail (
        self, g_error_new_literal (KEEP_ERROR, KEEP_ERROR_INVALID, _ ("It needs a name")));
  else if (has_layer (self, id))
    keep_profile_edit_fail (
        self, g_error_new (KEEP_ERROR, KEEP_ERROR_INVALID, _ ("The name “%s” is taken"), name));
  keep_profile_edit_take (self, "/layers/-", keep_json_format ("{'id':%s,'name':%s}", id, name));
}

/* Makes a room's layers the profile's, but for those that only its generator supplies. */
void
keep_profile_edit_take_layers (KeepProfileEdit *self, KeepSnapshot *snapshot)
{
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (snapshot, &n_layers);

  if (get_layers (self).text != NULL)
    keep_profile_edit_set (self, "/layers", "[]");
  for (const KeepLayerInfo *info = layers; info < layers + n_layers; info++)
    {
      g_autoptr (GString) entry = g_string_new (NULL);
      char opacity[G_ASCII_DTOSTR_BUF_SIZE];

      if ((!info->is_stored && info->layer != KEEP_MAIN_LAYER) || info->type != KEEP_LAYER_TILES)
        continue;
      keep_json_append (entry, "{'id':%s", keep_layer_get_id (info->layer));
      if (g_strcmp0 (info->name, info->layer == KEEP_MAIN_LAYER
                                     ? _ ("Terrain")
                                     : keep_layer_get_id (info->layer)) != 0)
        keep_json_append (entry, ",'name':%s", info->name);
      if (info->look.opacity < 1)
        g_string_append_printf (
            entry, ",\"opacity\":%s",
            g_ascii_formatd (opacity, sizeof opacity, "%g", info->look.opacity));
      g_string_append (entry, info->look.is_visible ? "" : ",\"visible\":false");
      g_string_append (entry, info->look.is_locked ? ",\"locked\":true}" : "}");
      keep_profile_edit_set (self, "/layers/-", entry->str);
    }
}

static gboolean
add_layer (KeepTransaction *self, const char *id, KeepJson entry, GError **error)
{
  g_autofree char *name = keep_json_dup_string (keep_json_member (entry, "name"));
  KeepJson visible = keep_json_member (entry, "visible");
  KeepLayerLook look = { 1, visible.text == NULL || keep_json_is_true (visible),
                         keep_json_is_true (keep_json_member (entry, "locked")) };

  keep_json_get_double (keep_json_member (entry, "opacity"), &look.opacity);
  look.opacity = CLAMP (look.opacity, 0, 1);
  return keep_transaction_add_layer (self, id, name, error) &&
         keep_transaction_set_layer_look (self, keep_layer_from_id (id), &look, error);
}

/* Adds those of the profile's layers that the room lacks, each just behind the one that follows it
 * in the profile. The room's own stay as they are. */
gboolean
keep_transaction_add_profile_layers (KeepTransaction *self, KeepJson profile, GError **error)
{
  KeepJson entries = keep_json_member (profile, "layers");
  KeepLayer next = KEEP_ALL_LAYERS;

  for (gsize i = keep_json_count (entries); i > 0; i--)
    {
      KeepJson entry = keep_json_element (entries, i - 1);
      g_autofree char *id = keep_json_dup_string (keep_json_member (entry, "id"));
      const KeepLayerInfo *info;
      guint n_layers;

      if (id == NULL || *id == '\0')
        continue;
      if (keep_snapshot_get_layer (self->room->snapshot, keep_layer_from_id (id)) == NULL)
        {
          if (!add_layer (self, id, entry, error))
            return FALSE;
          info =
              next != KEEP_ALL_LAYERS ? keep_snapshot_get_layer (self->room->snapshot, next) : NULL;
          if (info != NULL &&
              !keep_transaction_move_layer (
                  self, keep_layer_from_id (id),
                  (guint) (info - keep_snapshot_get_layers (self->room->snapshot, &n_layers)),
                  error))
            return FALSE;
        }
      next = keep_layer_from_id (id);
    }
  return TRUE;
}
