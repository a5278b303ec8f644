#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "layout/keep-cell-reader-private.h"
#include "layout/keep-loose-record-private.h"
#include "layout/keep-own-reader-private.h"
#include "layout/keep-reader-private.h"
#include "layout/keep-room-reader-private.h"
#include "model/keep-record-private.h"
#include "profile/keep-profile-private.h"

#define LEAST_SPARE_CELLS (1 << 24)
#define SPARE_CELLS_PER_BYTE 16
#define MOST_SPARE_CELLS (1 << 29)

/* A list may be empty, and its tile can be painted all the same. */
static void
note_group (KeepReader *self, const KeepCellLayout *cells)
{
  const KeepLayerLayout *layer = cells->layers->pdata[0];
  KeepTile tile = self->walk.group_tiles[cells->number];

  if (tile == KEEP_TILE_NONE)
    return;
  g_hash_table_add (self->game->cells[cells->number].group_tiles, GSIZE_TO_POINTER (tile));
  self->game->seen[layer->number] |= keep_tile_get_sort (keep_tile_get_text_json (tile), tile);
}

static void
note_cells (KeepReader *self, const KeepCellLayout *cells, const KeepFrame *frame)
{
  KeepCellsSeen *seen = &self->game->cells[cells->number];

  if (cells->group != NULL && frame->step == cells->step->parent && *frame->start == '[')
    note_group (self, cells);
  for (const KeepStep *step = cells->step; step->parent != NULL; step = step->parent)
    if (step->parent == frame->step && keep_step_is_many (step))
      {
        gboolean is_by_index = step->lone >= 0 && *frame->start != '{';

        seen->is_found |= step->parent->parent != NULL;
        seen->has_fixed_chunks |= is_by_index && step->is_in_chunks_path;
        seen->is_grid |= is_by_index && !step->is_in_chunks_path;
      }
}

static void
on_enter (KeepWalk *walk)
{
  KeepReader *self = walk->data;
  const KeepFrame *frame = walk->frame;

  if (self->game == NULL || !frame->step->has_many)
    return;
  for (guint i = 0; i < walk->layout->cells->len; i++)
    note_cells (self, walk->layout->cells->pdata[i], frame);
  for (guint i = 0; i < frame->step->children->len; i++)
    {
      const KeepStep *child = frame->step->children->pdata[i];

      for (guint j = 0; j < child->kinds->len && keep_step_is_many (child); j++)
        {
          const KeepKindLayout *kind = child->kinds->pdata[j];

          self->has_kind[kind->kind] |= frame->up != NULL;
          self->game->is_keyed[kind->kind] |= *frame->start == '{';
          if (kind->list == NULL && self->game->first_lists[kind->kind] == NULL)
            self->game->first_lists[kind->kind] = keep_frame_dup_pointer (frame->up);
        }
    }
}

/* The header keeps the members of an object that no path stands for. The frame's data is where the
 * others began. */
static void
end_bulk_members (KeepReader *self, KeepFrame *frame, const char *end)
{
  const char *start = g_steal_pointer (&frame->data);

  if (start != NULL)
    keep_reader_add_bulk (self, (KeepJson){ start, end - start }, "", NULL);
}

/* Returns whether the current item is a member of a loose record. */
static gboolean
take_loose_member (KeepReader *self, KeepJson value)
{
  const KeepFrame *frame = self->walk.frame;
  const KeepKindLayout *kind = frame->step->loose_kind;

  if (kind == NULL || !keep_loose_record_has_member (kind, frame->key) ||
      !keep_scanner_require_record_size (&self->walk.scanner, value))
    return FALSE;
  if (self->loose_records[kind->kind] == NULL)
    self->loose_records[kind->kind] = g_string_new ("{");
  else
    g_string_append_c (self->loose_records[kind->kind], ',');
  g_string_append_len (self->loose_records[kind->kind], frame->key.text,
                       keep_json_end (value) - frame->key.text);
  return TRUE;
}

static void
end_loose_record (KeepReader *self, KeepKind kind, gboolean is_whole)
{
  g_autoptr (GString) record = g_steal_pointer (&self->loose_records[kind]);

  if (record == NULL || !is_whole)
    return;
  self->has_kind[kind] = TRUE;
  g_ptr_array_add (self->lists->pdata[kind],
                   keep_record_new_take (keep_handle_new (kind, ++self->last_serial),
                                         g_strconcat (record->str, "}", NULL)));
}

