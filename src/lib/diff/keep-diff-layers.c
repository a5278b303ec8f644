/* How the layers of two rooms in our own format differ, apart from their cells, and how such a
 * difference is applied. */

#include "config.h"

#include "diff/keep-diff-fields-private.h"
#include "diff/keep-diff-layers-private.h"
#include "diff/keep-diff-private.h"
#include "diff/keep-layer-list-private.h"
#include "edit/keep-edit-layers.h"
#include "json/keep-splices-private.h"

static char *
dup_list (KeepDiff *self, KeepSide side)
{
  return keep_dup_layer_list (self->sides[side]->header, side == KEEP_AFTER ? self->renames : NULL,
                              TRUE);
}

/* The difference's pointer leads into the second room, unless the layer was removed. */
static void
add (KeepDiff *self, KeepAspect aspect, KeepLayer layer, const KeepFieldVisit *field)
{
  KeepDifference *difference = keep_diff_add_field (
      self, aspect, field->pointer, field->sides[KEEP_BEFORE], field->sides[KEEP_AFTER]);
  KeepSide side = aspect == KEEP_ASPECT_LAYER && difference->action == KEEP_DIFF_REMOVED
                      ? KEEP_BEFORE
                      : KEEP_AFTER;

  difference->layer = layer;
  difference->pointer =
      aspect == KEEP_ASPECT_LAYER_ORDER
          ? g_strdup ("/layers")
          : keep_dup_layer_pointer (self->sides[side]->header,
                                    keep_renames_follow (self->renames, layer, KEEP_AFTER),
                                    field->pointer);
}

typedef struct
{
  KeepDiff *diff;
  KeepLayer layer;
} Members;

static void
add_member (const KeepFieldVisit *field, gpointer user_data)
{
  const Members *members = user_data;

  add (members->diff, KEEP_ASPECT_LAYER_MEMBER, members->layer, field);
}

static void
compare_entries (KeepDiff *self, KeepJson before, KeepJson after)
{
  KeepLayer layer = keep_entry_get_layer (before);
  KeepLayer renamed = keep_renames_follow (self->renames, layer, KEEP_AFTER);
  g_autofree char *id = keep_json_quote (keep_layer_get_id (renamed));

  if (renamed != layer)
    add (self, KEEP_ASPECT_LAYER_ID, layer,
         &(KeepFieldVisit){ "/id", { keep_json_member (before, "id"), keep_json_wrap (id) } });
  if (after.text == NULL)
    add (self, KEEP_ASPECT_LAYER, layer, &(KeepFieldVisit){ "", { before } });
  else
    keep_foreach_changed_field (before, after, FALSE, add_member, &(Members){ self, layer });
}

/* The ids of those in @list that @other has too, as JSON. */
static char *
dup_shared_ids (KeepJson list, KeepJson other)
{
  GString *out = g_string_new ("[");

  for (KeepJsonIter iter = keep_json_iter (list); keep_json_iter_next (&iter);)
    if (keep_layer_list_find (other, keep_entry_get_layer (iter.value), NULL).text != NULL)
      keep_json_append (out, "~%s", keep_layer_get_id (keep_entry_get_layer (iter.value)));
  return g_string_free (g_string_append_c (out, ']'), FALSE);
}

void
keep_diff_add_layers (KeepDiff *self)
{
  g_autofree char *first = dup_list (self, KEEP_BEFORE);
  g_autofree char *second = dup_list (self, KEEP_AFTER);
  KeepJson before = keep_json_wrap (first);
  KeepJson after = keep_json_wrap (second);
  g_autofree char *old_order = dup_shared_ids (before, after);
  g_autofree char *new_order = dup_shared_ids (after, before);

  for (KeepJsonIter iter = keep_json_iter (before); keep_json_iter_next (&iter);)
    compare_entries (self, iter.value,
                     keep_layer_list_find (after, keep_entry_get_layer (iter.value), NULL));
  if (!g_str_equal (old_order, new_order))
    add (self, KEEP_ASPECT_LAYER_ORDER, KEEP_MAIN_LAYER,
         &(KeepFieldVisit){ "", { keep_json_wrap (old_order), keep_json_wrap (new_order) } });
  for (KeepJsonIter iter = keep_json_iter (after); keep_json_iter_next (&iter);)
    if (keep_layer_list_find (before, keep_entry_get_layer (iter.value), NULL).text == NULL)
      add (self, KEEP_ASPECT_LAYER, keep_entry_get_layer (iter.value),
           &(KeepFieldVisit){ "", { KEEP_JSON_NONE, iter.value } });
}

