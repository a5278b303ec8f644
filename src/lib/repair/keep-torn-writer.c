/* Writes the tree of torn containers as sound JSON, with every byte of its whole items. */

#include "config.h"

#include "repair/keep-torn-writer-private.h"

/* Without a layout, a torn item smaller than this is taken for a record, and so is not kept. */
#define LEAST_TORN_BYTES 1024
/* Likewise a list with fewer items, which may be a position. */
#define LEAST_TORN_ITEMS 3
#define LEAST_STAND_IN_BYTES ((gsize) 1 << 26)

static void write_torn (KeepTornWriter *self, KeepTorn *torn, KeepJson old);

static gsize
count_bytes (const KeepTorn *self)
{
  gsize count = 0;

  for (guint i = 0; i < self->scraps->len; i++)
    {
      const KeepScrap *scrap = keep_torn_get_scrap (self, i);

      if (!keep_scrap_is_gap (scrap))
        count += scrap->whole != NULL ? scrap->whole->span.length : count_bytes (scrap->torn);
    }
  return count;
}

static gboolean
has_place (const KeepTorn *chunk)
{
  const KeepChunkLayout *layout = chunk->shape->chunks;

  for (KeepPick pick = KEEP_PICK_X; pick <= KEEP_PICK_POSITION; pick++)
    if (layout->pointers[pick] != NULL &&
        (layout->step->parent->captures & KEEP_CHUNK_CAPTURES) == 0 &&
        keep_torn_look_up (chunk, layout->pointers[pick]).text == NULL)
      return FALSE;
  return TRUE;
}

static gboolean
is_worth_keeping (const KeepTreeSalvage *tree, const KeepTorn *self)
{
  const KeepValueShape *shape = self->shape;
  gboolean is_item = shape->name == NULL;

  if (self->type == '\0' || (!is_item && self->parent->type != '{') || self->parent->type == '"' ||
      (is_item && self->parent->type == '{' &&
       (self->start == NULL || self->start->key.text == NULL)) ||
      (shape->chunks != NULL && !has_place (self)))
    return FALSE;
  if (shape->steps->len > 0)
    return self->n_known > 0 || (!is_item && (self->type != '{' || shape->items != NULL));
  if (self->n_known == 0 || keep_torn_is_grid (self))
    return self->n_known > 0;
  if (is_item)
    return tree->is_draft ? shape->n_whole == 0 : count_bytes (self) >= LEAST_TORN_BYTES;
  return self->type == '{' || self->n_known >= LEAST_TORN_ITEMS ||
         (shape->items != NULL && shape->items->types >= 1U << KEEP_JSON_STRING);
}

/* Turns the torn items that cannot be kept into gaps. */
static void
prune (const KeepTreeSalvage *tree, KeepTorn *self)
{
  for (guint i = 0; i < self->scraps->len; i++)
    {
      KeepScrap *scrap = keep_torn_get_scrap (self, i);

      if (scrap->torn == NULL)
        continue;
      prune (tree, scrap->torn);
      if (is_worth_keeping (tree, scrap->torn))
        continue;
      g_clear_pointer (&scrap->torn, keep_torn_free);
      self->n_known--;
      self->n_gaps++;
    }
}

/* Notes as lost what lies between the last byte that was kept and @next. */
static void
reach (KeepTornWriter *self, const char *next)
{
  const char *from = self->kept_end;

  while (from < next && keep_is_one_of (*from, ", \t\r\n"))
    from++;
  while (from < next && keep_is_one_of (next[-1], ", \t\r\n"))
    next--;
  if (self->has_lost)
    keep_salvage_add_drop (self->tree->salvage, KEEP_DROP_LOST, keep_span (from, MAX (from, next)));
  self->has_lost = self->is_standing_in = FALSE;
}

static void
write_span (KeepTornWriter *self, KeepJson span)
{
  KeepSalvage *salvage = self->tree->salvage;

  reach (self, span.text);
  keep_mends_append_text (salvage->mends, span, self->out, salvage->applied);
  self->kept_end = keep_json_end (span);
}

