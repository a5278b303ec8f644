/* Headers, summaries, chunks and records as rows, and back. A checksum shows that a row is as it
 * was written, not who wrote it, so the readers still check what they read. */

#include "config.h"

#include <xxhash.h>

#include "base/keep-error-private.h"
#include "base/keep-text.h"
#include "layout/keep-room-text-private.h"
#include "model/keep-part.h"
#include "model/keep-record-private.h"
#include "profile/keep-profile-private.h"
#include "storage/sqlite/keep-pack-private.h"
#include "storage/sqlite/keep-row-private.h"

#define MOST_NAME_CHARACTERS 64
#define MOST_COUNT (G_GUINT64_CONSTANT (1) << 56)
/* What a chunk's row takes in a page, besides its tiles. */
#define ROW_OVERHEAD 32

enum
{
  HEADER_JSON = KEEP_COMMON_COLUMNS,
  HEADER_FACTS,
  SUMMARY_DATA = KEEP_COMMON_COLUMNS,
  CHUNK_EDITS = KEEP_COMMON_COLUMNS + 2,
  CHUNK_TILES,
  RECORD_ROSTER = KEEP_COMMON_COLUMNS + 5,
  RECORD_JSON,
};

static KeepValue
integer_value (gint64 integer)
{
  return (KeepValue){ KEEP_VALUE_INTEGER, integer };
}

static KeepValue
text_value (const char *text)
{
  return text != NULL ? (KeepValue){ KEEP_VALUE_TEXT, 0, text, strlen (text) } : (KeepValue){ 0 };
}

static KeepValue
blob_value (GBytes *bytes)
{
  return (KeepValue){ KEEP_VALUE_BLOB, 0, g_bytes_get_data (bytes, NULL),
                      g_bytes_get_size (bytes) };
}

/* All of a profile that decides which cells a record lies in. */
guint64
keep_profile_sum_placement (KeepProfile *profile)
{
  g_autofree char *tile_size = keep_text_dup_number (profile->tile_size);
  guint64 sum = XXH3_64bits (tile_size, strlen (tile_size));

  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    {
      const char *pointer = keep_part_get_position_pointer (&(KeepPart){ .kind = kind }, profile);

      sum = XXH3_64bits_withSeed (pointer, strlen (pointer), sum);
    }
  return sum;
}

KeepRow *
keep_row_new_header (gint64 rev, const char *header, const KeepFacts *facts)
{
  GByteArray *out = g_byte_array_new ();
  g_autoptr (GBytes) packed = NULL;

  keep_pack_number (out, facts->layout);
  keep_pack_checksum (out, facts->contents);
  keep_pack_checksum (out, facts->placement);
  keep_pack_checksum (out, facts->lineage);
  keep_pack_number (out, facts->last_serial);
  keep_pack_number (out, facts->n_edits);
  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    keep_pack_number (out, facts->n_records[kind]);
  packed = g_byte_array_free_to_bytes (out);
  return keep_row_new (KEEP_ROW_HEADER, KEEP_HEADER_NUMBER, rev,
                       (KeepValue[]){ text_value (header), blob_value (packed) });
}

/* @self may be NULL. A later layout may add facts after ours. */
char *
keep_row_dup_header (const KeepRow *self, KeepFacts *facts)
{
  KeepUnpacker in;
  KeepJson header;

  if (self == NULL || self->type != KEEP_ROW_HEADER || self->rev < 0 ||
      self->rev > (gint64) MOST_COUNT)
    return NULL;
  in = (KeepUnpacker){ (const guint8 *) self->columns[HEADER_FACTS].data,
                       self->columns[HEADER_FACTS].length };
  facts->layout = keep_unpack_number (&in, G_MAXINT32);
  facts->contents = keep_unpack_checksum (&in);
  facts->placement = keep_unpack_checksum (&in);
  facts->lineage = keep_unpack_checksum (&in);
  facts->last_serial = keep_unpack_number (&in, MOST_COUNT);
  facts->n_edits = keep_unpack_number (&in, MOST_COUNT);
  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    facts->n_records[kind] = keep_unpack_number (&in, G_MAXINT32);
  if (in.has_failed ||
      !keep_json_parse (self->columns[HEADER_JSON].data, (gssize) self->columns[HEADER_JSON].length,
                        &header, NULL) ||
      !keep_check_is_room (header, NULL))
    return NULL;
  return g_strndup (self->columns[HEADER_JSON].data, self->columns[HEADER_JSON].length);
}

