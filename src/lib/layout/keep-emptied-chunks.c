#include "config.h"

#include "layout/keep-emptied-chunks-private.h"
#include "layout/keep-walk-cells-private.h"
#include "json/keep-json-private.h"
#include "json/keep-splices-private.h"

typedef struct
{
  KeepSnapshot *snapshot;
  GHashTable *owners;  /* the names of all that has an extra somewhere in it */
  GHashTable *removed; /* where each such chunk starts, since one may be walked twice */
  KeepSplices *splices;
  gboolean had_tiles; /* in the chunk at hand */
  gboolean has_tiles;
} Search;

static GHashTable *
list_owners (KeepJson extras)
{
  GHashTable *owners = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (KeepJsonIter iter = keep_json_iter (extras); keep_json_iter_next (&iter);)
    {
      g_autofree char *name = keep_json_dup_key (iter.key);

      for (char *end; (end = strrchr (name, '/')) != NULL;)
        {
          *end = '\0';
          if (!g_hash_table_add (owners, g_strdup (name)))
            break;
        }
    }
  return owners;
}

static void
on_enter (KeepWalk *walk)
{
  Search *self = walk->data;

  if (walk->frame->step->type == KEEP_STEP_CHUNK)
    self->had_tiles = self->has_tiles = FALSE;
}

static void
on_cell (KeepWalk *walk, const KeepCell *cell)
{
  Search *self = walk->data;

  for (guint i = 0;
       cell->layout->chunks != NULL && !self->has_tiles && i < cell->layout->layers->len; i++)
    {
      const KeepLayerLayout *layer = cell->layout->layers->pdata[i];
      g_autoptr (KeepChunk) chunk = keep_snapshot_dup_chunk (
          self->snapshot, keep_chunk_key_in (layer->layer, cell->cells.x, cell->cells.y), NULL);

      self->had_tiles |= keep_cell_get_tile (cell, layer) != KEEP_TILE_NONE;
      self->has_tiles |=
          keep_chunk_get_tile (chunk, cell->cells.x, cell->cells.y) != KEEP_TILE_NONE;
    }
}

/* As in the remainder, where a listed chunk is named by its place. */
static char *
dup_chunk_name (const KeepWalk *walk)
{
  g_autofree char *list = NULL;

  if (walk->frame->key.text != NULL)
    return keep_frame_dup_pointer (walk->frame);
  list = keep_frame_dup_pointer (walk->frame->up);
  return g_strdup_printf ("%s/%.0f,%.0f", list, walk->captured[KEEP_CAPTURE_CHUNK_X] + 0.0,
                          walk->captured[KEEP_CAPTURE_CHUNK_Y] + 0.0);
}

static void
on_chunk (KeepWalk *walk, const KeepChunkLayout *layout, KeepJson value)
{
  Search *self = walk->data;
  gboolean is_emptied = self->had_tiles && !self->has_tiles;
  g_autofree char *name = is_emptied ? dup_chunk_name (walk) : NULL;

  self->had_tiles = self->has_tiles = FALSE;
  if (!is_emptied || g_hash_table_contains (self->owners, name) ||
      !g_hash_table_add (self->removed, (gpointer) value.text))
    return;
  /* In a grid of chunks, the others would move up. */
  if (walk->frame->key.text == NULL && layout->step->parent->captures != 0)
    keep_splices_replace (self->splices, value, "null");
  else
    keep_splices_remove (self->splices, walk->frame->start, value.text);
}

/* The snapshot's text without the chunks whose tiles it has all removed; NULL if there are none.
 * One that is named in @extras, the `@within` of a remainder, stays. */
KeepSharedText *
keep_dup_without_emptied_chunks (KeepSnapshot *snapshot, KeepJson extras)
{
  static const KeepVisitor visitor = { on_enter, .cell = on_cell, .chunk = on_chunk };
  const KeepGameText *game = snapshot->game_text;
  KeepJson whole = { game->text, keep_shared_text_get_length (game->text) };
  g_autoptr (GBytes) bytes = g_bytes_new_static (whole.text, whole.length);
  g_autoptr (GHashTable) owners = list_owners (extras);
  g_autoptr (GHashTable) removed = g_hash_table_new (NULL, NULL);
  g_autoptr (KeepSplices) splices = keep_splices_new (game->root);
  g_auto (KeepWalk) walk = { game->layout, &visitor,
                             &(Search){ snapshot, owners, removed, splices } };
  g_autofree char *text = NULL;

  if (!keep_walk_run (&walk, bytes, NULL, NULL) || keep_splices_is_empty (splices))
    return NULL;
  text = keep_splices_apply (splices, whole);
  return keep_shared_text_new (text);
}