static void
on_item (KeepWalk *walk, KeepJson value, const KeepStep *step)
{
  KeepFrame *frame = walk->frame;
  gboolean is_bulk;

  if (frame->step->is_in_bulk || frame->key.text == NULL)
    return;
  is_bulk = step != NULL ? keep_step_is_many (step) : take_loose_member (walk->data, value);
  if (!is_bulk)
    end_bulk_members (walk->data, frame, frame->key.text);
  else if (frame->data == NULL)
    frame->data = (gpointer) frame->key.text;
}

static void
on_leave (KeepWalk *walk, KeepJson container)
{
  const KeepStep *step = walk->frame->step;

  if (step->loose_kind != NULL)
    end_loose_record (walk->data, step->loose_kind->kind, container.text != NULL);
  if (container.text == NULL || step->is_in_bulk)
    return;
  if (*container.text == '{')
    end_bulk_members (walk->data, walk->frame, keep_json_end (container) - 1);
  else if (step->has_many)
    keep_reader_add_bulk (walk->data, container, *container.text == '[' ? "[]" : "\"\"", NULL);
}

/* Notes the lists of records that lie in a chunk, so that a record can go to the chunk that it is
 * in. */
static void
note_homes (KeepReader *self, const KeepCellLayout *cells, KeepChunkKey key, KeepJson chunk)
{
  for (guint i = 0; i < self->walk.layout->kinds->len; i++)
    {
      const KeepKindLayout *kind = self->walk.layout->kinds->pdata[i];
      g_autofree char *pointer = kind->step != NULL && kind->list == NULL
                                     ? keep_frame_dup_pointer (self->walk.frame)
                                     : NULL;
      g_autofree char *path = pointer != NULL ? keep_step_dup_pointer (kind->step->parent) : NULL;
      const char *inner = path;

      if (pointer == NULL || !keep_step_passes (kind->step->parent, pointer))
        continue;
      for (guint depth = keep_json_pointer_depth (pointer); depth > 0; depth--)
        inner = strchrnul (inner + 1, '/');
      if (keep_json_get_kind (keep_json_lookup (chunk, inner)) < KEEP_JSON_ARRAY)
        continue;
      key.layer = kind->kind;
      g_hash_table_insert (self->game->homes, g_memdup2 (&key, sizeof key),
                           g_strconcat (pointer, inner, NULL));
      self->game->home_cells = cells;
    }
}

static void
on_chunk (KeepWalk *walk, const KeepChunkLayout *layout, KeepJson value)
{
  KeepReader *self = walk->data;
  KeepChunkKey key = {
    (gint32) CLAMP (walk->captured[KEEP_CAPTURE_CHUNK_X], G_MININT32, G_MAXINT32),
    (gint32) CLAMP (walk->captured[KEEP_CAPTURE_CHUNK_Y], G_MININT32, G_MAXINT32),
  };

  for (guint i = 0; i < walk->layout->cells->len; i++)
    if (((KeepCellLayout *) walk->layout->cells->pdata[i])->chunks == layout)
      {
        g_hash_table_add (self->game->cells[i].chunks, g_memdup2 (&key, sizeof key));
        note_homes (self, walk->layout->cells->pdata[i], key, value);
      }
}

static void
on_record (KeepWalk *walk, const KeepKindLayout *kind, KeepJson value)
{
  KeepReader *self = walk->data;
  KeepHandle handle = keep_handle_new (kind->kind, ++self->last_serial);
  KeepJson key = keep_step_is_many (kind->step) ? walk->frame->key : KEEP_JSON_NONE;
  g_autofree char *list = kind->list == NULL ? keep_frame_dup_pointer (walk->frame->up) : NULL;

  if (!keep_scanner_require_record_size (&walk->scanner, value))
    return;
  if ((key.text != NULL || list != NULL) &&
      (keep_json_member (value, KEEP_KEY_MEMBER).text != NULL ||
       keep_json_member (value, KEEP_LIST_MEMBER).text != NULL))
    {
      keep_scanner_fail (
          &walk->scanner, value.text, KEEP_ERROR_PROFILE,
          N_ ("A record with a member “@key” or “@in” cannot be read by a keyed path"));
      return;
    }
  self->has_kind[kind->kind] = TRUE;
  g_ptr_array_add (self->lists->pdata[kind->kind],
                   key.text == NULL && list == NULL
                       ? keep_record_new (handle, self->text, value)
                       : keep_record_new_take (handle, keep_record_dup_marked (value, key, list)));
  if (!kind->step->is_in_bulk)
    keep_reader_add_bulk (self, value, "{}", NULL);
}