KeepRow *
keep_row_new_summary (gint64 rev, gint64 number, KeepSummary *summary)
{
  g_autoptr (GBytes) packed = keep_summary_pack (summary);

  return keep_row_new (KEEP_ROW_SUMMARY, number, rev, (KeepValue[]){ blob_value (packed) });
}

static gboolean
belongs_in (gint64 summary, const KeepMention *mention)
{
  if (summary > 0)
    return keep_chunk_number_get_district (mention->number) == summary &&
           keep_chunk_key_to_number (keep_chunk_key_from_number (mention->number)) ==
               mention->number &&
           keep_rect_check (mention->bounds, NULL);
  if (summary < 0)
    return mention->number > 0 &&
           keep_handle_get_kind (mention->number) == keep_roster_number_get_kind (summary) &&
           keep_handle_get_kind (mention->number) < KEEP_N_KINDS;
  return mention->number > 0 ||
         (mention->number < 0 && keep_roster_number_get_kind (mention->number) < KEEP_N_KINDS);
}

KeepSummary *
keep_row_dup_summary (const KeepRow *self)
{
  g_autoptr (GArray) summary =
      keep_summary_unpack (self->columns[SUMMARY_DATA].data, self->columns[SUMMARY_DATA].length);

  for (guint i = 0; summary != NULL && i < summary->len; i++)
    if (!belongs_in (self->number, keep_summary_get (summary, i)))
      return NULL;
  return g_steal_pointer (&summary);
}

/* @mention is for its district. */
/* @packed is what keep_edition_encode() gives. */
KeepRow *
keep_row_new_chunk (gint64 rev, const KeepChunk *chunk, GBytes *packed, KeepMention *mention)
{
  g_autoptr (KeepChunk) sketch = keep_chunk_new_sketch (chunk);
  const KeepChunkSummary *summary = &chunk->summary;
  KeepRow *self =
      keep_row_new (KEEP_ROW_CHUNK, keep_chunk_key_to_number (summary->key), rev,
                    (KeepValue[]){ integer_value (summary->key.x), integer_value (summary->key.y),
                                   integer_value (summary->n_edits), blob_value (packed) });

  *mention =
      (KeepMention){ self->number, self->checksum, keep_chunk_summary_get_bounds (summary),
                     summary->n_edits, g_byte_array_free_to_bytes (keep_chunk_pack (sketch)) };
  return self;
}

KeepChunk *
keep_row_dup_chunk (const KeepRow *self)
{
  g_autoptr (GBytes) runs = keep_decompress (
      self->columns[CHUNK_TILES].data, self->columns[CHUNK_TILES].length, KEEP_MAX_PACKED_CHUNK);

  return runs != NULL ? keep_chunk_unpack (keep_chunk_key_from_number (self->number), runs) : NULL;
}

/* A chunk that packs more than an edit into a byte is stored twice. That is cheap, and keeps one
 * lost page from taking a whole town with it. */
gboolean
keep_row_needs_spare (const KeepRow *self)
{
  return self->type == KEEP_ROW_CHUNK &&
         self->columns[CHUNK_EDITS].integer >
             (gint64) self->columns[CHUNK_TILES].length + ROW_OVERHEAD;
}