static void
write_whole (KeepTornWriter *self, const KeepTorn *torn, const KeepFragmentLevel *level)
{
  self->tree->n_kept += level->span.length;
  if (torn->type != '"')
    keep_torn_writer_separate (self, torn->shape, level->span.text);
  write_span (self, level->span);
}

/* A missing colon is mended between the label and the value, and so lies in neither. */
static void
write_label (KeepTornWriter *self, KeepJson label)
{
  write_span (self, label);
  if (self->out->str[self->out->len - 1] == '"')
    g_string_append_c (self->out, ':');
}

/* @index is its place in a list; -1 if that is not known. */
static void
write_child (
    KeepTornWriter *self, KeepTorn *child, KeepJson old_parent, gint64 index, gint64 written_at)
{
  const KeepFragmentLevel *start = child->start;
  gsize length = self->pointer->len;
  g_autofree char *name =
      start != NULL ? keep_json_dup_string (start->key) : g_strdup (child->shape->name);
  g_autofree char *step = name != NULL ? keep_json_pointer_append ("", name)
                                       : g_strdup_printf ("/%" G_GINT64_FORMAT, written_at);

  keep_torn_writer_separate (self, child->parent->shape,
                             start != NULL ? start->label.text ?: start->opener : NULL);
  if (start != NULL && start->label.text != NULL)
    write_label (self, start->label);
  else if (name != NULL)
    {
      g_autofree char *key = keep_json_quote (name);
      const char *old = self->is_spaced_as_old ? keep_json_member (old_parent, name).text : NULL;

      g_string_append_printf (self->out, "%s:%s", key, old != NULL && old[-1] == ' ' ? " " : "");
    }
  if (child->shape->index == KEEP_CAPTURE_X || child->shape->index == KEEP_CAPTURE_Y)
    self->place[child->shape->index] = index;
  g_string_append (self->pointer, step);
  write_torn (self, child,
              name != NULL ? keep_json_member (old_parent, name)
                           : keep_find_old_item (self->tree, child, old_parent, index));
  g_string_truncate (self->pointer, length);
}

static void
write_lost (KeepTornWriter *self, const KeepTorn *grid, KeepJson old, gint64 index, gint64 count)
{
  self->has_lost = TRUE;
  keep_note_torn_kinds (self->tree, grid->shape->items);
  if (count > 0 && !keep_fill_grid (self, grid, old, index, count))
    keep_write_stand_ins (self, grid, index, count);
}

/* Items are placed by counting from the start up to the first gap of unknown size, and back from
 * the end to the last one. What lies between is lost. */
static void
write_grid (KeepTornWriter *self, KeepTorn *grid, KeepJson old)
{
  gboolean is_certain;
  gint64 total = keep_torn_settle_gaps (grid, old, &is_certain);
  guint first_of_end = grid->scraps->len;
  gint64 end_index = total;
  gint64 index = 0;

  for (; is_certain && first_of_end > 0 &&
         keep_range_is_exact (keep_torn_get_scrap (grid, first_of_end - 1)->count);
       first_of_end--)
    end_index -= keep_torn_get_scrap (grid, first_of_end - 1)->count.least;
  if (keep_value_shape_count (grid->shape, old) != total)
    old = KEEP_JSON_NONE;
  for (guint i = 0; i < grid->scraps->len; i++)
    {
      const KeepScrap *scrap = keep_torn_get_scrap (grid, i);

      if (!keep_range_is_exact (scrap->count))
        {
          gint64 next = end_index >= index ? end_index : total;

          write_lost (self, grid, old, index, next - index);
          i = (end_index >= index ? first_of_end : grid->scraps->len) - 1;
          index = next;
          continue;
        }
      if (scrap->whole != NULL)
        write_whole (self, grid, scrap->whole);
      else if (scrap->torn != NULL)
        write_child (self, scrap->torn, old, index, index);
      else
        write_lost (self, grid, old, index, scrap->count.least);
      index += scrap->count.least;
    }
}

