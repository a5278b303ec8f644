/* Gives the nameless pieces their lists, puts the room together, and works out what was lost
 * between the pieces. */

#include "config.h"

#include "repair/keep-salvage-private.h"

/* Less than this cannot have held the end of one list and the name of the next. */
#define SHORTEST_LIST_CHANGE 10
#define SHORTEST_START_OF_LAYERS 28
#define LONGEST_LINE 512
/* Fewer edits than this may be in order by chance. */
#define LEAST_ORDERED_EDITS 4

typedef struct
{
  KeepLists taken; /* named anywhere, or given to a nameless piece */
  const KeepPiece *examples[KEEP_LIST_LAYERS + 1]; /* the latest piece of each that has entries */
  const KeepPiece *last;                           /* the last piece that has its place */
  const char *last_end;
} Sorter;

static KeepJson
get_entries (const KeepPiece *piece)
{
  if (piece->type != KEEP_PIECE_MEMBER)
    return piece->text;
  return piece->text.text[0] == '[' ? (KeepJson){ piece->text.text + 1, piece->text.length - 2 }
                                    : KEEP_JSON_NONE;
}

static const char *
get_end (const KeepPiece *piece)
{
  return keep_json_end (piece->extent) ?: keep_json_end (piece->text) ?: keep_json_end (piece->key);
}

static gboolean
looks_like (KeepSalvage *self, const KeepPiece *example, const KeepPiece *piece)
{
  return example != NULL && keep_entries_look_alike (self, get_entries (example), piece->text);
}

/* The list that the piece before may run on into. One that has closed only seems to have, if no
 * more than a bracket lies between. */
static int
get_running_list (const Sorter *sorter, const KeepPiece *piece)
{
  const KeepPiece *last = sorter->last;

  if (last == NULL || piece->is_opened)
    return KEEP_NO_LIST;
  if (last->type == KEEP_PIECE_LAYER)
    return KEEP_LIST_LAYERS;
  if (last->type == KEEP_PIECE_MEMBER || last->is_closed)
    return piece->text.text - sorter->last_end < 2L * SHORTEST_LIST_CHANGE ? last->list
                                                                           : KEEP_NO_LIST;
  return last->list;
}

static int
choose_list (KeepSalvage *self, const Sorter *sorter, const KeepPiece *piece)
{
  const KeepLists entities = KEEP_KIND_BIT (KEEP_KIND_ENTITIES);
  int running = get_running_list (sorter, piece);
  KeepLists may_run_on = keep_list_get_bit (running);
  gboolean is_placed;
  KeepLists lists =
      keep_guess_lists (self, piece->text, &is_placed) & (~sorter->taken | may_run_on);
  gboolean is_familiar = running != KEEP_NO_LIST && running < KEEP_LIST_TERRAIN &&
                         looks_like (self, sorter->examples[running], piece);

  /* The rest of a list of the game's own is none of ours, whatever it resembles. */
  if (sorter->last != NULL && sorter->last->type == KEEP_PIECE_OPEN &&
      sorter->last->list == KEEP_NO_LIST && looks_like (self, sorter->last, piece))
    return KEEP_NO_LIST;
  if (keep_guess_lists (self, piece->text, &is_placed) == keep_list_get_bit (KEEP_LIST_LAYERS))
    return KEEP_LIST_LAYERS;
  if (piece->is_anchored && running != KEEP_NO_LIST && running != KEEP_LIST_LAYERS &&
      piece->text.text - sorter->last_end < SHORTEST_LIST_CHANGE)
    return running;
  if (is_familiar && (piece->is_anchored || (lists & may_run_on) != 0))
    lists = may_run_on;
  else if (!is_placed)
    lists &= ~entities;
  /* Adrift, an entity might be a child or an area's resident. */
  if (!piece->is_anchored && (lists & entities) != 0 && (self->has_areas || self->has_children))
    return KEEP_NO_LIST;
  for (int list = 0; list <= KEEP_LIST_LAYERS; list++)
    if (lists != 0 && lists == keep_list_get_bit (list))
      return list;
  return KEEP_NO_LIST;
}

