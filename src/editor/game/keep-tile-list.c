/* The tiles to choose from: the profile's, and those that the current layer uses.
 *
 * A tile keeps its place, since people find it by that. One that is new to the room joins the end.
 */

#include "config.h"

#include "game/keep-tile-list.h"

/* A game that packs damage into its tiles has thousands of values; the rarest can be picked or
 * typed. */
#define MOST_ROOM_TILES 256

struct _KeepTileList
{
  GObject parent_instance;

  KeepDocument *document;
  GArray *tiles;
  GArray *own_tiles; /* the profile's, as they were when the list was begun */
};

G_DEFINE_FINAL_TYPE (KeepTileList, keep_tile_list, G_TYPE_OBJECT)

typedef struct
{
  KeepSnapshot *snapshot;
  KeepLayer layer;
  GArray *used;
} TileCount;

const GArray *
keep_tile_list_get_tiles (KeepTileList *self)
{
  return self->tiles;
}

/* Where the profile's tiles are only guesses, those that the room uses come first. */
gboolean
keep_tile_list_has_only_guesses (KeepTileList *self)
{
  return !keep_profile_has_own_palette (keep_document_get_profile (self->document)) &&
         !keep_snapshot_has_our_base (keep_document_get_snapshot (self->document));
}

/* Adds those that are not listed yet. */
static void
append_tiles (KeepTileList *self, const KeepTile *tiles, guint n_tiles)
{
  g_autoptr (GHashTable) fresh = g_hash_table_new (g_int64_hash, g_int64_equal);

  for (guint i = 0; i < n_tiles; i++)
    g_hash_table_add (fresh, (gpointer) &tiles[i]);
  for (guint i = 0; i < self->tiles->len; i++)
    g_hash_table_remove (fresh, &g_array_index (self->tiles, KeepTile, i));
  for (guint i = 0; i < n_tiles; i++)
    if (g_hash_table_remove (fresh, &tiles[i]))
      g_array_append_val (self->tiles, tiles[i]);
}

/* Lists a tile that was typed or picked. An empty list is waiting for the room's tiles. */
void
keep_tile_list_add (KeepTileList *self, KeepTile tile)
{
  guint before = self->tiles->len;

  if (before > 0)
    append_tiles (self, &tile, 1);
  if (self->tiles->len > before)
    g_signal_emit_by_name (self, "changed");
}

/* Begins the list anew. If the room's tiles come first, it stays empty until they are counted. */
static void
restart (KeepTileList *self)
{
  g_clear_pointer (&self->own_tiles, g_array_unref);
  self->own_tiles = keep_profile_list_tiles (keep_document_get_profile (self->document));
  g_array_set_size (self->tiles, 0);
  if (!keep_tile_list_has_only_guesses (self))
    g_array_append_vals (self->tiles, self->own_tiles->data, self->own_tiles->len);
}

static int
compare_tiles (gconstpointer a, gconstpointer b)
{
  KeepTile first = *(const KeepTile *) a;
  KeepTile second = *(const KeepTile *) b;
  g_autofree char *first_text = NULL;
  g_autofree char *second_text = NULL;

  if (!keep_tile_is_text (first) || !keep_tile_is_text (second))
    return (first > second) - (first < second);
  first_text = keep_tile_dup_text (first);
  second_text = keep_tile_dup_text (second);
  return strcmp (first_text, second_text);
}

static gboolean
list_used_tiles (gpointer data, KeepProgress *progress, GError **error)
{
  TileCount *count = data;

  count->used = keep_snapshot_list_used_tiles (count->snapshot, count->layer, error);
  return count->used != NULL;
}

static void
on_used_tiles_listed (gpointer owner, gpointer data, const GError *error)
{
  KeepTileList *self = owner;
  const TileCount *count = data;
  g_autoptr (GArray) used = count->used != NULL ? g_array_copy (count->used) : NULL;

  if (used != NULL)
    {
      g_array_sort (g_array_set_size (used, MIN (used->len, MOST_ROOM_TILES)), compare_tiles);
      append_tiles (self, (const KeepTile *) (gpointer) used->data, used->len);
    }
  append_tiles (self, (const KeepTile *) (gpointer) self->own_tiles->data, self->own_tiles->len);
  g_signal_emit_by_name (self, "counted", count->used);
  g_signal_emit_by_name (self, "changed");
}

static void
free_tile_count (gpointer data)
{
  TileCount *count = data;

  keep_snapshot_unref (count->snapshot);
  g_clear_pointer (&count->used, g_array_unref);
  g_free (count);
}

/* Counts the tiles that the current layer uses. That is needless for a room in our format whose
 * profile has its own palette. */
static void
count_tiles (KeepTileList *self)
{
  static const KeepJobClass job = { list_used_tiles, on_used_tiles_listed, free_tile_count,
                                    .is_chore = TRUE };
  TileCount count = { keep_document_get_snapshot (self->document),
                      keep_document_get_layer (self->document) };

  if (keep_document_has_games_layout (self->document) ||
      !keep_profile_has_own_palette (keep_document_get_profile (self->document)))
    {
      keep_snapshot_ref (count.snapshot);
      keep_job_start (&job, self, g_memdup2 (&count, sizeof count));
      return;
    }
  keep_job_abandon (self, &job);
}

/* In a game's layout, each layer has tiles of its own. */
static void
on_layer_changed (KeepTileList *self)
{
  if (keep_document_has_games_layout (self->document))
    {
      restart (self);
      g_signal_emit_by_name (self, "changed");
    }
  count_tiles (self);
}

static void
on_settled (KeepTileList *self, const KeepDirtyRegion *changes)
{
  g_autoptr (GArray) tiles = NULL;

  if (!changes->everything)
    return;
  tiles = keep_profile_list_tiles (keep_document_get_profile (self->document));
  if (tiles->len != self->own_tiles->len ||
      (tiles->len > 0 &&
       memcmp (tiles->data, self->own_tiles->data, tiles->len * sizeof (KeepTile)) != 0))
    restart (self);
  count_tiles (self);
  g_signal_emit_by_name (self, "changed");
}

static void
keep_tile_list_finalize (GObject *object)
{
  KeepTileList *self = KEEP_TILE_LIST (object);

  g_object_unref (self->document);
  g_array_unref (self->tiles);
  g_array_unref (self->own_tiles);
  G_OBJECT_CLASS (keep_tile_list_parent_class)->finalize (object);
}

static void
keep_tile_list_class_init (KeepTileListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_tile_list_finalize;
  /* There may be other tiles, or the room has another profile. */
  keep_add_signal (KEEP_TYPE_TILE_LIST, "changed", G_TYPE_NONE);
  /* (GArray *) The layer uses these tiles, the commonest first; NULL if it could not be read. */
  keep_add_signal (KEEP_TYPE_TILE_LIST, "counted", G_TYPE_POINTER);
}

static void
keep_tile_list_init (KeepTileList *self)
{
  self->tiles = g_array_new (FALSE, FALSE, sizeof (KeepTile));
}

KeepTileList *
keep_tile_list_new (KeepDocument *document)
{
  KeepTileList *self = g_object_new (KEEP_TYPE_TILE_LIST, NULL);

  self->document = g_object_ref (document);
  g_signal_connect_object (document, "settled", G_CALLBACK (on_settled), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "layer-changed", G_CALLBACK (on_layer_changed), self,
                           G_CONNECT_SWAPPED);
  restart (self);
  count_tiles (self);
  return self;
}