/* The items of a list in which no place follows from the order, or the members of an object. */
static void
write_items (KeepTornWriter *self, KeepTorn *torn, KeepJson old)
{
  const KeepValueShape *items = torn->shape->items;
  gboolean has_rectangles =
      items != NULL && items->cells != NULL && items->cells->pointers[KEEP_PICK_WIDTH] != NULL;
  gboolean is_filled =
      torn->type != '{' && has_rectangles && torn->n_gaps > 0 && keep_fill_would_cover (torn, old);
  guint n_gaps = 0;
  gint64 index = 0;

  /* Of two rectangles the later counts, and that must be the survivor. */
  if (is_filled)
    keep_fill_list (self, torn, old);
  for (guint i = 0; i < torn->scraps->len; i++)
    {
      const KeepScrap *scrap = keep_torn_get_scrap (torn, i);
      gint64 from_end =
          (gint64) keep_json_count (
              scrap->torn != NULL && n_gaps == torn->n_gaps && n_gaps > 0 ? old : KEEP_JSON_NONE) -
          (torn->n_known - index);

      if (scrap->whole != NULL)
        write_whole (self, torn, scrap->whole);
      else if (scrap->torn != NULL)
        write_child (self, scrap->torn, old, n_gaps == 0 ? index : MAX (from_end, -1), index);
      index += keep_scrap_is_gap (scrap) ? 0 : scrap->count.least;
      if (!keep_scrap_is_gap (scrap))
        continue;
      self->has_lost = TRUE;
      if (++n_gaps == torn->n_gaps && index < torn->n_known && torn->type == '[' && items != NULL &&
          (items->steps->len == 0
               ? items->types != 1U << KEEP_JSON_OBJECT
               : items->cells == NULL && items->kind == NULL && items->chunks == NULL))
        g_ptr_array_add (self->tree->shortened, g_strdup (self->pointer->str));
      if (!is_filled)
        (torn->type == '{' ? keep_fill_members : keep_fill_list) (self, torn, old);
      is_filled = TRUE;
    }
}

/* A container with fewer than two whole items has shown no separator. The copy's container has one,
 * or else the line break before the first item will do. */
static void
learn_separator (KeepTornWriter *self, const KeepTorn *torn, KeepJson old)
{
  KeepValueShape *shape = torn->shape;
  const char *from = torn->start != NULL ? torn->start->opener + 1 : NULL;
  const char *end = keep_json_end (self->tree->salvage->text);
  KeepJsonIter iter = keep_json_iter (self->is_spaced_as_old ? old : KEEP_JSON_NONE);

  if (shape->separator.text != NULL || torn->type == '"')
    return;
  if (keep_json_iter_next (&iter))
    {
      const char *first_end = keep_json_end (iter.value);

      from = keep_json_iter_next (&iter) ? keep_json_find_comma (first_end, iter.value.text) + 1
                                         : old.text + 1;
      end = keep_json_end (old);
    }
  if (from == NULL)
    return;
  shape->separator = keep_span (from, keep_skip_white (from, end));
  shape->indent = keep_measure_indent (from, keep_json_end (shape->separator));
}