/* Of the first line that starts within the first bytes of @text; -1 if none does. */
static int
find_indent (KeepJson text)
{
  const char *line =
      text.text != NULL ? memchr (text.text, '\n', MIN (text.length, LONGEST_LINE)) : NULL;

  return line != NULL ? (int) (keep_skip_white (line, keep_json_end (text)) - line - 1) : -1;
}

/* Whether @items are edits in the order of rows, as we write them. Sets @ends to the ranks of the
 * first and the last in that order. */
static gboolean
are_in_row_order (KeepSalvage *self, KeepJson items, gint64 ends[2])
{
  g_autoptr (GString) list = keep_salvage_dup_items (self, items, '[');
  gsize count = 0;

  for (KeepJsonIter iter = keep_json_iter (keep_json_wrap (list->str)); keep_json_iter_next (&iter);
       count++)
    {
      gint64 x;
      gint64 y;
      gint64 rank;

      if (!keep_json_get_int (keep_json_element (iter.value, 0), &x) ||
          !keep_json_get_int (keep_json_element (iter.value, 1), &y) || x != (gint32) x ||
          y != (gint32) y)
        return FALSE;
      rank = y * (G_GINT64_CONSTANT (1) << 32) + (x - G_MININT32);
      if (count > 0 && rank <= ends[1])
        return FALSE;
      ends[0] = count == 0 ? rank : ends[0];
      ends[1] = rank;
    }
  return count >= LEAST_ORDERED_EDITS;
}

/* Each layer's edits are sorted, so an order that starts anew after a hole shows another layer. */
static gboolean
restarts_order (KeepSalvage *self, const Sorter *sorter, const KeepPiece *piece)
{
  const KeepPiece *main_edits = sorter->examples[KEEP_LIST_TERRAIN];
  gint64 before[2] = { 0 };
  gint64 after[2] = { 0 };

  return main_edits != NULL &&
         piece->text.text - get_end (main_edits) >= SHORTEST_START_OF_LAYERS &&
         are_in_row_order (self, piece->text, after) &&
         are_in_row_order (self, get_entries (main_edits), before) && after[0] <= before[1];
}

/* Edits that are not known to lie directly in the room may be of any layer. Where the hole took
 * every other sign of layers, theirs are still indented further. */
static gboolean
is_adrift_among_layers (KeepSalvage *self, const Sorter *sorter, const KeepPiece *piece)
{
  const KeepPiece *main_edits = sorter->examples[KEEP_LIST_TERRAIN];
  int usual = main_edits != NULL ? find_indent (get_entries (main_edits)) : -1;
  int of_members = find_indent (self->text);
  gboolean is_placed;

  if (usual < 0 && of_members > 0)
    usual = 2 * of_members;
  if (piece->type != KEEP_PIECE_NAMELESS || piece->is_anchored ||
      keep_guess_lists (self, piece->text, &is_placed) != keep_list_get_bit (KEEP_LIST_TERRAIN))
    return FALSE;
  self->has_layers = self->has_layers || restarts_order (self, sorter, piece);
  return self->has_layers || (usual >= 0 && find_indent (piece->text) > usual + of_members);
}

/* Places edits and parts of layers by the hole before them, or by an id of their own. */
static void
sort_edits (KeepSalvage *self, const Sorter *sorter, KeepPiece *piece)
{
  const KeepPiece *last = sorter->last;
  g_autofree char *id = keep_layer_piece_dup_id (self, piece);
  gboolean runs_on = last != NULL && !last->is_closed && last->type != KEEP_PIECE_MEMBER &&
                     !piece->is_opened && piece->text.text != NULL &&
                     keep_edits_run_on (sorter->last_end, piece->text.text);

  if (piece->type == KEEP_PIECE_NAMELESS && runs_on && last->list == KEEP_LIST_TERRAIN)
    {
      piece->list = KEEP_LIST_TERRAIN;
      return;
    }
  if (piece->type == KEEP_PIECE_NAMELESS)
    *piece = (KeepPiece){ KEEP_PIECE_LAYER, .text = piece->text, .is_closed = piece->is_closed,
                          .extent = piece->text, .has_list = TRUE };
  piece->continues = runs_on && id == NULL && last->type == KEEP_PIECE_LAYER && last->has_list;
  piece->is_stray = id == NULL && !piece->continues;
  piece->list = piece->is_stray ? KEEP_NO_LIST : KEEP_LIST_LAYERS;
}

