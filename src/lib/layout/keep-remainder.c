#include "config.h"

#include "base/keep-error-private.h"
#include "layout/keep-game-text-private.h"
#include "layout/keep-game-writer-private.h"
#include "layout/keep-remainder-private.h"
#include "layout/keep-room-reader-private.h"
#include "json/keep-json-private.h"
#include "json/keep-splices-private.h"

#define WITHIN "@within"

typedef struct
{
  const char *container;
  KeepJson value;
} Extra;

typedef struct
{
  KeepGameText *game;
  GString *within;
  GHashTable *extras;     /* by name; NULL unless they are to be changed */
  GHashTable *containers; /* likewise */
  GHashTable *places;     /* by name; NULL unless asked for */
  const KeepCell *cell;   /* while its members are added */
  const char *last_taken;
  gboolean drops_homeless; /* an extra whose cell or chunk is missing is no fault */
} Survey;

/* What the survey keeps for each list or object that the walk is in. */
typedef struct
{
  char *name;
  gboolean is_hollowed; /* the header has nothing of it */
  guint n_loose;        /* the items of a list that no path has taken */
} Level;

static KeepChunkKey *
dup_place (const KeepCell *cell)
{
  const KeepLayerLayout *first = cell->layout->layers->pdata[0];

  return g_memdup2 (&(KeepChunkKey){ (gint32) cell->cells.x, (gint32) cell->cells.y, first->layer },
                    sizeof (KeepChunkKey));
}

static void
add_extra (Survey *self, const char *parent, const char *container, const KeepJsonIter *item)
{
  g_autofree char *name = keep_json_iter_dup_pointer (item, parent);

  keep_json_append (self->within, "~%s:%j", name, item->value);
  if (self->places != NULL && self->cell != NULL)
    g_hash_table_insert (self->places, g_strdup (name), dup_place (self->cell));
  if (self->extras != NULL)
    g_hash_table_insert (self->extras, g_steal_pointer (&name),
                         g_memdup2 (&(Extra){ container, item->value }, sizeof (Extra)));
}

static void
add_container (Survey *self, const char *name, const char *start)
{
  if (self->containers != NULL)
    g_hash_table_insert (self->containers, g_strdup (name), (gpointer) start);
}

/* The name in the remainder of the frame's current item. */
static char *
dup_name (const KeepFrame *frame)
{
  if (frame == NULL)
    return g_strdup ("");
  return keep_json_iter_dup_pointer (&(KeepJsonIter){ frame->key, .index = frame->index },
                                     ((const Level *) frame->data)->name);
}

static char *
dup_name_by_place (const KeepFrame *frame, double x, double y)
{
  return g_strdup_printf ("%s/%.0f,%.0f", ((const Level *) frame->data)->name, x + 0.0, y + 0.0);
}

static void
on_enter (KeepWalk *walk)
{
  KeepFrame *frame = walk->frame;
  const KeepFrame *up = frame->up;
  Level *level = g_new0 (Level, 1);

  if (frame->step->type == KEEP_STEP_CHUNK && up->key.text == NULL)
    level->name = dup_name_by_place (up, walk->captured[KEEP_CAPTURE_CHUNK_X],
                                     walk->captured[KEEP_CAPTURE_CHUNK_Y]);
  else
    level->name = dup_name (up);
  level->is_hollowed = frame->step->is_in_bulk ||
                       (up != NULL && ((const Level *) up->data)->is_hollowed) ||
                       (frame->step->has_many && *frame->start != '{');
  frame->data = level;
  add_container (walk->data, level->name, frame->start);
}

static void
on_leave (KeepWalk *walk, KeepJson container)
{
  g_autofree Level *level = walk->frame->data;

  g_free (level->name);
  ((Survey *) walk->data)->last_taken = container.text;
}

/* Whether another path, which is walked apart, leads into the item. */
static gboolean
is_on_other_path (const KeepWalk *walk)
{
  g_autofree char *pointer = keep_frame_dup_pointer (walk->frame);

  for (guint i = 0; i < walk->layout->kinds->len + walk->layout->cells->len; i++)
    {
      const KeepStep *step =
          i < walk->layout->kinds->len
              ? ((const KeepKindLayout *) walk->layout->kinds->pdata[i])->step
              : ((const KeepCellLayout *) walk->layout->cells->pdata[i - walk->layout->kinds->len])
                    ->step;

      if (step != NULL && keep_step_passes (step, pointer))
        return TRUE;
    }
  return FALSE;
}

