/* Selections by whether records are hidden or locked. */

#include "config.h"

#include "base/keep-error-private.h"
#include "edit/keep-edit-figures.h"
#include "model/keep-snapshot-private.h"

static gboolean
require_unlocked (const KeepRecord *record,
                  const KeepPart *part,
                  gpointer user_data,
                  GError **error)
{
  const KeepLayerInfo *layer = keep_snapshot_find_parts_layer (user_data, part);
  g_autofree char *title = keep_part_is_locked (part) ? keep_part_dup_title (part) : NULL;

  if (layer != NULL && layer->shown.is_locked)
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("The layer “%s” is locked"), layer->name);
  return title == NULL || keep_fail (error, KEEP_ERROR_INVALID,
                                     _ ("“%s” is locked. Right-click it to unlock it"), title);
}

gboolean
keep_selection_require_unlocked (const KeepSelection *self, KeepSnapshot *snapshot, GError **error)
{
  return keep_selection_foreach_part (self, snapshot, require_unlocked, snapshot, NULL, error);
}

typedef struct
{
  KeepSelection *selection;
  KeepHandle handle;
  KeepSnapshot *snapshot;
} Search;

static gboolean
add_if_pickable (const KeepRecord *record, const KeepPart *part, gpointer user_data, GError **error)
{
  const Search *search = user_data;
  const KeepLayerInfo *layer = keep_snapshot_find_parts_layer (search->snapshot, part);

  if (!keep_part_is_hidden (part) && !keep_part_is_locked (part) &&
      (layer == NULL || (layer->shown.is_visible && !layer->shown.is_locked)))
    keep_selection_add (search->selection, keep_record_get_handle (record), part->pointer);
  return TRUE;
}

/* Those that are neither hidden nor locked. */
KeepSelection *
keep_selection_dup_pickable (const KeepSelection *self, KeepSnapshot *snapshot, GError **error)
{
  g_autoptr (KeepSelection) pickable = keep_selection_new ();

  return keep_selection_foreach_part (self, snapshot, add_if_pickable,
                                      &(Search){ pickable, .snapshot = snapshot }, NULL, error)
             ? g_steal_pointer (&pickable)
             : NULL;
}

static void
add_if_hidden (const KeepPart *part, gpointer user_data)
{
  Search *search = user_data;

  if (keep_part_is_hidden (part))
    keep_selection_add (search->selection, search->handle, part->pointer);
}

/* This reads every record. */
KeepSelection *
keep_snapshot_select_hidden (KeepSnapshot *self, GError **error)
{
  g_autoptr (KeepSelection) hidden = keep_selection_new ();

  for (KeepKind kind = 0; kind < self->n_kinds; kind++)
    {
      g_autoptr (GPtrArray) records = keep_snapshot_share_records (self, kind, error);

      if (records == NULL)
        return NULL;
      for (guint i = 0; i < records->len; i++)
        keep_record_foreach_part (records->pdata[i], self->profile, add_if_hidden,
                                  &(Search){ hidden, keep_record_get_handle (records->pdata[i]) });
    }
  return g_steal_pointer (&hidden);
}