static void
sort_nameless (KeepSalvage *self)
{
  Sorter sorter = { keep_salvage_get_named_lists (self) };

  for (guint i = 0; i < self->pieces->len; i++)
    {
      KeepPiece *piece = &g_array_index (self->pieces, KeepPiece, i);

      if (piece->type == KEEP_PIECE_LAYER ||
          (piece->text.text != NULL && is_adrift_among_layers (self, &sorter, piece)))
        sort_edits (self, &sorter, piece);
      else if (piece->type == KEEP_PIECE_NAMELESS && piece->text.text != NULL)
        piece->list = choose_list (self, &sorter, piece);
      if (piece->key.text == NULL && piece->list == KEEP_NO_LIST)
        continue;
      sorter.last = piece;
      sorter.last_end = get_end (piece);
      if (piece->list == KEEP_NO_LIST)
        continue;
      sorter.taken |= keep_list_get_bit (piece->list);
      if (piece->text.text != NULL)
        sorter.examples[piece->list] = piece;
    }
}

typedef struct
{
  KeepSalvage *salvage;
  int open_list; /* the one whose closing bracket is still owed */
  gboolean has_entries;
  char *layer;         /* the id of the last one that was torn */
  gboolean owes_layer; /* its closing brace */
  gboolean owes_edits; /* its edits' closing bracket */
  const char *kept_end;
  guint next_damage;
  gboolean has_unplaced;
} Assembler;

static void
append_mended (Assembler *self, KeepJson span)
{
  keep_mends_append_text (self->salvage->mends, span, self->salvage->room, self->salvage->applied);
}

static void
close_layer (Assembler *self)
{
  g_string_append (self->salvage->room, self->owes_edits ? "]" : "");
  g_string_append (self->salvage->room, self->owes_layer ? "}" : "");
  self->owes_edits = self->owes_layer = FALSE;
}

static void
close_list (Assembler *self)
{
  close_layer (self);
  if (self->open_list != KEEP_NO_LIST)
    g_string_append_c (self->salvage->room, ']');
  self->open_list = KEEP_NO_LIST;
}

/* Notes as lost what lies between the last piece and @next, if there is damage in it. */
static void
note_gap (Assembler *self, const char *next, gboolean is_within_list)
{
  KeepSalvage *salvage = self->salvage;
  const char *from = self->kept_end;
  gboolean is_damaged = self->has_unplaced;

  for (; self->next_damage < salvage->damage->len &&
         g_array_index (salvage->damage, KeepJson, self->next_damage).text <= next;
       self->next_damage++)
    is_damaged = TRUE;
  if (!is_damaged)
    return;
  while (from < next && keep_is_one_of (*from, ", \t\r\n"))
    from++;
  while (from < next && keep_is_one_of (next[-1], ", \t\r\n"))
    next--;
  g_array_append_vals (salvage->drops,
                       &(KeepDrop){ self->has_unplaced ? KEEP_DROP_UNPLACED : KEEP_DROP_LOST,
                                    keep_span (from, next) },
                       1);
  salvage->may_lack_members |= !is_within_list;
  self->has_unplaced = FALSE;
}

static void
start_member (Assembler *self, const KeepPiece *piece)
{
  GString *room = self->salvage->room;

  close_list (self);
  g_string_append (room, room->len > 1 ? "," : "");
  if (piece->key.text != NULL)
    append_mended (self, piece->key);
  else
    g_string_append_printf (room, "\"%s\"",
                            keep_list_get_name (self->salvage->profile, piece->list));
  /* The mend of a value that was left out has the colon in it. */
  if (piece->type != KEEP_PIECE_MEMBER || *piece->text.text != ':')
    g_string_append_c (room, ':');
  if (piece->list != KEEP_NO_LIST)
    g_string_append_c (room, '[');
  self->open_list = piece->list;
  self->has_entries = FALSE;
}

static void
append_after_comma (Assembler *self, KeepJson items)
{
  GString *room = self->salvage->room;

  if (items.text == NULL)
    return;
  g_string_append (room, keep_is_one_of (room->str[room->len - 1], "[{") ? "" : ",");
  append_mended (self, items);
}