/* A chunk that holds both cells and records is walked once for each. Only the chunk's walk names it
 * by its place. */
static gboolean
is_named_elsewhere (const KeepWalk *walk)
{
  g_autofree char *pointer = NULL;

  if (walk->frame->step->type == KEEP_STEP_CHUNK)
    return FALSE;
  pointer = keep_frame_dup_pointer (walk->frame->up);
  for (guint i = 0; i < walk->layout->cells->len; i++)
    {
      const KeepChunkLayout *chunks =
          ((const KeepCellLayout *) walk->layout->cells->pdata[i])->chunks;
      g_autofree char *path = chunks != NULL ? keep_step_dup_pointer (chunks->step) : NULL;

      if (path != NULL && keep_json_pointer_depth (path) == keep_json_pointer_depth (pointer) &&
          keep_step_passes (chunks->step, pointer))
        return TRUE;
    }
  return FALSE;
}

static void
on_item (KeepWalk *walk, KeepJson value, const KeepStep *step)
{
  Survey *self = walk->data;
  const KeepFrame *frame = walk->frame;
  Level *level = frame->data;

  if (self->last_taken == value.text ||
      !(level->is_hollowed || (step != NULL && keep_step_is_many (step))) ||
      (step == NULL && frame->step->is_in_bulk &&
       (is_on_other_path (walk) || is_named_elsewhere (walk))))
    return;
  add_extra (self, level->name, frame->start,
             &(KeepJsonIter){ frame->key, value, frame->key.text == NULL ? level->n_loose++ : 0 });
}

static void
add_unpicked (Survey *self, const char *name, KeepJson value, const KeepPicker *picker)
{
  add_container (self, name, value.text);
  for (KeepJsonIter iter = keep_json_iter (value); keep_json_iter_next (&iter);)
    {
      const KeepPicker *inner = keep_picker_find (picker, iter.key, iter.index);

      if (inner == NULL)
        add_extra (self, name, value.text, &iter);
      else if (!keep_picker_takes_whole (inner))
        {
          g_autofree char *inner_name = keep_json_iter_dup_pointer (&iter, name);

          add_unpicked (self, inner_name, iter.value, inner);
        }
    }
}

static void
on_cell (KeepWalk *walk, const KeepCell *cell)
{
  Survey *self = walk->data;
  g_autofree char *name = NULL;

  self->last_taken = cell->value.text;
  if (cell->is_character || keep_json_get_kind (cell->value) < KEEP_JSON_ARRAY ||
      keep_picker_takes_whole (cell->layout->picker))
    return;
  name = walk->frame->key.text == NULL &&
                 (cell->layout->step->lone < 0 || cell->layout->pointers[KEEP_PICK_COUNT] != NULL)
             ? dup_name_by_place (walk->frame, (double) cell->cells.x, (double) cell->cells.y)
             : dup_name (walk->frame);
  self->cell = cell;
  add_unpicked (self, name, cell->value, cell->layout->picker);
  self->cell = NULL;
}

static void
on_record (KeepWalk *walk, const KeepKindLayout *kind, KeepJson value)
{
  ((Survey *) walk->data)->last_taken = value.text;
}

