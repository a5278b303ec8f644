/* A guess, spelled as docs/layouts.md has it. */

#include "config.h"

#include <math.h>

#include "base/keep-text.h"
#include "guess/keep-guess-private.h"
#include "guess/keep-layouts-proposal-private.h"
#include "json/keep-json-private.h"

/* What the items on a path stand for, where that is not "*". */
typedef struct
{
  const KeepBranch *branch;
  const char *numbers[3];
} Step;

#define N_STEPS 4

static char *
dup_step (const KeepBranch *branch, const Step *steps)
{
  for (const Step *step = steps; steps != NULL && step < steps + N_STEPS; step++)
    if (step->branch == branch && g_strcmp0 (step->numbers[0], "{id}") == 0)
      return g_strdup ("{id}");
    else if (step->branch == branch)
      {
        KeepKeyForm form = keep_find_key_form (branch);
        GString *text = g_string_new (form.gaps[0]);

        for (guint i = 0; i < MAX (form.n_numbers, 1) && step->numbers[i] != NULL; i++)
          g_string_append (g_string_append (text, step->numbers[i]), form.gaps[i + 1]);
        return g_string_free (text, FALSE);
      }
  return g_strdup (branch->name != NULL ? branch->name : "*");
}

static char *
dup_path (const KeepBranch *branch,
          const KeepBranch *from,
          const KeepBranch *rooms,
          const Step *steps)
{
  g_autofree char *start = NULL;
  g_autofree char *step = NULL;

  if (branch == from || branch->parent == NULL)
    return g_strdup ("");
  if (branch == rooms)
    return g_strdup ("{room}");
  start = dup_path (branch->parent, from, rooms, steps);
  step = dup_step (branch, steps);
  return keep_json_pointer_append (start, step);
}

/* With "*" for items; from the root if @from is NULL. */
char *
keep_branch_dup_path (const KeepBranch *self, const KeepBranch *from)
{
  return dup_path (self, from, NULL, NULL);
}

static void
write_path (GString *out, const char *name, char *path)
{
  keep_json_append (out, "~%s:%s", name, path);
  g_free (path);
}

static void
write_pointer (GString *out, const char *name, const KeepBranch *field, const KeepBranch *from)
{
  if (field != NULL && field != from)
    write_path (out, name, keep_branch_dup_path (field, from));
}

static void
write_number (GString *out, const char *name, double number)
{
  g_autofree char *text = keep_text_dup_number (number);

  keep_json_append (out, "~%s:%j", name, keep_json_wrap (text));
}

static void
write_locator (GString *out, const KeepLocator *locator, const KeepBranch *from, gboolean is_turned)
{
  write_pointer (out, "x", is_turned ? locator->y : locator->x, from);
  write_pointer (out, "y", is_turned ? locator->x : locator->y, from);
  write_pointer (out, "position", locator->text, from);
}

static void
write_chunks (GString *out, const KeepCandidate *candidate)
{
  const KeepChunking *chunks = &candidate->chunks;
  gboolean has_locator = keep_locator_is_set (&chunks->locator);
  gboolean is_in_columns = has_locator ? chunks->lines_are_columns : candidate->is_in_columns;
  Step steps[N_STEPS] = { { has_locator ? NULL : chunks->branch, { "{x}", "{y}" } } };
  guint width;
  guint height;

  if (chunks->lines != NULL)
    {
      steps[0] = (Step){ chunks->branch, { is_in_columns ? "{y}" : "{x}" } };
      steps[1] = (Step){ chunks->lines, { is_in_columns ? "{x}" : "{y}" } };
    }
  keep_candidate_get_chunk_size (candidate, &width, &height);
  keep_json_append (out, "~'chunks':{");
  write_path (out, "at", dup_path (chunks->branch, NULL, candidate->rooms, steps));
  write_locator (out, &chunks->locator, chunks->branch, FALSE);
  keep_json_append (out, "~'size':[%l,%l]", (gint64) width, (gint64) height);
  if (chunks->units > 0)
    keep_json_append (out, "~'units':%s", chunks->units > 1 ? "pixels" : "tiles");
  keep_json_append (out, chunks->is_absolute ? "~'absolute':true}" : "}");
}

