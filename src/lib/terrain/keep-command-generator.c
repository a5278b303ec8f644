/* A game's generator that is a program. It starts when it is first needed, is asked for
 * square blocks of samples, and its answers are cached. docs/profiles.md has the protocol. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-secrets.h"
#include "base/keep-text.h"
#include "terrain/keep-command-generator-private.h"
#include "terrain/keep-pipe-private.h"
#include "json/keep-json-private.h"

#define SIDE 64
#define SAMPLES ((gsize) SIDE * SIDE)
#define MOST_ANSWER_BYTES (SAMPLES * 64)
/* 64 MiB. */
#define MOST_BLOCKS 4096

typedef struct
{
  GList link; /* in the order of use */
  char *request;
  guint32 tiles[SAMPLES];
} Block;

typedef struct
{
  KeepCommand command;
  char *name_json;

  GMutex pipe_lock;
  KeepPipe *pipe;
  GError *failure;

  /* This lock is apart from the pipe's, so that reading the cache never waits for the command. */
  GMutex cache_lock;
  GHashTable *blocks; /* by request */
  GQueue used;
} Runner;

static void
free_block (gpointer data)
{
  g_free (((Block *) data)->request);
  g_free (data);
}

static void
free_runner (gpointer data)
{
  Runner *self = data;

  g_clear_pointer (&self->pipe, keep_pipe_close);
  g_clear_error (&self->failure);
  g_hash_table_unref (self->blocks);
  g_mutex_clear (&self->pipe_lock);
  g_mutex_clear (&self->cache_lock);
  self->command.destroy (self->command.user_data);
  g_strfreev (self->command.argv);
  g_free (self->command.folder);
  g_free (self->name_json);
  g_free (self);
}

static gboolean
recall (Runner *self, const char *request, guint32 *tiles)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->cache_lock);
  Block *block = g_hash_table_lookup (self->blocks, request);

  if (block == NULL)
    return FALSE;
  memcpy (tiles, block->tiles, sizeof block->tiles);
  g_queue_unlink (&self->used, &block->link);
  g_queue_push_tail_link (&self->used, &block->link);
  return TRUE;
}

static void
remember (Runner *self, const char *request, const guint32 *tiles)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->cache_lock);
  Block *block = g_new0 (Block, 1);

  block->link.data = block->request = g_strdup (request);
  memcpy (block->tiles, tiles, sizeof block->tiles);
  g_hash_table_insert (self->blocks, block->request, block);
  g_queue_push_tail_link (&self->used, &block->link);
  if (self->used.length > MOST_BLOCKS)
    g_hash_table_remove (self->blocks, g_queue_pop_head_link (&self->used)->data);
}

static gboolean
parse_answer (const char *answer, guint32 *tiles, GError **error)
{
  g_autofree char *masked = NULL;
  g_autofree char *start = NULL;
  KeepJson list = KEEP_JSON_NONE;
  gboolean is_sound =
      keep_json_parse (answer, -1, &list, NULL) && keep_json_get_kind (list) == KEEP_JSON_ARRAY;
  KeepJsonIter iter = keep_json_iter (list);

  for (gsize i = 0; is_sound && i < SAMPLES; i++)
    {
      gint64 tile = 0;

      is_sound = keep_json_iter_next (&iter) && keep_json_get_int (iter.value, &tile) &&
                 keep_tile_is_valid (tile);
      tiles[i] = (guint32) tile;
    }
  if (is_sound && !keep_json_iter_next (&iter))
    return TRUE;

  masked = keep_text_dup_masked (answer, (gssize) strcspn (answer, "\r\n"));
  start = keep_text_dup_printable (masked, 80);
  return keep_fail (error, KEEP_ERROR_GENERATOR,
                    _ ("its command’s answer is not a JSON list of %zu tiles: %s"), SAMPLES, start);
}

static void
ask (Runner *self, const char *request, guint32 *tiles)
{
  const KeepCommand *command = &self->command;
  g_autofree char *answer = NULL;

  if (self->pipe == NULL && command->may_start (command->user_data, &self->failure))
    self->pipe =
        keep_pipe_open ((const char *const *) command->argv, command->folder, &self->failure);
  if (self->pipe != NULL)
    answer =
        keep_pipe_ask (self->pipe, request, command->timeout, MOST_ANSWER_BYTES, &self->failure);
  if (answer != NULL && parse_answer (answer, tiles, &self->failure))
    remember (self, request, tiles);
  else
    g_clear_pointer (&self->pipe, keep_pipe_close);
}

static gboolean
fetch (Runner *self, const char *request, guint32 *tiles, GError **error)
{
  g_autoptr (GMutexLocker) locker = NULL;

  if (recall (self, request, tiles))
    return TRUE;
  locker = g_mutex_locker_new (&self->pipe_lock);
  /* Another thread may have fetched it during the wait. */
  if (self->failure == NULL && !recall (self, request, tiles))
    ask (self, request, tiles);
  if (self->failure != NULL)
    g_propagate_error (error, g_error_copy (self->failure));
  return self->failure == NULL;
}

/* Blocks lie on a fixed lattice, so that overlapping views share them. This is the
 * sample, 0 or before it, at which the first block starts. */
static gint64
find_first_block (gint32 origin, gint32 stride)
{
  return -(keep_floor_div (origin, stride) & (SIDE - 1));
}

static gboolean
generate (const KeepWorld *world,
          const KeepGrid *grid,
          guint32 *tiles,
          gpointer user_data,
          GError **error)
{
  Runner *self = user_data;
  g_autofree char *floor = keep_json_quote (world->floor);
  g_autofree char *id = keep_json_quote (keep_layer_get_id (grid->layer));
  g_autofree char *layer =
      grid->layer != KEEP_MAIN_LAYER ? g_strconcat (",\"layer\":", id, NULL) : g_strdup ("");
  guint32 block[SAMPLES] = { 0 };

  for (gint64 top = find_first_block (grid->y, grid->stride); top < grid->rows; top += SIDE)
    for (gint64 left = find_first_block (grid->x, grid->stride); left < grid->columns; left += SIDE)
      {
        g_autofree char *request = g_strdup_printf (
            "{\"gen\":%s,\"seed\":%s,\"seed64\":\"%" G_GUINT64_FORMAT
            "\",\"floor\":%s,\"width\":%d,\"height\":%d,"
            "\"x\":%" G_GINT64_FORMAT ",\"y\":%" G_GINT64_FORMAT
            ",\"stride\":%d,\"columns\":%d,\"rows\":%d%s}\n",
            self->name_json, world->seed_json != NULL ? world->seed_json : "null", world->seed,
            floor, world->width, world->height, grid->x + left * grid->stride,
            grid->y + top * grid->stride, grid->stride, SIDE, SIDE, layer);

        if (!fetch (self, request, block, error))
          return FALSE;
        for (gint64 row = MAX (top, 0); row < MIN (top + SIDE, grid->rows); row++)
          for (gint64 column = MAX (left, 0); column < MIN (left + SIDE, grid->columns); column++)
            tiles[row * grid->columns + column] = block[(row - top) * SIDE + column - left];
      }
  return TRUE;
}

/* Takes what @command points at. Nothing runs yet. */
KeepGenerator *
keep_command_generator_new (const KeepGeneratorInfo *info, KeepCommand command)
{
  Runner *self = g_new0 (Runner, 1);

  self->command = command;
  self->name_json = keep_json_quote (info->name);
  self->blocks = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_block);
  g_mutex_init (&self->pipe_lock);
  g_mutex_init (&self->cache_lock);
  return keep_generator_new (info, generate, self, free_runner);
}
