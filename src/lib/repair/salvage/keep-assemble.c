/* Puts the room together from its pieces, and works out what was lost between them. */

#include "config.h"

#include "repair/parser/keep-fixups-private.h"
#include "repair/salvage/keep-assemble-private.h"
#include "repair/salvage/keep-classify-private.h"
#include "repair/salvage/keep-list-guess-private.h"
#include "repair/salvage/keep-salvage-layers-private.h"
#include "repair/salvage/keep-salvage-private.h"

typedef struct
{
  KeepSalvage *salvage;
  int open_list; /* the list that has yet to be closed */
  gboolean has_entries;
  char *layer;             /* the id of the last one that was partial */
  gboolean is_layer_open;  /* that layer has yet to be closed */
  gboolean are_edits_open; /* its list of edits has yet to be closed */
  const char *kept_end;
  guint next_damage;
  gboolean has_unplaced;
} Assembler;

static void
append_fixed (Assembler *self, KeepJson span)
{
  keep_fixups_append_text (self->salvage->fixups, span, self->salvage->room,
                           self->salvage->applied);
}

static void
close_layer (Assembler *self)
{
  g_string_append (self->salvage->room, self->are_edits_open ? "]" : "");
  g_string_append (self->salvage->room, self->is_layer_open ? "}" : "");
  self->are_edits_open = self->is_layer_open = FALSE;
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
    append_fixed (self, piece->key);
  else
    g_string_append_printf (room, "\"%s\"",
                            keep_list_get_name (self->salvage->profile, piece->list));
  /* The fix-up of a value that was left out has the colon in it. */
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
  append_fixed (self, items);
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
      self->has_entries = self->is_layer_open = TRUE;
      self->are_edits_open = piece->has_list;
    }
  append_after_comma (self, piece->text);
  if (piece->continues && piece->members.text != NULL)
    {
      g_string_append_c (room, ']');
      self->are_edits_open = FALSE;
      append_after_comma (self, piece->members);
    }
  if (piece->has_list)
    g_hash_table_add (self->salvage->damaged_layers, g_strdup (self->layer));
  self->kept_end = keep_piece_get_end (piece);
}

static void
add_orphan (Assembler *self, const KeepPiece *piece)
{
  g_autoptr (GString) members = keep_salvage_dup_items (self->salvage, piece->members, '{');
  g_autoptr (GString) edits = keep_salvage_dup_items (self->salvage, piece->text, '[');
  KeepJson list = piece->has_list ? keep_json_wrap (edits->str)
                                  : keep_json_member (keep_json_wrap (members->str), "terrain");

  if (keep_json_element (list, 0).text == NULL)
    return;
  note_gap (self, piece->extent.text, self->open_list == KEEP_LIST_LAYERS);
  g_array_append_vals (
      self->salvage->orphans,
      &(KeepOrphanEdits){ piece->extent.text - self->salvage->text.text,
                          g_strndup (list.text, list.length),
                          g_strdup (self->are_edits_open ? self->layer : KEEP_MAIN_LAYER_ID) },
      1);
  self->kept_end = keep_piece_get_end (piece);
}

static void
add_piece (Assembler *self, const KeepPiece *piece)
{
  KeepSalvage *salvage = self->salvage;
  gboolean runs_on = piece->type == KEEP_PIECE_NAMELESS && piece->list == self->open_list;
  KeepJson text = piece->list != KEEP_NO_LIST ? keep_piece_get_entries (piece) : piece->text;
  gsize length_before;

  note_gap (self, piece->key.text != NULL ? piece->key.text : piece->text.text, runs_on);
  close_layer (self);
  if (!runs_on)
    start_member (self, piece);
  if (self->has_entries)
    g_string_append_c (salvage->room, ',');
  length_before = salvage->room->len;
  if (text.text != NULL)
    append_fixed (self, text);
  self->has_entries |= keep_skip_white (salvage->room->str + length_before,
                                        salvage->room->str + salvage->room->len) <
                       salvage->room->str + salvage->room->len;
  self->kept_end = keep_piece_get_end (piece);

  if (piece->list != KEEP_NO_LIST)
    salvage->whole = (salvage->whole & ~keep_list_get_bit (piece->list)) |
                     (piece->type == KEEP_PIECE_MEMBER ? keep_list_get_bit (piece->list) : 0);
}

void
keep_salvage_assemble (KeepSalvage *self)
{
  Assembler assembler = { self, KEEP_NO_LIST, .kept_end = self->text.text };

  keep_salvage_classify (self);
  self->room = g_string_append_c (g_string_sized_new (self->text.length), '{');
  for (guint i = 0; i < self->pieces->len; i++)
    {
      const KeepPiece *piece = &g_array_index (self->pieces, KeepPiece, i);
      gboolean is_placed;

      if (piece->type == KEEP_PIECE_LAYER && piece->is_orphan)
        add_orphan (&assembler, piece);
      else if (piece->type == KEEP_PIECE_LAYER)
        add_layer_part (&assembler, piece);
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