static char *
dup_cells_path (const KeepGuessedLayer *layer)
{
  const KeepCandidate *candidate = layer->candidate;
  const char *along = candidate->is_in_columns ? "{y}" : "{x}";
  const char *across = candidate->is_in_columns ? "{x}" : "{y}";
  g_autofree char *z = isnan (layer->z) ? NULL : keep_text_dup_number (layer->z);
  Step steps[N_STEPS] = { { candidate->cells, { along, across, z } },
                          { candidate->lines, { across } } };

  if (candidate->n_after_level == 2)
    steps[0] = (Step){ candidate->cells, { z, along, across } };
  else if (candidate->n_after_level == 1)
    steps[0] = (Step){ candidate->cells, { along, z, across } };
  else if (keep_candidate_is_flat (candidate) &&
           (candidate->form != KEEP_CELLS_INDEXED || candidate->number == NULL))
    steps[0].numbers[0] = "{i}";
  else if (candidate->form == KEEP_CELLS_INDEXED || candidate->form == KEEP_CELLS_LISTED)
    steps[0].branch = NULL;
  return dup_path (candidate->cells, candidate->chunks.branch, candidate->rooms, steps);
}

/* A pointer fits the game's other saves too, and so does a square. */
static void
write_stride (GString *out, const KeepCandidate *candidate)
{
  const char *name = candidate->is_in_columns ? "height" : "width";
  const KeepBranch *member =
      candidate->is_in_columns && candidate->height != NULL ? candidate->height : candidate->width;

  if (candidate->is_in_columns)
    keep_json_append (out, "~'order':'columns'");
  if (candidate->chunks.branch != NULL)
    return;
  if (keep_branch_get_count (member) == candidate->stride)
    write_path (out, name, dup_path (member, NULL, candidate->rooms, NULL));
  else if (candidate->form != KEEP_CELLS_FLAT ||
           (guint64) candidate->stride * candidate->stride != candidate->length)
    write_number (out, name, candidate->stride);
}

static void
write_layer (GString *out, const KeepGuessedLayer *layer, gboolean is_alone)
{
  const KeepCandidate *candidate = layer->candidate;
  const KeepBranch *cells = candidate->cells;
  double units = candidate->units;

  keep_json_append (out, "~{");
  if (!is_alone)
    keep_json_append (out, "'id':%s", layer->id != NULL ? layer->id : "terrain");
  if (candidate->chunks.branch != NULL)
    write_chunks (out, candidate);
  write_path (out, "at", dup_cells_path (layer));
  write_locator (out, &candidate->locator, cells,
                 candidate->form == KEEP_CELLS_LISTED && candidate->is_in_columns);
  write_pointer (out, "w", candidate->rect_width, cells);
  write_pointer (out, "h", candidate->rect_height, cells);
  write_pointer (out, keep_candidate_has_runs (candidate) ? "count" : "index", candidate->number,
                 cells);
  write_pointer (out, "tile", layer->tile, cells);
  if (candidate->stack_depth > 0)
    write_number (out, "stack", layer->stack);
  if (units != 1 || candidate->chunks.units > 1)
    write_number (out, "unitsPerTile", units != 1 ? units : candidate->chunks.units);
  if (keep_candidate_is_flat (candidate))
    write_stride (out, candidate);
  if (candidate->form == KEEP_CELLS_LISTED && !isnan (layer->z))
    {
      g_autofree char *z = keep_branch_dup_path (candidate->locator.z, cells);

      keep_json_append (out, "~'where':{");
      write_number (out, z, layer->z);
      keep_json_append (out, "}");
    }
  if (layer->empty.text != NULL)
    keep_json_append (out, "~'empty':%j", layer->empty);
  keep_json_append (out, layer->is_hidden ? "~'hidden':true}" : "}");
}