static const KeepVisitor visitor = {
  .enter = on_enter,
  .item = on_item,
  .leave = on_leave,
  .read_list = keep_reader_read_list,
  .read_text = keep_reader_read_text,
  .cell = keep_reader_read_cell,
  .chunk = on_chunk,
  .record = on_record,
  .own_list = keep_reader_read_own_list,
};

static void
clear_bulk (gpointer data)
{
  g_free (((KeepBulk *) data)->hollow);
}

static void
reader_init (KeepReader *self, GBytes *text, KeepLayout *layout, KeepProgress *progress)
{
  *self = (KeepReader){
    .walk = { layout, &visitor, self, progress },
    .text = text,
    .bulk = g_array_new (FALSE, FALSE, sizeof (KeepBulk)),
    .chunks = keep_chunk_table_new ((GDestroyNotify) keep_chunk_unref),
    .lists = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref),
    .game = layout->origin != KEEP_LAYOUT_BUILT_IN
                ? keep_game_text_allocate (layout, keep_game_text_new)
                : NULL,
    .batches = g_ptr_array_new_with_free_func ((GDestroyNotify) keep_edit_batch_free),
    .vacant = keep_edit_batch_new (),
    .n_spare_cells = (gint64) CLAMP (g_bytes_get_size (text) * SPARE_CELLS_PER_BYTE,
                                     LEAST_SPARE_CELLS, MOST_SPARE_CELLS),
    .loose_records = g_new0 (GString *, layout->kinds->len),
    .has_kind = g_new0 (gboolean, layout->kinds->len),
  };
  g_array_set_clear_func (self->bulk, clear_bulk);
  while (self->lists->len < layout->kinds->len)
    g_ptr_array_add (self->lists, keep_record_list_new ());
  while (self->batches->len < layout->layers->len)
    g_ptr_array_add (self->batches, keep_edit_batch_new ());
}

static void
reader_clear (KeepReader *self)
{
  keep_walk_clear (&self->walk);
  g_array_unref (self->bulk);
  g_hash_table_unref (self->chunks);
  g_ptr_array_unref (self->lists);
  g_clear_pointer (&self->game, keep_game_text_unref);
  g_ptr_array_unref (self->batches);
  keep_edit_batch_free (self->vacant);
  g_free (self->loose_records);
  g_free (self->has_kind);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepReader, reader_clear)

/* Orders stretches by their start. Of two that start together, the outer one comes first. */
static int
compare_bulk (gconstpointer a, gconstpointer b)
{
  KeepJson first = ((const KeepBulk *) a)->span;
  KeepJson second = ((const KeepBulk *) b)->span;

  if (first.text != second.text)
    return first.text < second.text ? -1 : 1;
  return (first.length < second.length) - (first.length > second.length);
}

/* @holes, unless NULL, gets a KeepHole for each stretch that is left out. */
static char *
assemble_header (KeepReader *self, GArray *holes)
{
  const char *copied = self->walk.scanner.start;
  gsize size = self->walk.scanner.end - copied + 1;
  char *header;
  char *end;

  g_array_sort (self->bulk, compare_bulk);
  for (guint i = 0; i < self->bulk->len; i++)
    {
      const KeepBulk *bulk = &g_array_index (self->bulk, KeepBulk, i);

      if (i > 0 && bulk->span.text < keep_json_end (bulk[-1].span))
        g_array_remove_index (self->bulk, i--);
      else
        size += strlen (bulk->hollow) - bulk->span.length;
    }
  end = header = keep_allocate_text (size);
  for (guint i = 0; i < self->bulk->len; i++)
    {
      const KeepBulk *bulk = &g_array_index (self->bulk, KeepBulk, i);

      end = mempcpy (end, copied, bulk->span.text - copied);
      if (holes != NULL)
        g_array_append_vals (holes, &(KeepHole){ end - header, strlen (bulk->hollow), bulk->span },
                             1);
      end = g_stpcpy (end, bulk->hollow);
      copied = keep_json_end (bulk->span);
    }
  *(char *) mempcpy (end, copied, self->walk.scanner.end - copied) = '\0';
  return header;
}