static void
add_layer_part (Assembler *self, const KeepPiece *piece)
{
  GString *room = self->salvage->room;

  note_gap (self, piece->extent.text, self->open_list == KEEP_LIST_LAYERS);
  if (self->open_list != KEEP_LIST_LAYERS)
    start_member (self, piece);
  if (!piece->continues)
    {
      close_layer (self);
      g_free (self->layer);
      self->layer = keep_layer_piece_dup_id (self->salvage, piece);
      g_string_append (room, self->has_entries ? ",{" : "{");
      append_after_comma (self, piece->members);
      g_string_append (room, piece->has_list ? ",\"terrain\":[" : "");
      self->has_entries = self->owes_layer = TRUE;
      self->owes_edits = piece->has_list;
    }
  append_after_comma (self, piece->text);
  if (piece->continues && piece->members.text != NULL)
    {
      g_string_append_c (room, ']');
      self->owes_edits = FALSE;
      append_after_comma (self, piece->members);
    }
  if (piece->has_list)
    g_hash_table_add (self->salvage->torn_layers, g_strdup (self->layer));
  self->kept_end = get_end (piece);
}

static void
add_stray (Assembler *self, const KeepPiece *piece)
{
  g_autoptr (GString) members = keep_salvage_dup_items (self->salvage, piece->members, '{');
  g_autoptr (GString) edits = keep_salvage_dup_items (self->salvage, piece->text, '[');
  KeepJson list = piece->has_list ? keep_json_wrap (edits->str)
                                  : keep_json_member (keep_json_wrap (members->str), "terrain");

  if (keep_json_element (list, 0).text == NULL)
    return;
  note_gap (self, piece->extent.text, self->open_list == KEEP_LIST_LAYERS);
  g_array_append_vals (
      self->salvage->strays,
      &(KeepStray){ piece->extent.text - self->salvage->text.text,
                    g_strndup (list.text, list.length),
                    g_strdup (self->owes_edits ? self->layer : KEEP_MAIN_LAYER_ID) },
      1);
  self->kept_end = get_end (piece);
}

static void
add_piece (Assembler *self, const KeepPiece *piece)
{
  KeepSalvage *salvage = self->salvage;
  gboolean runs_on = piece->type == KEEP_PIECE_NAMELESS && piece->list == self->open_list;
  KeepJson text = piece->list != KEEP_NO_LIST ? get_entries (piece) : piece->text;
  gsize length_before;

  note_gap (self, piece->key.text != NULL ? piece->key.text : piece->text.text, runs_on);
  close_layer (self);
  if (!runs_on)
    start_member (self, piece);
  if (self->has_entries)
    g_string_append_c (salvage->room, ',');
  length_before = salvage->room->len;
  if (text.text != NULL)
    append_mended (self, text);
  self->has_entries |= keep_skip_white (salvage->room->str + length_before,
                                        salvage->room->str + salvage->room->len) <
                       salvage->room->str + salvage->room->len;
  self->kept_end = get_end (piece);

  if (piece->list != KEEP_NO_LIST)
    salvage->whole = (salvage->whole & ~keep_list_get_bit (piece->list)) |
                     (piece->type == KEEP_PIECE_MEMBER ? keep_list_get_bit (piece->list) : 0);
}

void
keep_salvage_assemble (KeepSalvage *self)
{
  Assembler assembler = { self, KEEP_NO_LIST, .kept_end = self->text.text };

  sort_nameless (self);
  self->room = g_string_append_c (g_string_sized_new (self->text.length), '{');
  for (guint i = 0; i < self->pieces->len; i++)
    {
      const KeepPiece *piece = &g_array_index (self->pieces, KeepPiece, i);
      gboolean is_placed;

      if (piece->type == KEEP_PIECE_LAYER)
        (piece->is_stray ? add_stray : add_layer_part) (&assembler, piece);
      else if (piece->type == KEEP_PIECE_MEMBER || piece->list != KEEP_NO_LIST)
        add_piece (&assembler, piece);
      else if (piece->type == KEEP_PIECE_NAMELESS && piece->text.text != NULL)
        assembler.has_unplaced |= keep_guess_lists (self, piece->text, &is_placed) != 0;
    }
  note_gap (&assembler, self->room_end != NULL ? self->room_end : keep_json_end (self->text),
            FALSE);
  close_list (&assembler);
  g_string_append_c (self->room, '}');
  g_free (assembler.layer);
}