static void
write_kind (GString *out, const KeepGuessedKind *kind, const KeepBranch *rooms)
{
  const KeepBranch *records = kind->records;
  gboolean is_keyed = records->name == NULL && records->parent->type == KEEP_JSON_OBJECT;
  const Step steps[N_STEPS] = { { is_keyed ? records : NULL, { "{id}" } } };

  keep_json_append (out, "~{'kind':%s", kind->kind);
  write_path (out, "at", dup_path (records, NULL, rooms, steps));
  write_pointer (out, "id", is_keyed ? NULL : kind->id, records);
  write_pointer (out, "name", kind->name, records);
  write_pointer (out, "type", kind->type, records);
  write_pointer (out, "owner", kind->owner, records);
  write_locator (out, &kind->locator, records, FALSE);
  if (keep_locator_is_set (&kind->locator))
    write_number (out, "unitsPerTile", kind->units);
  write_pointer (out, "stats", kind->stats, records);
  if (kind->inventories->len > 0)
    keep_json_append (out, kind->inventories->len > 1 ? "~'inventory':[" : "~'inventory':");
  for (guint i = 0; i < kind->inventories->len; i++)
    {
      const KeepGuessedInventory *inventory =
          &g_array_index (kind->inventories, KeepGuessedInventory, i);

      keep_json_append (out, i > 0 ? ",{" : "{");
      write_pointer (out, "at", inventory->holder, records);
      write_pointer (out, "item", inventory->item, inventory->slots);
      write_pointer (out, "count", inventory->count, inventory->slots);
      keep_json_append (out, i > 0 && i + 1 == kind->inventories->len ? "}]" : "}");
    }
  if (kind->room != NULL)
    {
      g_autofree char *pointer = keep_branch_dup_path (kind->room, records);

      keep_json_append (out, "~'where':{%s:'{room}'}", pointer);
    }
  keep_json_append (out, "}");
}

/* The nearest member that is called one of @words, at the root or in an object about the world. */
static void
write_header_member (GString *out, KeepBranch *root, const char *name, const char *words)
{
  static const char about[] = "world map save game file format schema meta metadata header info "
                              "data setting config random rng gen generator terrain";
  g_autoptr (GPtrArray) fields = keep_branch_list_fields (root, 2);
  g_autofree char *all = g_strjoin (" ", words, about, NULL);

  for (guint i = 0; i < fields->len; i++)
    {
      KeepBranch *field = fields->pdata[i];

      if ((field->type == KEEP_JSON_STRING ||
           (field->type == KEEP_JSON_NUMBER && !g_str_equal (name, "name"))) &&
          keep_name_has_word (field->name, words) && keep_name_has_only (field->name, all) &&
          !g_str_has_suffix (field->name, "s") &&
          (field->parent == root || keep_name_has_only (field->parent->name, about)))
        {
          write_pointer (out, name, field, NULL);
          return;
        }
    }
}

/**
 * keep_guess_dup_layout:
 *
 * Returns: (transfer full): the JSON of the layout, by the present choices; `{}` unless the file
 *   is a save
 */
char *
keep_guess_dup_layout (KeepGuess *self)
{
  g_autoptr (GString) out = g_string_new ("{");
  const KeepBranch *rooms = self->terrain != NULL ? self->terrain->rooms : NULL;

  if (!keep_guess_is_save (self))
    return g_strdup ("{}");
  write_header_member (out, self->root, "seed", "seed worldseed");
  write_header_member (out, self->root, "version", "version v");
  write_header_member (out, self->root, "name", "name title worldname");
  if (self->is_y_up)
    keep_json_append (out, "~'yUp':true");
  if (rooms != NULL)
    {
      keep_json_append (out, "~'rooms':{");
      write_pointer (out, "at", rooms, NULL);
      write_pointer (out, "id", self->room_id, rooms);
      keep_json_append (out, "}");
    }
  for (guint i = 0; i < self->layers->len; i++)
    {
      keep_json_append (out, i == 0 ? "~'layers':[" : "");
      write_layer (out, &g_array_index (self->layers, KeepGuessedLayer, i), self->layers->len == 1);
      keep_json_append (out, i + 1 == self->layers->len ? "]" : "");
    }
  for (guint i = 0; i < self->kinds->len; i++)
    {
      keep_json_append (out, i == 0 ? "~'records':[" : "");
      write_kind (out, keep_guess_get_kind (self, i), rooms);
      keep_json_append (out, i + 1 == self->kinds->len ? "]" : "");
    }
  return keep_layout_text_dup_indented (keep_json_wrap (g_string_append_c (out, '}')->str), "");
}