/* Takes @text, which has the same bytes as were read. */
static void
finish_game_text (KeepReader *self, KeepSharedText *text, KeepJson root, GArray *holes)
{
  KeepGameText *game = self->game;

  game->text = text;
  game->has_cell_extras = self->walk.has_cell_extras;
  game->root = (KeepJson){ text + (root.text - (const char *) g_bytes_get_data (self->text, NULL)),
                           root.length };
  game->hollow = assemble_header (self, holes);
  game->header.text = game->hollow + (root.text - self->walk.scanner.start);
  game->header.length =
      strlen (game->header.text) - (self->walk.scanner.end - keep_json_end (root));
  for (guint i = 0; i < self->batches->len; i++)
    keep_edit_batch_take_chunks (self->batches->pdata[i], self->chunks);
  game->chunks = g_hash_table_ref (self->chunks);
  game->vacant = keep_chunk_table_new ((GDestroyNotify) keep_chunk_unref);
  keep_edit_batch_take_chunks (self->vacant, game->vacant);
  keep_game_text_measure (game);
  for (guint i = 0; i < game->layout->cells->len; i++)
    {
      memcpy (game->cells[i].size, self->walk.sizes[i], sizeof game->cells[i].size);
      game->cells[i].line_length = self->walk.line_lengths[i];
    }
}

/* Reads a header that is a game's whole text. */
KeepGameText *
keep_game_text_new (KeepSharedText *text, KeepLayout *layout, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, keep_shared_text_get_length (text));
  g_auto (KeepReader) self;
  KeepJson root;

  reader_init (&self, bytes, layout, NULL);
  if (!keep_walk_run (&self.walk, bytes, &root, error))
    return NULL;
  finish_game_text (&self, keep_shared_text_ref (text), root, NULL);
  return g_steal_pointer (&self.game);
}

/* How well the layout suits the file: 0 if nothing that it names is there. */
static guint
rate (const KeepReader *self)
{
  guint rating = self->has_cells ? KEEP_RATING_OF_CELLS : 0;

  /* A layout that is for files of this very size goes before one that reads them as squares. */
  if (self->has_cells && self->walk.layout->cell_counts != NULL)
    rating += KEEP_RATING_OF_CELLS;
  for (guint i = 0; self->game != NULL && i < self->walk.layout->cells->len; i++)
    rating += self->game->cells[i].is_found;
  for (guint i = 0; i < self->lists->len; i++)
    rating += self->has_kind[i];
  return rating;
}

/* By the layout of @profile, whether or not it suits. */
KeepSource *
keep_read_by_layout (
    GBytes *text, KeepProfile *profile, guint *rating, KeepProgress *progress, GError **error)
{
  g_autoptr (GArray) holes = g_array_new (FALSE, FALSE, sizeof (KeepHole));
  g_autofree char *header = NULL;
  KeepSourceInfo info = { .text = text, .profile = profile, .map.holes = holes };
  g_auto (KeepReader) self;
  KeepJson root;

  reader_init (&self, text, profile->layout, progress);
  if (!keep_walk_run (&self.walk, text, &root, error))
    return NULL;
  if (self.game != NULL)
    finish_game_text (
        &self,
        keep_shared_text_new_len (g_bytes_get_data (text, NULL), (gssize) g_bytes_get_size (text)),
        root, holes);
  else
    info.header = header = assemble_header (&self, holes);

  info.game_text = self.game;
  info.last_serial = self.last_serial;
  info.map.start = self.walk.scanner.start;
  memcpy (info.map.first_quirk, self.walk.scanner.first_quirk, sizeof info.map.first_quirk);
  if (rating != NULL)
    *rating = rate (&self);
  return keep_memory_source_new (&info, self.chunks, self.lists);
}
