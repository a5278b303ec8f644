/* A block has its entries, and then how far the seq of each is from the last. An entry of cells is
 * a byte that says how it differs from the last, and the numbers that the byte cannot hold. */

#include "config.h"

#include "storage/journal/keep-block-private.h"

/* The low bits of that byte hold a step of up to two cells each way. */
#define REACH 2
#define SPAN (2 * REACH + 1)
#define STEP_BITS 0x1f
#define FAR_STEP ((gint64) SPAN * SPAN)

enum
{
  HAS_BEFORE = 1 << 5,
  HAS_AFTER = 1 << 6,
  HAS_WIDTH = 1 << 7,
};

enum
{
  TILE_IS_NONE,
  TILE_IS_TEXT,
  FIRST_TILE_NUMBER,
};

#define FIRST_ROW ((KeepJournalEntry){ .width = 1, .tiles = { KEEP_TILE_NONE, KEEP_TILE_NONE } })

void
keep_block_info_pack (const KeepBlockInfo *self, GByteArray *out)
{
  keep_pack_text (out, self->by);
  keep_pack_number (out, self->operation);
  keep_pack_number (out, self->type);
  keep_pack_text (out, self->layer);
  keep_pack_rect (out, self->cells);
  keep_pack_number (out, self->n_entries);
  keep_pack_number (out, self->length);
}

KeepBlockInfo
keep_block_info_unpack (KeepUnpacker *in)
{
  KeepBlockInfo self = { keep_unpack_text (in) };

  self.operation = keep_unpack_number (in, KEEP_OPERATION_MIGRATION);
  self.type = keep_unpack_number (in, KEEP_JOURNAL_BOOKKEEPING);
  self.layer = keep_unpack_text (in);
  self.cells = keep_unpack_rect (in);
  self.n_entries = keep_unpack_number (in, KEEP_MOST_BLOCK_ENTRIES);
  self.length = keep_unpack_number (in, G_MAXUINT32);
  in->has_failed |=
      __builtin_popcount (self.type) != 1 ||
      (self.type == KEEP_JOURNAL_CELLS && !keep_rect_covers (KEEP_RECT_EVERYWHERE, self.cells));
  return self;
}

static void
pack_tile (GByteArray *out, KeepTile tile)
{
  if (tile == KEEP_TILE_NONE)
    keep_pack_number (out, TILE_IS_NONE);
  else if (!keep_tile_is_text (tile))
    keep_pack_number (out, FIRST_TILE_NUMBER + keep_fold_sign (tile));
  else
    {
      keep_pack_number (out, TILE_IS_TEXT);
      keep_pack_text (out, keep_tile_get_text_json (tile).text);
    }
}

static KeepTile
unpack_tile (KeepUnpacker *in)
{
  guint64 code = keep_unpack_number (in, FIRST_TILE_NUMBER + keep_fold_sign (G_MAXUINT32));
  guint64 folded = code - FIRST_TILE_NUMBER;
  KeepTile tile = (gint64) (folded >> 1) ^ -(gint64) (folded & 1);
  KeepJson json;

  if (code == TILE_IS_NONE)
    return KEEP_TILE_NONE;
  if (code == TILE_IS_TEXT && keep_json_parse (keep_unpack_text (in), -1, &json, NULL))
    return keep_tile_from_json (json);
  in->has_failed |= code == TILE_IS_TEXT || !keep_tile_is_valid (tile);
  return tile;
}

static void
pack_row (GByteArray *out, const KeepJournalEntry *row, const KeepJournalEntry *last)
{
  gint64 dx = (gint64) row->x - last->x;
  gint64 dy = (gint64) row->y - last->y;
  gboolean is_near = ABS (dx) <= REACH && ABS (dy) <= REACH;
  guint8 form = (is_near ? (dx + REACH) * SPAN + dy + REACH : FAR_STEP) |
                (row->tiles[KEEP_BEFORE] != last->tiles[KEEP_BEFORE] ? HAS_BEFORE : 0) |
                (row->tiles[KEEP_AFTER] != last->tiles[KEEP_AFTER] ? HAS_AFTER : 0) |
                (row->width != last->width ? HAS_WIDTH : 0);

  g_byte_array_append (out, &form, 1);
  if (!is_near)
    {
      keep_pack_signed (out, dx);
      keep_pack_signed (out, dy);
    }
  if (form & HAS_BEFORE)
    pack_tile (out, row->tiles[KEEP_BEFORE]);
  if (form & HAS_AFTER)
    pack_tile (out, row->tiles[KEEP_AFTER]);
  if (form & HAS_WIDTH)
    keep_pack_number (out, row->width);
}