static void
survey_clear (Survey *self)
{
  g_clear_pointer (&self->game, keep_game_text_unref);
  g_string_free (self->within, TRUE);
  g_clear_pointer (&self->extras, g_hash_table_unref);
  g_clear_pointer (&self->containers, g_hash_table_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Survey, survey_clear)

/* Walks the text as it would be saved, and collects what is neither a tile nor a record. */
static gboolean
survey (Survey *self, KeepSnapshot *snapshot, GError **error)
{
  static const KeepVisitor visitor = { on_enter, on_item, on_leave, .cell = on_cell,
                                       .record = on_record };
  g_autoptr (KeepSharedText) text = keep_write_game_text (snapshot, NULL, error);
  g_autoptr (GBytes) bytes =
      text != NULL ? g_bytes_new_static (text, keep_shared_text_get_length (text)) : NULL;
  g_auto (KeepWalk) walk = { snapshot->game_text->layout, &visitor, self };

  if (text == NULL)
    return FALSE;
  self->game = text == snapshot->game_text->text
                   ? keep_game_text_ref (snapshot->game_text)
                   : keep_game_text_new (text, snapshot->game_text->layout, error);
  if (self->game == NULL || !keep_walk_run (&walk, bytes, NULL, error))
    return FALSE;
  g_string_append_c (self->within, '}');
  return TRUE;
}

/* Whether the header is a member of the remainder, since it cannot have the other beside it. */
static gboolean
is_wrapped (const KeepGameText *game)
{
  return keep_step_is_entered (game->layout->root) &&
         keep_json_get_kind (game->header) != KEEP_JSON_OBJECT;
}

char *
keep_dup_game_remainder (KeepSnapshot *snapshot, GError **error)
{
  g_auto (Survey) self = { .within = g_string_new ("{") };
  g_autofree char *header = NULL;

  if (!survey (&self, snapshot, error))
    return NULL;
  if (!keep_step_is_entered (self.game->layout->root))
    return g_strndup (self.game->header.text, self.game->header.length);
  header = is_wrapped (self.game) ? keep_json_format ("{'':%j}", self.game->header)
                                  : keep_json_dup_strict (self.game->header);
  return keep_json_prepend (keep_json_wrap (header), WITHIN, self.within->str);
}

/* For each name under `@within` that is a member of a cell, that cell's column, row and first
 * layer, as a KeepChunkKey. */
GHashTable *
keep_place_game_extras (KeepSnapshot *snapshot, GError **error)
{
  g_autoptr (GHashTable) places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_auto (Survey) self = { .within = g_string_new ("{"), .places = places };

  return survey (&self, snapshot, error) ? g_steal_pointer (&places) : NULL;
}

static gboolean
are_same (KeepJson a, KeepJson b)
{
  g_autofree char *first = keep_json_same_text (a, b) ? NULL : keep_json_dup_strict (a);
  g_autofree char *second = first != NULL ? keep_json_dup_strict (b) : NULL;

  return g_strcmp0 (first, second) == 0;
}

static gboolean
refuse (GError **error, const char *name)
{
  return keep_fail (error, KEEP_ERROR_INVALID,
                    _ ("The change to “%s” cannot be made beside the cells and records there"),
                    name);
}

static const KeepStep *
find_step (const KeepStep *step, const KeepJsonIter *item)
{
  for (guint i = 0; step != NULL && i < step->children->len; i++)
    {
      const KeepStep *child = step->children->pdata[i];

      if (child->type == KEEP_STEP_NAME &&
          (item->key.text != NULL ? keep_key_is (item->key, child->text, child->length)
                                  : child->index == item->index))
        return child;
    }
  return NULL;
}

/* @full is a value of the text, @old what the header has of it, and @step the path there, if any.
 */
static gboolean
patch (KeepSplices *splices,
       KeepJson full,
       KeepJson old,
       KeepJson fresh,
       const KeepStep *step,
       GError **error)
{
  gboolean is_object = keep_json_get_kind (old) == KEEP_JSON_OBJECT;
  g_auto (KeepEntries) in_full = { 0 };
  g_auto (KeepEntries) in_old = { 0 };
  g_auto (KeepEntries) in_fresh = { 0 };
  g_autofree char *text = NULL;
  g_autofree char *spaced = NULL;

  if (are_same (old, fresh))
    return TRUE;
  if (*old.text != *fresh.text ||
      (!is_object && (*old.text != '[' || keep_json_count (old) != keep_json_count (fresh))))
    {
      if (step != NULL && !are_same (full, old))
        return refuse (error, step->text);
      text = g_strndup (fresh.text, fresh.length);
      spaced = keep_json_dup_spaced_like (text, full);
      keep_splices_replace (splices, full, spaced);
      return TRUE;
    }

  in_full = keep_entries_read (full);
  in_old = keep_entries_read (old);
  in_fresh = keep_entries_read (fresh);
  for (guint i = 0; i < in_old.all->len; i++)
    {
      const KeepJsonIter *item = keep_entries_get (&in_old, i);
      KeepJson inner = is_object ? keep_entries_find (&in_full, item->key)
                                 : keep_entries_get_value (&in_full, i);
      KeepJson wanted = is_object ? keep_entries_find (&in_fresh, item->key)
                                  : keep_entries_get_value (&in_fresh, i);

      if (is_object && keep_entries_find (&in_old, item->key).text != item->value.text)
        continue;
      /* A list of records may have been made since the remainder was taken. */
      if (wanted.text == NULL && are_same (inner, item->value))
        keep_splices_remove (splices, full.text, inner.text);
      else if (wanted.text != NULL &&
               !patch (splices, inner, item->value, wanted, find_step (step, item), error))
        return FALSE;
    }
  for (guint i = 0; is_object && i < in_fresh.all->len; i++)
    {
      const KeepJsonIter *item = keep_entries_get (&in_fresh, i);
      g_autofree char *value = g_strndup (item->value.text, item->value.length);

      if (keep_entries_find (&in_full, item->key).text == NULL)
        keep_splices_insert (splices, full.text, NULL, item->key, value);
    }
  return TRUE;
}

static gboolean
patch_extra (Survey *self, KeepSplices *splices, const KeepJsonIter *item, GError **error)
{
  g_autofree char *name = keep_json_dup_string (item->key);
  const char *last = name != NULL ? strrchr (name, '/') : NULL;
  g_autofree char *parent = last != NULL ? g_strndup (name, last - name) : NULL;
  g_autofree char *member = last != NULL ? keep_json_pointer_next (&last) : NULL;
  g_autofree char *value = g_strndup (item->value.text, item->value.length);
  g_autofree char *key = NULL;
  const char *container = parent != NULL ? g_hash_table_lookup (self->containers, parent) : NULL;
  const Extra *extra = name != NULL ? g_hash_table_lookup (self->extras, name) : NULL;

  if (extra != NULL)
    {
      KeepJson old = extra->value;

      g_hash_table_remove (self->extras, name);
      return patch (splices, old, old, item->value, NULL, error);
    }
  if (container == NULL || (*container != '{' && *container != '['))
    return self->drops_homeless || refuse (error, name != NULL ? name : WITHIN);
  key = *container == '{' ? keep_json_quote (member) : NULL;
  keep_splices_insert (splices, container, NULL, keep_json_wrap (key), value);
  return TRUE;
}

static KeepSharedText *
apply (KeepSnapshot *snapshot, KeepJson remainder, gboolean drops_homeless, GError **error)
{
  g_auto (Survey) self = { .within = g_string_new ("{"),
                           .drops_homeless = drops_homeless,
                           .extras =
                               g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
                           .containers =
                               g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  gboolean has_bulk = keep_step_is_entered (snapshot->game_text->layout->root);
  KeepJson within = has_bulk ? keep_json_member (remainder, WITHIN) : KEEP_JSON_NONE;
  g_autofree char *header =
      within.text != NULL ? keep_json_remove (remainder, "/" WITHIN, NULL) : NULL;
  KeepJson fresh = header != NULL ? keep_json_wrap (header) : remainder;
  g_autoptr (KeepSplices) splices = NULL;
  g_autofree char *text = NULL;
  GHashTableIter iter;
  gpointer extra;

  if (!survey (&self, snapshot, error))
    return NULL;
  splices = keep_splices_new (self.game->root);
  fresh = is_wrapped (self.game) ? keep_json_member (fresh, "") : fresh;
  if (fresh.text != NULL &&
      !patch (splices, self.game->root, self.game->header, fresh, self.game->layout->root, error))
    return NULL;
  for (KeepJsonIter item = keep_json_iter (within); keep_json_iter_next (&item);)
    if (!patch_extra (&self, splices, &item, error))
      return NULL;
  for (g_hash_table_iter_init (&iter, self.extras);
       within.text != NULL && g_hash_table_iter_next (&iter, NULL, &extra);)
    keep_splices_remove (splices, ((Extra *) extra)->container, ((Extra *) extra)->value.text);
  text = keep_splices_apply (
      splices, (KeepJson){ self.game->text, keep_shared_text_get_length (self.game->text) });
  return keep_shared_text_new (text);
}

/* The whole text, with @remainder in place of its own. */
KeepSharedText *
keep_apply_game_remainder (KeepSnapshot *snapshot, KeepJson remainder, GError **error)
{
  return apply (snapshot, remainder, FALSE, error);
}

/* The same for a remainder from a journal. That is a save's, and so may have the extras of a cell
 * that a server had removed since. */
KeepSharedText *
keep_apply_past_game_remainder (KeepSnapshot *snapshot, KeepJson remainder, GError **error)
{
  return apply (snapshot, remainder, TRUE, error);
}