static void
write_closer (KeepTornWriter *self, const KeepTorn *torn, KeepJson old)
{
  KeepJson space = KEEP_JSON_NONE;

  if (torn->closer != NULL && torn->type != '"')
    space = keep_get_space_before (self->tree->salvage->text.text, torn->closer);
  else if (torn->type == '"' || self->out->str[self->out->len - 1] == torn->type)
    space = KEEP_JSON_NONE;
  else if (self->is_spaced_as_old && old.text != NULL)
    space = keep_get_space_before (old.text, keep_json_end (old) - 1);
  else if (torn->shape->indent >= 0 && torn->parent == NULL)
    space = keep_json_wrap (keep_text_has (torn->shape->separator, "\r") ? "\r\n" : "\n");
  else if (torn->shape->indent >= 0 && torn->parent->shape->indent >= 0)
    space = keep_get_space_before (torn->parent->shape->separator.text,
                                   keep_json_end (torn->parent->shape->separator));
  g_string_append_len (self->out, space.text, (gssize) space.length);
  g_string_append_c (self->out, (char) (torn->type + (torn->type == '"' ? 0 : 2)));
  if (torn->closer == NULL)
    return;
  reach (self, torn->closer);
  self->kept_end = torn->closer + 1;
}

static void
write_torn (KeepTornWriter *self, KeepTorn *torn, KeepJson old)
{
  if (old.text != NULL && *old.text != torn->type)
    old = KEEP_JSON_NONE;
  if (torn->start != NULL)
    {
      reach (self, torn->start->opener);
      self->kept_end = torn->start->opener + 1;
    }
  learn_separator (self, torn, old);
  g_string_append_c (self->out, torn->type);
  if (torn->n_gaps > 0 && keep_torn_is_grid (torn))
    write_grid (self, torn, old);
  else
    write_items (self, torn, old);
  write_closer (self, torn, old);
}

static void
clear_offer (gpointer data)
{
  g_free (((KeepOffer *) data)->list);
}

static void
clear_stand_in (gpointer data)
{
  g_free (((KeepStandIn *) data)->pointer);
  g_free (((KeepStandIn *) data)->cell);
}

static gboolean
has_lines (KeepJson text)
{
  return text.length > 2 && memchr (text.text, '\n', text.length - 2) != NULL;
}

static KeepJson
get_last_space (const KeepTornWriter *self)
{
  const KeepSalvage *salvage = self->tree->salvage;

  if (salvage->room_end != NULL)
    return keep_span (salvage->room_end,
                      keep_skip_white (salvage->room_end, keep_json_end (salvage->text)));
  if (self->is_spaced_as_old)
    return self->tree->old_ending;
  return keep_json_wrap (self->tree->shape->indent >= 0 ? "\n" : "");
}

/* Sets the salvage's room and its drops. */
void
keep_tree_salvage_write (KeepTreeSalvage *self)
{
  KeepSalvage *salvage = self->salvage;
  g_autoptr (GString) pointer = g_string_new (NULL);
  KeepTornWriter writer = { self,
                            g_string_sized_new (salvage->text.length),
                            pointer,
                            salvage->text.text,
                            .is_spaced_as_old = self->old.text != NULL &&
                                                has_lines (self->old) == has_lines (salvage->text),
                            .place = { -1, -1 },
                            .most_bytes = MAX (LEAST_STAND_IN_BYTES,
                                               4 * (salvage->text.length + self->old.length)) };
  const char *end = keep_json_end (salvage->text);
  KeepJson last_space;

  self->offers = g_array_new (FALSE, FALSE, sizeof (KeepOffer));
  g_array_set_clear_func (self->offers, clear_offer);
  self->stand_ins = g_array_new (FALSE, FALSE, sizeof (KeepStandIn));
  g_array_set_clear_func (self->stand_ins, clear_stand_in);
  self->taken = g_ptr_array_new_with_free_func (g_free);
  self->shortened = g_ptr_array_new_with_free_func (g_free);
  if (self->root->type == '\0' || self->root->type == '"')
    self->root->type = (char) (keep_json_get_kind (self->old) == KEEP_JSON_ARRAY ? '[' : '{');

  prune (self, self->root);
  write_torn (&writer, self->root, self->old);
  if (salvage->room_end == NULL)
    reach (&writer, end);
  last_space = get_last_space (&writer);
  salvage->room = g_string_append_len (writer.out, last_space.text, (gssize) last_space.length);
  salvage->may_lack_members = self->root->n_gaps > 0;
}