/* Gives the room the layer, if it lacks that, behind the layer that it lies behind in the diff's
 * second room. */
gboolean
keep_transaction_take_layer (KeepTransaction *self, KeepDiff *diff, KeepLayer layer, GError **error)
{
  g_autofree char *present = keep_dup_layer_list (self->room->snapshot->header, NULL, TRUE);
  g_autofree char *other = dup_list (diff, KEEP_AFTER);
  KeepJson list = keep_json_wrap (present);
  KeepJson entry = keep_layer_list_find (keep_json_wrap (other), layer, NULL);
  g_autoptr (KeepSplices) splices = keep_splices_new (list);
  g_autofree char *text = keep_json_dup_strict (entry);
  g_autofree char *longer = NULL;
  const char *follower = NULL;

  if (self->room->snapshot->game_text != NULL || entry.text == NULL ||
      keep_layer_list_find (list, layer, NULL).text != NULL)
    return TRUE;
  for (KeepJsonIter iter = keep_json_iter (keep_json_wrap (other));
       follower == NULL && keep_json_iter_next (&iter);)
    if (iter.value.text > entry.text)
      follower = keep_layer_list_find (list, keep_entry_get_layer (iter.value), NULL).text;
  keep_splices_insert (splices, list.text, follower, KEEP_JSON_NONE, text);
  longer = keep_splices_apply (splices, list);
  return keep_transaction_put_layer_list (self, longer, error);
}

/* The layers that both lists have trade places; the others keep theirs. */
static char *
dup_reordered (KeepJson list, KeepJson other)
{
  g_autoptr (KeepSplices) splices = keep_splices_new (list);
  KeepJsonIter order = keep_json_iter (other);

  for (KeepJsonIter iter = keep_json_iter (list); keep_json_iter_next (&iter);)
    {
      g_autofree char *text = NULL;

      if (keep_layer_list_find (other, keep_entry_get_layer (iter.value), NULL).text == NULL)
        continue;
      while (text == NULL && keep_json_iter_next (&order))
        text = keep_json_dup_strict (
            keep_layer_list_find (list, keep_entry_get_layer (order.value), NULL));
      keep_splices_replace (splices, iter.value, text);
    }
  return keep_splices_apply (splices, list);
}

static gboolean
take_into_list (KeepTransaction *self,
                KeepDiff *diff,
                const KeepDifference *difference,
                GError **error)
{
  const KeepFieldDifference *field = difference->field;
  g_autofree char *present = keep_dup_layer_list (self->room->snapshot->header, NULL, TRUE);
  g_autofree char *other = dup_list (diff, KEEP_AFTER);
  g_autofree char *pointer = NULL;
  g_autofree char *changed = NULL;
  KeepJson list = keep_json_wrap (present);
  guint index = 0;

  keep_layer_list_find (list, difference->layer, &index);
  pointer = g_strdup_printf ("/%u%s", index, field->path);
  if (field->aspect == KEEP_ASPECT_LAYER_ORDER)
    changed = dup_reordered (list, keep_json_wrap (other));
  else if (field->values[KEEP_AFTER] != NULL)
    changed = keep_json_set (list, pointer, field->values[KEEP_AFTER], error);
  else
    changed = keep_json_remove (list, pointer, error);
  return changed != NULL && keep_transaction_put_layer_list (self, changed, error);
}

/* Apply a change of id last, since the other differences name the layer by its old id. */
gboolean
keep_transaction_take_layer_field (KeepTransaction *self,
                                   KeepDiff *diff,
                                   const KeepDifference *difference,
                                   GError **error)
{
  KeepLayer layer = difference->layer;

  if (difference->field->aspect == KEEP_ASPECT_LAYER_ID)
    return keep_transaction_set_layer_id (
        self, layer, keep_layer_get_id (keep_renames_follow (diff->renames, layer, KEEP_AFTER)),
        error);
  if (difference->field->aspect != KEEP_ASPECT_LAYER)
    return take_into_list (self, diff, difference, error);
  return difference->action == KEEP_DIFF_ADDED
             ? keep_transaction_take_layer (self, diff, layer, error)
             : keep_transaction_remove_layer (self, layer, error);
}