/* @row is the last one at first. It must lie within @cells. */
static void
unpack_row (KeepUnpacker *in, KeepJournalEntry *row, KeepRect cells)
{
  guint8 form = in->left > 0 ? *in->at : 0;
  guint step = form & STEP_BITS;
  gint64 x = row->x;
  gint64 y = row->y;

  keep_unpack_bytes (in, 1);
  x += step < FAR_STEP ? (gint64) (step / SPAN) - REACH : keep_unpack_signed (in, G_MAXUINT32);
  y += step < FAR_STEP ? (gint64) (step % SPAN) - REACH : keep_unpack_signed (in, G_MAXUINT32);
  if (form & HAS_BEFORE)
    row->tiles[KEEP_BEFORE] = unpack_tile (in);
  if (form & HAS_AFTER)
    row->tiles[KEEP_AFTER] = unpack_tile (in);
  if (form & HAS_WIDTH)
    row->width = keep_unpack_number (in, KEEP_CHUNK_SIZE);
  in->has_failed |= row->width == 0 || !keep_rect_covers (cells, (KeepRect){ x, y, row->width, 1 });
  row->x = (gint32) x;
  row->y = (gint32) y;
}

void
keep_block_pack (const KeepJournalEntry *const *entries,
                 guint n_entries,
                 guint64 first_seq,
                 GByteArray *out)
{
  const KeepJournalEntry first_row = FIRST_ROW;

  for (guint i = 0; i < n_entries; i++)
    if (entries[i]->type == KEEP_JOURNAL_CELLS)
      pack_row (out, entries[i], i > 0 ? entries[i - 1] : &first_row);
    else
      {
        keep_pack_number (out, entries[i]->details.index);
        keep_pack_number (out, entries[i]->details.length);
        g_byte_array_append (out, entries[i]->details.data, entries[i]->details.length);
      }
  for (guint i = 0; i < n_entries; i++)
    {
      keep_pack_number (out, entries[i]->seq - first_seq);
      first_seq = entries[i]->seq + keep_journal_entry_count (entries[i]);
    }
}

static void
unpack_details (KeepUnpacker *in, KeepJournalEntry *entry)
{
  entry->details.index = keep_unpack_number (in, G_MAXUINT32);
  entry->details.length = keep_unpack_number (in, G_MAXUINT32);
  entry->details.data = keep_unpack_bytes (in, entry->details.length);
  in->has_failed = in->has_failed || !keep_journal_entry_locate (entry);
}

/* Fills @entries, whose texts lie in @info and @bytes. Returns FALSE if the block is damaged. */
gboolean
keep_block_unpack (const KeepBlockInfo *info,
                   GBytes *bytes,
                   guint64 first_seq,
                   KeepJournalEntry *entries)
{
  KeepUnpacker in = keep_unpacker (bytes);
  KeepJournalEntry entry = FIRST_ROW;

  entry.by = info->by;
  entry.type = info->type;
  entry.operation = info->operation;
  entry.layer = info->type == KEEP_JOURNAL_CELLS ? keep_layer_from_id (info->layer) : 0;
  entry.height = 1;
  for (guint i = 0; i < info->n_entries && !in.has_failed; i++)
    {
      if (info->type == KEEP_JOURNAL_CELLS)
        unpack_row (&in, &entry, info->cells);
      else
        unpack_details (&in, &entry);
      entries[i] = entry;
    }
  for (guint i = 0; i < info->n_entries && !in.has_failed; i++)
    {
      entries[i].seq = first_seq + keep_unpack_number (&in, KEEP_MOST_JOURNAL_SEQ);
      first_seq = entries[i].seq + keep_journal_entry_count (&entries[i]);
      in.has_failed |= first_seq > KEEP_MOST_JOURNAL_SEQ;
    }
  return keep_unpacker_is_done (&in);
}