/* What a roster calls a record, so that it can be named once it is lost. */
char *
keep_record_dup_roster_name (const KeepRecord *record)
{
  KeepJson json = keep_record_get_json (record);
  g_autofree char *id = keep_json_dup_text (keep_json_member (json, "id"));
  g_autofree char *type =
      id == NULL ? keep_part_dup_type (&(KeepPart){ json, .kind = keep_record_get_kind (record) })
                 : NULL;
  const char *name = id != NULL ? id : type;

  return keep_text_dup_printable (name != NULL ? name : "", MOST_NAME_CHARACTERS);
}

/* @mention is for its roster. */
KeepRow *
keep_row_new_record (
    gint64 rev, const KeepRecord *record, KeepRect bounds, gint64 roster, KeepMention *mention)
{
  KeepJson json = keep_record_get_json (record);
  g_autofree char *id = keep_json_dup_text (keep_json_member (json, "id"));
  g_autofree char *owner = keep_json_dup_text (keep_json_member (json, "owner"));
  char *name = keep_record_dup_roster_name (record);
  KeepValueType place = keep_rect_is_empty (bounds) ? KEEP_VALUE_NULL : KEEP_VALUE_INTEGER;
  KeepRow *self =
      keep_row_new (KEEP_ROW_RECORD, (gint64) keep_record_get_handle (record), rev,
                    (KeepValue[]){ text_value (keep_kind_get_name (keep_record_get_kind (record))),
                                   text_value (id),
                                   text_value (owner),
                                   { place, bounds.x },
                                   { place, bounds.y },
                                   integer_value (roster),
                                   { KEEP_VALUE_TEXT, 0, json.text, json.length } });

  *mention = (KeepMention){ self->number, self->checksum, bounds, 1,
                            g_bytes_new_take (name, strlen (name)) };
  return self;
}

KeepRecord *
keep_row_dup_record (const KeepRow *self)
{
  const KeepValue *text = &self->columns[RECORD_JSON];
  KeepJson json;

  if (self->number <= 0 || keep_handle_get_kind (self->number) >= KEEP_N_KINDS ||
      text->length > KEEP_MAX_RECORD_SIZE ||
      !keep_json_parse (text->data, (gssize) text->length, &json, NULL))
    return NULL;
  return keep_record_new_take (self->number, g_strndup (json.text, json.length));
}

/* The number of the summary that should mention a chunk or a record. */
gint64
keep_row_get_parent (const KeepRow *self)
{
  return self->type == KEEP_ROW_CHUNK ? keep_chunk_number_get_district (self->number)
                                      : self->columns[RECORD_ROSTER].integer;
}

/* For people. */
char *
keep_mention_describe (const KeepMention *self, KeepRowType type)
{
  g_autofree char *rect = g_strdup_printf (
      "%lld,%lld,%lld,%lld", (long long) self->bounds.x, (long long) self->bounds.y,
      (long long) self->bounds.width, (long long) self->bounds.height);
  g_autofree char *name = NULL;

  if (type == KEEP_ROW_CHUNK)
    {
      KeepChunkKey key = keep_chunk_key_from_number (self->number);

      return g_strdup_printf (ngettext ("Chunk %d,%d, with %lu edit within %s",
                                        "Chunk %d,%d, with %lu edits within %s", self->count),
                              key.x, key.y, (gulong) self->count, rect);
    }
  if (type != KEEP_ROW_RECORD)
    return keep_rect_is_empty (self->bounds)
               ? g_strdup (_ ("A summary of the room"))
               : g_strdup_printf (_ ("A summary of what lies within %s"), rect);
  name = g_bytes_get_size (self->note) > 0
             ? g_utf8_make_valid (g_bytes_get_data (self->note, NULL),
                                  (gssize) g_bytes_get_size (self->note))
             : g_strdup ("");
  if (keep_rect_is_empty (self->bounds))
    return g_strdup_printf (_ ("%s “%s”"), keep_kind_get_noun (keep_handle_get_kind (self->number)),
                            name);
  return g_strdup_printf (_ ("%s “%s”, at %lld,%lld"),
                          keep_kind_get_noun (keep_handle_get_kind (self->number)), name,
                          (long long) self->bounds.x, (long long) self->bounds.y);
}
